"""`pulumi.program.Program`, for Python. libcst is loaded only once a rule needs a file parsed."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from codemods.engine.project import Project
from codemods.engine.source import Source
from codemods.python.dialect import DIALECT
from codemods.python.folders import Folders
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

if TYPE_CHECKING:
    from codemods.pulumi.base.succession import Succession
    from codemods.pulumi.editing import Editor
    from codemods.pulumi.expressions import Expression
    from codemods.pulumi.instances import Instance, Inventory
    from codemods.pulumi.program import Narrow, Program, Sighting
    from codemods.pulumi.resources import Lookup, Resource
    from codemods.pulumi.stacks import Stack
    from codemods.python.inventory import PythonInventory


class PythonProgram(Revision):
    dialect = DIALECT

    def __init__(self, project: Project, folder: str) -> None:
        super().__init__(project, folder)
        self._successions: Sequence[Succession] | None = None

    def resources(self, needles: tuple[str, ...]) -> Iterator[Resource]:
        if paths := list(self.paths_with(needles)):
            yield from self._any_run.calls_in(paths)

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

    def lookups(self, needles: tuple[str, ...]) -> Iterator[Lookup]:
        if paths := list(self.paths_with(needles)):
            yield from self._any_run.calls_in(paths, lookups=True)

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

    def sdk_names(self, words: tuple[str, ...]) -> Iterator[Expression]:
        return self._any_run.sdk_names(words) if self.mentions(words) else iter(())

    def untraced_reads(self, outputs: tuple[str, ...]) -> Iterator[Expression]:
        return self._any_run.untraced_reads(outputs)

    def instance(self, resource: Resource) -> Instance | None:
        return self._any_run.instance_of(resource)

    def sightings(self, classes: frozenset[str], narrow: Narrow) -> list[Sighting]:
        from codemods.python.screening.sightings import Sightings

        own = {path: each for path, each in self.sources.items() if not self.is_test(path)}
        return self.project.memo(Sightings).of(own, classes, narrow)

    def inventory(self, stack: Stack, classes: frozenset[str]) -> Inventory:
        from codemods.python.inventory import PythonInventory
        from codemods.python.walking import entries_of

        if (key := (stack.name, classes)) not in self.inventories:
            makers = set(self.paths_with(tuple(classes)))
            self.inventories[key] = PythonInventory(self.files, stack, entries_of(self, makers))
        return self.inventories[key]

    @property
    def neighbours(self) -> list[Program]:
        return [each for each in self.project.memo(_programs) if each.folder != self.folder]

    @cached_property
    def has_programs(self) -> bool:
        from codemods.python.screening.codebase import Codebase

        code, folders = self.project.memo(Codebase), self.folders
        paths = (x for x in self.project.code_files if x.endswith(".py") and not self.is_shared(x))
        imported = (each for path in paths for each in code.imported(path))
        return any(folders.unit_of(each) == self.folder for each in imported)

    def successions(self) -> Sequence[Succession]:
        if self._successions is None:
            from codemods.python.base.risk import Risk

            self._successions = self.project.memo(Risk).successions(self)
        return self._successions

    def arrivals_elsewhere(self, old: Instance) -> Iterator[tuple[Program, Succession]]:
        changed = (x for x in self.project.changed if x.endswith(".py") and not self.is_shared(x))
        for folder in sorted(set(map(self.folders.unit_of, changed)) - {self.folder}):
            other = PythonProgram(self.project, folder)
            if other.mentions(tuple(x.class_name.rpartition(".")[2] for x in (old, *old.creators))):
                kept = other._as_neighbour()
                yield from ((kept, each) for each in kept.successions())

    def is_checked_elsewhere(self, site: Resource) -> bool:
        from codemods.python.base.risk import Risk

        found = () if self.is_library else self.project.memo(Risk).renames_in(site.call.path)
        moves = (move for each in found for move in each.moves.values())
        news = (move.new for move in moves if move.old.root == move.new.root)
        places = ((x.site.call.path, x.site.call.code) for new in news for x in new.entrances)
        return (site.call.path, site.call.code) in places

    def editor(self) -> Editor:
        from codemods.python.writing.editor import PythonEditor

        return PythonEditor()

    def _as_neighbour(self) -> PythonProgram:
        """Compared in full. Any program may ask for it, so it is kept until its code changes."""
        from codemods.python.base.comparing import compared, pairs_for

        patches = {
            path: source.text
            for path, source in self.project.patched.items()
            if self.is_shared(path) or self.folders.unit_of(path) == self.folder
        }
        kept = self.project.memo(_neighbours)
        if self.folder not in kept or kept[self.folder][0] != patches:
            self._successions = compared(self, pairs_for(self), self.project.changed)
            kept[self.folder] = patches, self
        return kept[self.folder][1]

    @cached_property
    def _any_run(self) -> PythonInventory:
        from codemods.python.inventory import PythonInventory

        return PythonInventory(self.files)


def _programs(project: Project) -> list[PythonProgram]:
    folders, saved = project.memo(Folders), project.unpatched()
    units = {folders.unit_of(path) for path in project.code_files if path.endswith(".py")}
    return [PythonProgram(saved, unit) for unit in sorted(units) if folders.is_program(unit)]


def _neighbours(project: Project) -> dict[str, tuple[dict[str, str], PythonProgram]]:
    return {}
