"""`pulumi.program.Program`, for TypeScript. The parser is loaded once a rule needs a file read."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from codemods.engine.project import Project
from codemods.tracing.program import AnyRun, BaseProgram
from codemods.typescript.dialect import DIALECT
from codemods.typescript.folders import Folders
from codemods.typescript.manifests import Manifests
from codemods.typescript.revision import Revision
from codemods.typescript.screening import likely_in, spellings, words_in

if TYPE_CHECKING:
    from codemods.pulumi.editing import Editor
    from codemods.pulumi.program import Narrow, Sighting
    from codemods.pulumi.resources import Lookup, Resource
    from codemods.tracing.risk import BaseRisk

_FOR_PUBLISHING = ("files", "publishConfig")


class TypeScriptProgram(Revision, BaseProgram):
    dialect = DIALECT

    def resources_given(
        self, types: tuple[str, ...], arguments: tuple[str, ...]
    ) -> Iterator[Resource]:
        return self.resources(tuple(each.rpartition(".")[2] for each in types))

    def may_name(self, paths: Sequence[str]) -> list[str]:
        return likely_in(self._words, paths) if self.project.shortcuts else list(paths)

    def may_spell(self, word: str) -> bool:
        return any(each in self.text or each in self._shared_words for each in spellings(word))

    def may_read(self, output: str) -> bool:
        if not self.project.shortcuts:
            return True
        others = self.project.memo(_all_words) if self._is_imported else self._shared_words
        return any(each in self._words or each in others for each in spellings(output))

    def sdk_calls(self, wanted: Mapping[str, tuple[str, ...] | None]) -> Iterator[Lookup]:
        files = [
            path
            for path, source in self.sources.items()
            if not self.project.shortcuts or likely_in(words_in(source.text), wanted)
        ]
        return self._any_run.calls_of(files, wanted) if files and wanted else iter(())

    def sightings(self, classes: frozenset[str], narrow: Narrow) -> list[Sighting]:
        from codemods.typescript.sdk.sightings import sightings

        return sightings(self, classes, narrow)

    @cached_property
    def has_programs(self) -> bool:
        package = self.project.memo(Manifests).package(self.folder)
        if not package.get("private") and any(key in package for key in _FOR_PUBLISHING):
            return False  # those beside it are examples, and needn't use all of it
        run = (self.folders.code_run_with(program) for program in self.folders.programs())
        return any(self.folders.unit_of(path) == self.folder for paths in run for path in paths)

    def editor(self) -> Editor:
        from codemods.typescript.writing.editor import TypeScriptEditor

        return TypeScriptEditor()

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset().union(*(words_in(source.text) for source in self.sources.values()))

    @cached_property
    def _shared_words(self) -> frozenset[str]:
        others = set(self.folders.code_run_with(self.folder)).difference(self.paths)
        return _words_of(self.project, others)

    @cached_property
    def _is_imported(self) -> bool:
        return self.is_library or len(self.folders.dependents(self.paths)) > len(self.paths)

    @cached_property
    def _any_run(self) -> AnyRun:
        from codemods.typescript.inventory import TypeScriptInventory

        return TypeScriptInventory(self.files)

    @property
    def _risk(self) -> BaseRisk:
        from codemods.typescript.base.risk import Risk

        return self.project.memo(Risk)


def _all_words(project: Project) -> frozenset[str]:
    folders = project.memo(Folders)
    return _words_of(project, {x for unit in folders.units for x in folders.code_run_with(unit)})


def _words_of(project: Project, paths: set[str]) -> frozenset[str]:
    return frozenset().union(*map(project.memo(Folders).words, paths))
