"""A Pulumi program, or a package or folder of Python outside any. Files are parsed on demand."""

from __future__ import annotations

import posixpath
import warnings
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from symtable import symtable
from typing import TYPE_CHECKING

from codemods.engine.ignore_files import ignored, patterns
from codemods.engine.language import looks_cut_off
from codemods.engine.project import Project
from codemods.engine.source import Source
from codemods.engine.versions import Versions
from codemods.errors import FileError
from codemods.pulumi.folders import Folders

if TYPE_CHECKING:
    from codemods.pulumi.python.file import PythonFile
    from codemods.pulumi.resources import Resource


class Program:
    def __init__(self, project: Project, folder: str) -> None:
        self.project = project
        self.folder = folder
        self._folders = project.memo(Folders)
        self._files: dict[str, PythonFile] = {}
        self._versions: dict[str, Versions] = {}
        self._unreadable: list[FileError] = []

    @cached_property
    def paths(self) -> list[str]:
        return self._folders.python_files(self.folder)

    @cached_property
    def sources(self) -> dict[str, Source]:
        """The files that can be read, by their path in this program."""
        sources = {}
        for path in self.paths:
            try:
                sources[path] = self.project.source(path)
            except FileError as error:
                if self._folders.is_program(self.folder) or path in self._asked_for:
                    self._unreadable.append(error)
        return sources

    def mentions(self, needles: tuple[str, ...]) -> bool:
        return next(self.paths_with(needles), None) is not None

    def paths_with(self, needles: tuple[str, ...]) -> Iterator[str]:
        for path, source in self.sources.items():
            if any(needle in source.text for needle in needles):
                yield path

    def errors(self, needed: bool) -> list[FileError]:
        errors = []
        for path, source in self.sources.items():
            if (needed or looks_cut_off(source.text)) and self.is_essential(path):
                try:
                    require_valid(source)
                except FileError as error:
                    errors.append(error)
        return [e for e in (*self._unreadable, *errors) if not self._is_excluded(e.path)]

    def file(self, path: str) -> PythonFile:
        """Any Python file of the project, parsed. Raises FileError."""
        if path not in self._files:
            from codemods.pulumi.python.file import PythonFile

            self._files[path] = PythonFile(self.project.source(path), self)
        return self._files[path]

    def files(self, needles: tuple[str, ...]) -> Iterator[PythonFile]:
        """The files in which any of the strings occurs, parsed."""
        return self.parsed(self.paths_with(needles))

    def parsed(self, paths: Iterable[str]) -> Iterator[PythonFile]:
        """Those of the files that are Python. One that must be and isn't raises FileError."""
        for path in paths:
            try:
                yield self.file(path)
            except FileError:
                if self.is_essential(path) and not self._is_excluded(path):
                    raise

    def draft(self, source: Source) -> PythonFile:
        """A file as it would be with another text, among the others as they are."""
        from codemods.pulumi.python.file import PythonFile

        program = Program(self.project, self.folder)
        program._files[source.path] = PythonFile(source, program)
        return program._files[source.path]

    def resources(self, needles: tuple[str, ...]) -> Iterator[Resource]:
        """All resources of the files in which any of the strings occurs."""
        for file in self.files(needles):
            yield from file.resources.values()

    def module_path(self, module: str, importer: str) -> str | None:
        return self._folders.module_path(module, importer)

    def imported_file(self, module: str, importer: str) -> PythonFile | None:
        """The project's own file that an import names, if it can be parsed."""
        path = self.module_path(module, importer)
        try:
            return self.file(path) if path else None
        except FileError:
            return None

    def versions(self, name: str) -> Versions:
        """Of `pulumi-aws` or `pulumi-gcp`."""
        if name not in self._versions:
            from codemods.pulumi.versions import declared_versions

            declared = declared_versions(self.project, self.folder, name)
            self._versions[name] = self.project.versions(name, declared, self.folder)
        return self._versions[name]

    @property
    def _asked_for(self) -> set[str]:
        return self._folders.asked_for[self.folder]

    def is_essential(self, path: str) -> bool:
        """A function's source or a template that is only shipped needn't be valid Python."""
        is_beside_entry = posixpath.dirname(path) == self.folder
        return "pulumi" in self.sources[path].text or (
            is_beside_entry and self._folders.is_program(self.folder)
        )

    def _is_excluded(self, path: str) -> bool:
        globs = self.project.settings.exclude
        return bool(globs) and ignored((patterns("", globs),), path)


def require_valid(source: Source, like: Source | None = None) -> None:
    """Raise a FileError for bad syntax. Code that is `like` valid code must suit this Python."""
    from codemods.pulumi.python.limits import is_too_large

    # A file of data needn't be checked. If a rule needs it, `parse` refuses it.
    error = None if is_too_large(source) else _interpreter_error(source.text)
    if error is None:
        return
    if like and _interpreter_error(like.text) is None:
        raise FileError(source.path, getattr(error, "lineno", None), str(error))
    from codemods.pulumi.python.parsing import parse

    parse(source)  # libcst knows syntax that is newer than the interpreter.


@lru_cache(maxsize=4096)
def _interpreter_error(text: str) -> Exception | None:
    """Python's own parser, without the cost of building a tree for us."""
    try:
        with warnings.catch_warnings(action="ignore"):
            symtable(text, "<program>", "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return error
    return None
