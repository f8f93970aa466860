"""Which programs and stacks a change must be followed through. Most need no libcst to tell."""

from __future__ import annotations

import posixpath
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from codemods.engine.project import Project
from codemods.engine.tree import PROJECT_FILES, YAML
from codemods.python.revision import Revision
from codemods.python.screening.changes import Changes, Effect
from codemods.python.screening.spreading import ANY, HARMFUL

if TYPE_CHECKING:
    from codemods.pulumi.base.succession import Succession
    from codemods.pulumi.instances import Instance


class Risk:
    """Get it with `project.memo(Risk)`. What it finds holds for all passes of fixes."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._changes = project.memo(Changes)
        self._settings = [path for path in project.changed if is_settings(path)]
        self._in_code: dict[str, bool] = {}
        self._open: dict[str, tuple[set[str], set[str]]] = {}
        self._libraries: dict[str, tuple[Revision, Sequence[Succession]]] = {}

    @cached_property
    def harmed(self) -> set[str]:
        """The shared files in which something may be lost."""
        return self._changes.effect().harmed

    @cached_property
    def _harmed_names(self) -> set[str]:
        flows = self._changes.effect().flows
        return {name for flow in flows for name, keys in flow.exports if keys == HARMFUL}

    def concerns(self, program: Revision) -> bool:
        return self._is_in_code(program) or bool(self._changed_settings(program))

    def successions(self, program: Revision) -> Sequence[Succession]:
        if not self.concerns(program):
            return []
        from codemods.python.base.comparing import compared, pairs_for

        pairs = pairs_for(program)
        if not self._is_in_code(program):
            some = compared(program, [x for x in pairs if x.differs], self._project.changed)
            # An alias goes to every stack, so it is tried on each.
            if len(some) == len(pairs) or not any(each.moves for each in some):
                return some
        if not program.is_library or program.is_gone:
            return compared(program, pairs, self._project.changed)
        if self._project.patched:
            return compared(program, pairs, self.harmed, self._harmed_names)
        if program.folder not in self._libraries:
            self._libraries[program.folder] = (
                program,
                compared(program, pairs, self.harmed, self._harmed_names),
            )
        first, found = self._libraries[program.folder]
        program.notes = first.notes
        return found

    def renames_in(self, path: str) -> Sequence[Succession]:
        """Of the library that has the file, if this run reports on that."""
        folders = self._changes.new.folders
        unit = folders.unit_of(path)
        is_asked_for = self._project.settings.whole_change or path in folders.asked_for[unit]
        return self._library(unit) if is_asked_for and not folders.is_program(unit) else []

    def _library(self, unit: str) -> Sequence[Succession]:
        if unit not in self._libraries:
            program = Revision(self._project, unit)
            self._libraries[unit] = program, self.successions(program)
        return self._libraries[unit][1]

    def _is_in_code(self, program: Revision) -> bool:
        if program.folder not in self._in_code:
            self._in_code[program.folder] = self._find_in_code(program)
        return self._in_code[program.folder]

    def _find_in_code(self, program: Revision) -> bool:
        folder, changes = program.folder, self._changes
        if program.folders.is_sdk(folder):
            return False
        if program.is_gone:
            return True
        if not self._project.shortcuts:
            return program.at_base is not None
        if program.is_library:
            return any(program.folders.unit_of(path) == folder for path in self.harmed)
        own = (posixpath.join(folder, name) for name in PROJECT_FILES)
        if any(path in self._project.changed for path in own):
            return program.at_base is not None
        return changes.harms_own_code(folder) or self._is_in_shared_code(program)

    def _is_in_shared_code(self, program: Revision) -> bool:
        changes = self._changes
        effect = changes.effect()
        if not changes.is_imported_by(program.folder, effect):
            return False
        if changes.plain_functions:
            from codemods.python.base.comparing import gives_the_same

            same = (
                x
                for x in changes.plain_functions
                if gives_the_same(self._project, x, program.stacks)
            )
            effect = changes.effect(frozenset(same))
        if changes.passes_to(program.folder, effect, None):
            return True
        return bool(effect.harmed) and changes.passes_to(
            program.folder, effect, self._open_for(program, effect)
        )

    def _open_for(self, program: Revision, effect: Effect) -> set[str]:
        """The shared definitions for which one reading, for any caller, doesn't show all."""
        always, if_minded = set(effect.signatures), set[str]()
        if None in map(self._changes.new.outline, effect.harmed):  # it has no names to go by
            always.add(ANY)
        for unit in sorted(set(map(program.folders.unit_of, effect.harmed))):
            if unit not in self._open:
                self._open[unit] = self._left_open(unit)
            always |= self._open[unit][0]
            if_minded |= self._open[unit][1]
        minds = program.folder in self._changes.by_unit or program.mentions(
            ("protect=", ".protect ")
        )
        return always | if_minded if minds else always

    def _left_open(self, unit: str) -> tuple[set[str], set[str]]:
        from codemods.pulumi.base.libraries import let_go, unsettled

        found = self._library(unit)
        if not found or any(each.inventories[1].limits or each.unfollowed for each in found):
            return {ANY}, set()
        moved = (move.new for each in found for move in each.moves.values())
        unreported = [new for new in moved if not self.renames_in(new.origin.path)]
        doubtful = [*unreported, *unsettled(found)]
        dropped = [x for each in found for x in let_go(each)]
        return _roots(doubtful), _roots(dropped)

    def _changed_settings(self, program: Revision) -> list[str]:
        if program.is_library or not self._settings:
            return []
        is_elsewhere = program.stacks.source and "stackConfigDir" in program.stacks.source.text
        return [x for x in self._settings if is_elsewhere or program.folder == posixpath.dirname(x)]


def is_settings(path: str) -> bool:
    """Whether it is a project's or a stack's file."""
    return posixpath.basename(path).startswith("Pulumi.") and path.endswith(YAML)


def _roots(instances: list[Instance]) -> set[str]:
    return {each.root.definition.function if each.root else ANY for each in instances}
