"""Which programs and libraries a change may harm. Most need no libcst to tell."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from codemods.engine.project import Project
from codemods.pulumi.adapter.revision import BaseRevision
from codemods.python.revision import Revision
from codemods.python.screening.changes import Changes, Effect
from codemods.python.screening.spreading import ANY
from codemods.tracing.risk import BaseRisk

if TYPE_CHECKING:
    from codemods.pulumi.instances import Instance


class Risk(BaseRisk):
    REVISION = Revision

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._changes = project.memo(Changes)
        self._open: dict[str, tuple[set[str], set[str]]] = {}

    @cached_property
    def harmed(self) -> set[str]:
        return self._changes.effect().harmed

    @cached_property
    def _harmed_names(self) -> set[str]:
        return self._changes.effect().harmed_names

    def _may_harm(self, program: BaseRevision) -> bool:
        return self._changes.harms_own_code(program.folder) or self._is_in_shared_code(program)

    def _is_in_shared_code(self, program: BaseRevision) -> bool:
        changes = self._changes
        if not changes.may_run_edits(program.folder):
            return False
        if (effect := changes.effect()).is_cut_off:
            return True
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
        if effect.is_cut_off or changes.passes_to(program.folder, effect, None):
            return True
        return bool(effect.harmed) and changes.passes_to(
            program.folder, effect, self._open_for(program, effect)
        )

    def _open_for(self, program: BaseRevision, effect: Effect) -> set[str]:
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


def _roots(instances: list[Instance]) -> set[str]:
    return {each.root.definition.function if each.root else ANY for each in instances}
