"""`pulumi.program.Program`, for Python. libcst is loaded only once a rule needs a file parsed."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from codemods.engine.findings import Note
from codemods.engine.project import Project
from codemods.errors import FileError
from codemods.python.reading.native import is_too_large, may_pass
from codemods.python.sources import Sources

if TYPE_CHECKING:
    from codemods.pulumi.editing import Editor
    from codemods.pulumi.expressions import Expression
    from codemods.pulumi.instances import Instance, Inventory
    from codemods.pulumi.resources import Lookup, Resource
    from codemods.python.inventory import PythonInventory
    from codemods.python.reading.file import Files


class PythonProgram(Sources):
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

    def inventories(self) -> tuple[Inventory, Inventory] | Note | None:
        from codemods.python.base.changes import ChangedNames, old_folder

        changes, base = self.project.memo(ChangedNames), self.project.base
        names = changes.disturbed_names(self)
        if names is None or base is None or (folder := old_folder(self, base)) is None:
            return None
        from codemods.python.inventory import PythonInventory

        latest = base.memo(_latest)
        if not latest or latest[0].folder != folder:
            latest[:] = [PythonProgram(base, folder)]
        after = PythonInventory(self.files, changes.entry_points(self, names))
        try:
            entries = changes.entry_points(latest[0], names)
            return PythonInventory(latest[0].files, entries, after), after
        except FileError as error:
            problem = f"{error.path} can't be read at the base"
            return Note(f"{problem}, so its program has no renames to find.")

    def is_checked_elsewhere(self, path: str) -> bool:
        unit = self.folders.unit_of(path)
        return unit != self.folder and path in self.folders.asked_for[unit]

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
