"""`pulumi.program.Program`, for Python. libcst is loaded only once a rule needs a file parsed."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from codemods.engine.source import Source
from codemods.python.dialect import DIALECT
from codemods.python.reading.native import is_too_large, may_pass
from codemods.python.revision import Revision
from codemods.python.screening.sdk_use import (
    SharedCode,
    attributes_read,
    handed_on,
    likely_in,
    may_interest,
    named_in,
    short,
)
from codemods.tracing.program import AnyRun, BaseProgram

if TYPE_CHECKING:
    from codemods.pulumi.editing import Editor
    from codemods.pulumi.program import Narrow, Sighting
    from codemods.pulumi.resources import Lookup, Resource
    from codemods.tracing.risk import BaseRisk


class PythonProgram(Revision, BaseProgram):
    dialect = DIALECT

    def resources_given(
        self, types: tuple[str, ...], arguments: tuple[str, ...]
    ) -> Iterator[Resource]:
        classes = tuple(each.rpartition(".")[2] for each in types)
        for path in self.paths_with(tuple(name + end for name in classes for end in "( \n")):
            source = self.sources[path]
            is_hinted = any(hint in source.text for hint in (*arguments, "**", "Args", "args"))
            if not self.project.shortcuts or (
                is_hinted and (is_too_large(source) or may_pass(source.text, classes, arguments))
            ):
                yield from self._any_run.calls_in([path])

    def may_name(self, paths: Sequence[str]) -> list[str]:
        if not self.project.shortcuts:
            return list(paths)
        likely = likely_in(self.text, paths)
        named = {x for source in self.sources.values() for x in named_in(source.text, likely)}
        return [path for path in likely if path in named or short(path) in self._handed_on]

    @cached_property
    def _handed_on(self) -> set[str]:
        return handed_on(self.text.encode()) | self.project.memo(SharedCode).handed_on

    def may_spell(self, word: str) -> bool:
        return word in self.text or word.encode() in self.project.memo(SharedCode).words

    def may_read(self, output: str) -> bool:
        read = self.project.memo(attributes_read)
        units = read if self.is_library else (self.folder, None)
        return not self.project.shortcuts or any(output.encode() in read.get(x, ()) for x in units)

    def sdk_calls(self, wanted: Mapping[str, tuple[str, ...] | None]) -> Iterator[Lookup]:
        files = [
            path
            for path, source in self.sources.items()
            if not self.project.shortcuts
            or any(may_interest(source, x, wanted[x]) for x in self._used_in(source, wanted))
        ]
        return self._any_run.calls_of(files, wanted) if files and wanted else iter(())

    def _used_in(self, source: Source, paths: Collection[str]) -> Iterator[str]:
        yield from named_in(source.text, paths)
        if others := [path for path in paths if short(path) in self._handed_on]:
            yield from likely_in(source.text, others)

    def sightings(self, classes: frozenset[str], narrow: Narrow) -> list[Sighting]:
        from codemods.python.screening.sightings import Sightings

        own = {path: each for path, each in self.sources.items() if not self.is_test(path)}
        return self.project.memo(Sightings).of(own, classes, narrow)

    @cached_property
    def has_programs(self) -> bool:
        from codemods.python.screening.codebase import Codebase

        code, folders = self.project.memo(Codebase), self.folders
        paths = (x for x in self.project.code_files if x.endswith(".py") and not self.is_shared(x))
        imported = (each for path in paths for each in code.imported(path))
        return any(folders.unit_of(each) == self.folder for each in imported)

    def editor(self) -> Editor:
        from codemods.python.writing.editor import PythonEditor

        return PythonEditor()

    @cached_property
    def _any_run(self) -> AnyRun:
        from codemods.python.inventory import PythonInventory

        return PythonInventory(self.files)

    @property
    def _risk(self) -> BaseRisk:
        from codemods.python.base.risk import Risk

        return self.project.memo(Risk)
