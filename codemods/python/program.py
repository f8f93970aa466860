"""`pulumi.program.Program`, for Python. libcst is loaded only once a rule needs a file parsed."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from codemods.engine.findings import Note
from codemods.engine.project import Project
from codemods.engine.tree import PROJECT_FILES
from codemods.python.folders import Folders
from codemods.python.reading.native import is_too_large, may_pass
from codemods.python.sources import Sources

if TYPE_CHECKING:
    from codemods.pulumi.base.succession import Succession
    from codemods.pulumi.editing import Editor
    from codemods.pulumi.expressions import Expression
    from codemods.pulumi.instances import Instance
    from codemods.pulumi.program import Program
    from codemods.pulumi.resources import Lookup, Resource
    from codemods.pulumi.stacks import Stacks
    from codemods.python.inventory import PythonInventory
    from codemods.python.reading.file import Files


class PythonProgram(Sources):
    def __init__(self, project: Project, folder: str) -> None:
        super().__init__(project, folder)
        self.notes: list[Note] = []
        self.inventories: dict[object, PythonInventory] = {}  # at the base, for each pass of fixes
        self._successions: Sequence[Succession] | None = None
        self._others: dict[str, PythonProgram] = {}

    @cached_property
    def files(self) -> Files:
        from codemods.python.reading.file import Files

        return Files(self)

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

    def untraced_reads(self, outputs: tuple[str, ...]) -> Iterator[Expression]:
        return self._any_run.untraced_reads(outputs)

    def instance(self, resource: Resource) -> Instance | None:
        return self._any_run.instance_of(resource)

    @cached_property
    def at_base(self) -> PythonProgram | None:
        """Its folder may have moved since."""
        base, folder = self.project.base, self.folder
        if base is None:
            return None
        if not base.memo(Folders).python_files(folder):
            marks = (posixpath.join(folder, name) for name in PROJECT_FILES)
            was = next(filter(None, map(self.project.renamed().get, marks)), None)
            if was is None and not base.memo(Folders).is_program(folder):
                return None
            folder = posixpath.dirname(was) if was else folder
        latest = base.memo(_latest)
        if not latest or latest[0].folder != folder:
            latest[:] = [PythonProgram(base, folder)]
        return latest[0]

    @property
    def old_stacks(self) -> Stacks | None:
        return self.at_base.stacks if self.at_base and not self.at_base.is_library else None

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
        from codemods.python.base.comparing import compared, pairs_for

        changed = (x for x in self.project.changed if x.endswith(".py") and not self.is_shared(x))
        for folder in sorted(set(map(self.folders.unit_of, changed)) - {self.folder}):
            other = self._others.setdefault(folder, PythonProgram(self.project, folder))
            if other.mentions(tuple(x.class_name.rpartition(".")[2] for x in (old, *old.creators))):
                if other._successions is None:
                    other._successions = compared(other, pairs_for(other))
                yield from ((other, each) for each in other._successions)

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

    @cached_property
    def _any_run(self) -> PythonInventory:
        from codemods.python.inventory import PythonInventory

        return PythonInventory(self.files)


def _latest(base: Project) -> list[PythonProgram]:
    """The program that was last read at the base, which each pass of fixes asks for again."""
    return []
