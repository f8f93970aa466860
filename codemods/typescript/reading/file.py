"""A program's files, each parsed when it is first asked for."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, wraps
from typing import TypeVar, cast

from codemods.engine.findings import Edit
from codemods.engine.source import Source
from codemods.errors import FileError
from codemods.typescript.reading.exports import Exports
from codemods.typescript.reading.scopes import Scopes
from codemods.typescript.reading.syntax import Syntax
from codemods.typescript.sources import Sources

K = TypeVar("K")
T = TypeVar("T")


class TypeScriptFile(Syntax):
    def __init__(self, source: Source, files: Files) -> None:
        super().__init__(source)
        self.files = files
        self.program = files.program
        self._memos: dict[object, object] = {}

    @cached_property
    def scopes(self) -> Scopes:
        return Scopes(self)

    @cached_property
    def exports(self) -> Exports:
        return Exports(self, self.scopes)

    def module_path(self, specifier: str) -> str | None:
        """The project's own file that an import here names."""
        return self.program.module_path(specifier, self.path)

    def imported_file(self, specifier: str) -> TypeScriptFile | None:
        path = self.module_path(specifier)
        try:
            return self.files.get(path) if path and self.program.folders.is_code(path) else None
        except FileError:
            return None

    def edit(self, start: int, end: int, text: str = "") -> Edit:
        return Edit(self.path, start, end, text)

    def memo(self, build: Callable[[K], T], key: K) -> T:
        if (found := self._memos.get((build, key), self)) is self:
            found = self._memos[build, key] = build(key)
        return cast(T, found)


class Files:
    def __init__(self, program: Sources, *drafts: Source) -> None:
        """`drafts` stand in for the files at their paths."""
        self.program = program
        self._parsed = {draft.path: TypeScriptFile(draft, self) for draft in drafts}

    @property
    def paths(self) -> set[str]:
        """Of those that have been parsed."""
        return set(self._parsed)

    def get(self, path: str) -> TypeScriptFile:
        """Any file of the project. Raises FileError."""
        if path not in self._parsed:
            self._parsed[path] = TypeScriptFile(self.program.project.source(path), self)
        return self._parsed[path]

    def having(self, needles: tuple[str, ...]) -> Iterator[TypeScriptFile]:
        """The program's files in which any of the strings occurs."""
        return self.parsed(self.program.paths_with(needles))

    def parsed(self, paths: Iterable[str]) -> Iterator[TypeScriptFile]:
        """Those of the files that parse. One that must and doesn't raises FileError."""
        for path in paths:
            try:
                yield self.get(path)
            except FileError:
                program = self.program
                if (
                    path in program.sources
                    and program.is_essential(path)
                    and not program.is_excluded(path)
                ):
                    raise


def per_file(build: Callable[[TypeScriptFile], T]) -> Callable[[TypeScriptFile], T]:
    """Like `functools.cache`, but what it keeps goes when the file does."""
    return wraps(build)(lambda file: file.memo(build, file))
