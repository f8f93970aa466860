"""The text of a Pulumi program, or of a package or folder outside any. This loads no parser."""

from __future__ import annotations

import posixpath
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING, ClassVar

from codemods.engine.ignore_files import ignored, patterns
from codemods.engine.language import looks_cut_off
from codemods.engine.project import Project
from codemods.engine.source import Source
from codemods.engine.tree import upward
from codemods.engine.versions import Versions, in_force, segments
from codemods.errors import FileError
from codemods.pulumi.adapter.layout import Layout

if TYPE_CHECKING:
    from codemods.pulumi.pins import Pin
    from codemods.pulumi.stacks import Stacks


class BaseSources(ABC):
    LAYOUT: ClassVar[type[Layout]]

    def __init__(self, project: Project, folder: str) -> None:
        self.project = project
        self.folder = folder
        self.folders = project.memo(self.LAYOUT)
        self.is_library = not self.folders.is_program(folder)
        self._versions: dict[str, Versions] = {}
        self._unreadable: list[FileError] = []

    @abstractmethod
    def is_test(self, path: str) -> bool: ...

    @abstractmethod
    def is_essential(self, path: str) -> bool:
        """A function's source or a template that is only shipped needn't be valid code."""

    @abstractmethod
    def _require_valid(self, source: Source) -> None: ...

    @abstractmethod
    def _declared(self, project: Project, name: str) -> Versions | None: ...

    @abstractmethod
    def _pins(self, folder: str, name: str) -> list[Pin]: ...

    @cached_property
    def paths(self) -> list[str]:
        return self.folders.files_of(self.folder)

    @cached_property
    def sources(self) -> dict[str, Source]:
        """The files that can be read, by their path in this program."""
        sources = {}
        for path in self.paths:
            try:
                sources[path] = self.project.source(path)
            except FileError as error:
                if not self.is_library or path in self.folders.asked_for[self.folder]:
                    self._unreadable.append(error)
        return sources

    @cached_property
    def text(self) -> str:
        return "\n".join(source.text for source in self.sources.values())

    @cached_property
    def stacks(self) -> Stacks:
        from codemods.pulumi.stacks import Stacks

        return Stacks(self.project, self.folder)

    @property
    def main(self) -> str:
        """The file or folder that Pulumi runs."""
        with suppress(FileError):
            return self.stacks.below("main")
        return self.folder

    def mentions(self, needles: tuple[str, ...]) -> bool:
        return next(self.paths_with(needles), None) is not None

    def paths_with(self, needles: tuple[str, ...]) -> Iterator[str]:
        for path, source in self.sources.items():
            if any(needle in source.text for needle in needles):
                yield path

    def is_shared(self, path: str) -> bool:
        return self.folders.is_shared(path)

    def is_excluded(self, path: str) -> bool:
        globs = self.project.settings.exclude
        return bool(globs) and ignored((patterns("", globs),), path)

    def errors(self, needed: bool) -> list[FileError]:
        errors = []
        for path, source in self.sources.items():
            if (needed or looks_cut_off(source.text)) and self.is_essential(path):
                try:
                    self._require_valid(source)
                except FileError as error:
                    errors.append(error)
        return [e for e in (*self._unreadable, *errors) if not self.is_excluded(e.path)]

    def versions(self, name: str) -> Versions:
        """Of `pulumi-aws` or `pulumi-gcp`."""
        if name not in self._versions:
            declared = self._declared(self.project, name)
            held = partial(self._held, name, declared)
            self._versions[name] = self.project.versions(name, declared, self.folder, held)
        return self._versions[name]

    def versions_before(self, name: str) -> Versions:
        declared = self._declared(self.project.as_deployed, name)
        declared = declared or self._declared(self.project, name)
        return in_force(name, declared, self.project.settings.assume_version.get(name))

    def pins(self, name: str) -> list[Pin]:
        found = self._pins(self.folder, name)
        if not self.is_library:
            return found
        homes = {posixpath.dirname(each.source.path) for each in found}
        programs = self.folders.programs() if homes else ()
        below = (each for each in programs if not homes.isdisjoint(upward(each)))
        taken = (posixpath.dirname(x.source.path) for each in below for x in self._pins(each, name))
        return found if homes.isdisjoint(taken) else []

    def _held(self, name: str, declared: Versions | None) -> Versions | None:
        """Where --upgrade can't raise the requirements, they stay in force."""
        major = str(segments(self.project.settings.upgrade[name])[0])
        is_stuck = self.folder not in self.project.upgrading or any(
            (pin.obstacle or not self.project.may_patch(pin.source.path))
            and not pin.admitted(pin.text).within(major)
            for pin in self._pins(self.folder, name)
        )
        return declared if is_stuck else None
