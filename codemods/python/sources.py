"""The text of a Pulumi program, or of a package or folder outside any. This loads no parser."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING

from codemods.engine.ignore_files import ignored, patterns
from codemods.engine.language import looks_cut_off
from codemods.engine.project import Project
from codemods.engine.source import Source
from codemods.engine.versions import Versions, in_force, segments
from codemods.errors import FileError
from codemods.python.folders import Folders, is_test
from codemods.python.reading.native import compile_error, is_too_large, native_error

if TYPE_CHECKING:
    from codemods.pulumi.pins import Pin
    from codemods.pulumi.stacks import Stacks


class Sources:
    def __init__(self, project: Project, folder: str) -> None:
        self.project = project
        self.folder = folder
        self.folders = project.memo(Folders)
        self.is_library = not self.folders.is_program(folder)
        self._versions: dict[str, Versions] = {}
        self._unreadable: list[FileError] = []

    @cached_property
    def paths(self) -> list[str]:
        return self.folders.python_files(self.folder)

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
    def stacks(self) -> "Stacks":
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

    def users_of(self, home: str, word: str) -> Iterator[str]:
        """The files that may use a name from `home`: if that is shared, in the whole project."""
        paths, needle = self.paths, word.encode()
        if self.is_shared(home):
            paths = sorted({*paths, *(x for x in self.project.code_files if x.endswith(".py"))})
        for path in paths:
            if needle in (self.project.tree.read(path) or b"") and not self.is_test(path):
                yield path

    def is_shared(self, path: str) -> bool:
        return not self.folders.is_program(self.folders.unit_of(path))

    def is_test(self, path: str) -> bool:
        return is_test(path, self.folder)

    def errors(self, needed: bool) -> list[FileError]:
        errors = []
        for path, source in self.sources.items():
            if (needed or looks_cut_off(source.text)) and self.is_essential(path):
                try:
                    require_valid(source)
                except FileError as error:
                    errors.append(error)
        return [e for e in (*self._unreadable, *errors) if not self.is_excluded(e.path)]

    def versions(self, name: str) -> Versions:
        """Of `pulumi-aws` or `pulumi-gcp`."""
        if name not in self._versions:
            from codemods.python.versions import declared_versions

            declared = declared_versions(self.project, self.folder, name)
            held = partial(self._held, name, declared)
            self._versions[name] = self.project.versions(name, declared, self.folder, held)
        return self._versions[name]

    def versions_before(self, name: str) -> Versions:
        from codemods.python.versions import declared_versions

        declared = declared_versions(self.project.as_deployed, self.folder, name)
        declared = declared or declared_versions(self.project, self.folder, name)
        return in_force(name, declared, self.project.settings.assume_version.get(name))

    def pins(self, name: str) -> "list[Pin]":
        from codemods.python.pins import pins, programs_below

        found = pins(self.project, self.folder, name)
        homes = (posixpath.dirname(each.source.path) for each in found if self.is_library)
        return [] if any(programs_below(self.project, home) for home in homes) else found

    @property
    def install_command(self) -> str:
        from codemods.python.pins import install_command

        return install_command(self.project, self.folder)

    @cached_property
    def text(self) -> str:
        return "\n".join(source.text for source in self.sources.values())

    def _held(self, name: str, declared: Versions | None) -> Versions | None:
        """Where --upgrade can't raise the requirements, they stay in force."""
        from codemods.python.pins import pins

        major = str(segments(self.project.settings.upgrade[name])[0])
        is_stuck = self.folder not in self.project.upgrading or any(
            (pin.obstacle or not self.project.may_patch(pin.source.path))
            and not pin.admitted(pin.text).within(major)
            for pin in pins(self.project, self.folder, name)
        )
        return declared if is_stuck else None

    def is_essential(self, path: str) -> bool:
        """A function's source or a template that is only shipped needn't be valid Python."""
        is_beside_entry = posixpath.dirname(path) == self.folder
        return "pulumi" in self.sources[path].text or (is_beside_entry and not self.is_library)

    def is_excluded(self, path: str) -> bool:
        globs = self.project.settings.exclude
        return bool(globs) and ignored((patterns("", globs),), path)


def require_valid(source: Source, like: Source | None = None) -> None:
    """Raise a FileError for bad syntax. Code that is `like` valid code must suit this Python."""
    # A file of data needn't be checked. If a rule needs it, `parse` refuses it.
    error = None if is_too_large(source) else native_error(source.text)
    if like and error is None and compile_error(like.text) is None:
        error = compile_error(source.text)
    if error is None:
        return
    if like and native_error(like.text) is None:
        raise FileError(source.path, getattr(error, "lineno", None), str(error))
    from codemods.python.reading.syntax import parse

    parse(source)  # libcst knows syntax that is newer than the interpreter.
