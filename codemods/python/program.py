"""A Pulumi program in Python."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from codemods.python.sources import Sources

if TYPE_CHECKING:
    from codemods.python.reading.file import Files, PythonFile
    from codemods.python.sdk.calls import Resource


class Program(Sources):
    @cached_property
    def files(self) -> Files:
        from codemods.python.reading.file import Files

        return Files(self)

    def parsed(self, paths: Iterable[str]) -> Iterator[PythonFile]:
        return self.files.parsed(paths)

    def resources(self, needles: tuple[str, ...]) -> Iterator[Resource]:
        from codemods.python.sdk.calls import resources_in

        for file in self.files.having(needles):
            yield from resources_in(file).values()
