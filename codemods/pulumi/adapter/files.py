"""A program's files, each parsed when it is first asked for, in any language."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, wraps
from itertools import accumulate
from typing import Generic, TypeVar, cast

from codemods.engine.findings import Edit
from codemods.engine.source import Source
from codemods.errors import FileError
from codemods.pulumi.adapter.sources import BaseSources

K = TypeVar("K")
T = TypeVar("T")


class BaseFile:
    """Its text, by offsets, and what has been worked out from it."""

    def __init__(self, source: Source) -> None:
        self.path, self.text = source.path, source.text
        self._memos: dict[object, object] = {}

    def line(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def line_start(self, offset: int) -> int:
        return self.text.rfind("\n", 0, offset) + 1

    def line_end(self, offset: int) -> int:
        """The offset of the newline that ends this line."""
        return self.text.index("\n", offset)

    def starts_line(self, offset: int) -> bool:
        return not self.text[self.line_start(offset) : offset].strip()

    def indentation(self, offset: int) -> str:
        line = self.text[self.line_start(offset) : self.line_end(offset)]
        return line[: len(line) - len(line.lstrip())]

    def edit(self, start: int, end: int, text: str = "") -> Edit:
        return Edit(self.path, start, end, text)

    def memo(self, build: Callable[[K], T], key: K) -> T:
        if (found := self._memos.get((build, key), self)) is self:
            found = self._memos[build, key] = build(key)
        return cast(T, found)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))]


F = TypeVar("F", bound=BaseFile)
S = TypeVar("S", bound=BaseSources)


class BaseFiles(ABC, Generic[F, S]):
    def __init__(self, program: S, *drafts: Source) -> None:
        """`drafts` stand in for the files at their paths."""
        self.program = program
        self._parsed = {draft.path: self._parse(draft) for draft in drafts}

    @abstractmethod
    def _parse(self, source: Source) -> F: ...

    @property
    def paths(self) -> set[str]:
        """Of those that have been parsed."""
        return set(self._parsed)

    def get(self, path: str) -> F:
        """Any file of the project in this language. Raises FileError."""
        if path not in self._parsed:
            self._parsed[path] = self._parse(self.program.project.source(path))
        return self._parsed[path]

    def having(self, needles: tuple[str, ...]) -> Iterator[F]:
        """The program's files in which any of the strings occurs."""
        return self.parsed(self.program.paths_with(needles))

    def parsed(self, paths: Iterable[str]) -> Iterator[F]:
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


def per_file(build: Callable[[F], T]) -> Callable[[F], T]:
    """Like `functools.cache`, but what it keeps goes when the file does."""
    return wraps(build)(lambda file: file.memo(build, file))
