"""All that moved in a module: for any inputs where that can be told, else in each deployment."""

from functools import cached_property
from typing import NamedTuple

from codemods.gathering import grouped
from codemods.renames.model import Unpaired
from codemods.terraform.addresses import Address, Every, is_call, keyless, whole, with_key
from codemods.terraform.changes.applied import Applied
from codemods.terraform.changes.comparison import Comparison, Move
from codemods.terraform.changes.declared import DeclaredMove, DeclaredMoves
from codemods.terraform.changes.edited import Edited, edits_of
from codemods.terraform.changes.forecast import Forecast, locate
from codemods.terraform.changes.keys import are_made_otherwise
from codemods.terraform.changes.members import Declaration, Member
from codemods.terraform.changes.shifts import Shift, shift_of
from codemods.terraform.changes.side import Assuming
from codemods.terraform.changes.strays import strays, unused
from codemods.terraform.changes.views import View, from_callers, with_inputs
from codemods.terraform.deployments import is_library, is_showcase
from codemods.terraform.module import Module
from codemods.terraform.scope import Instance, Scope, deployed_scopes, open_scope
from codemods.terraform.values import is_same


class Merged(NamedTuple):
    move: Move
    deployments: list[str]  # those in which it was found; none if it holds for any inputs
    conflict: str | None = None  # a deployment in which its `moved` block would be wrong
    unread: str | None = None  # one for which that can't be told


class Doubt(NamedTuple):
    unpaired: Unpaired
    old: Member
    target: Address


def moves_of(module: Module) -> "Moves | None":
    """None where the edits rule out any move."""
    return module.memo(_moves)


def _moves(module: Module) -> "Moves | None":
    changes = edits_of(module)
    return Moves(changes) if isinstance(changes, Edited) and changes.may_move_something() else None


class Moves:
    def __init__(self, changes: Edited) -> None:
        self._module = changes.new
        self.strays = strays(changes)
        self.unused = unused(changes)
        left_out = {move.block for move in self.strays}
        self.declared = DeclaredMoves(changes.new, left_out)
        self._open = Comparison(changes, self.declared)
        self._general = grouped((keyless(move.source), move) for move in self._open.moves())
        self._of_callers = [move for view in changes.views for move in view.moves]
        self._seen_to = {keyless(move.source) for move in self._of_callers}
        doubted = {keyless(self._open.address_of(each.old)) for each in self._open.unpaired}
        # The blocks whose moves hold whatever the inputs, and that no caller has a hand in.
        self._settled = {
            block
            for block, moves in self._general.items()
            if block not in doubted | self._seen_to
            and not any(move.rename.caveat or move.rests_on_inputs for move in moves)
        }
        is_open = bool(self._general.keys() - self._settled or doubted)
        self._deployed = [
            (view, Comparison(changes, DeclaredMoves(changes.new, left_out, view.moves), view))
            for view in (changes.views if is_open or changes.may_rekey else ())
        ]
        self.comparisons = [each for _, each in self._deployed] or [self._open]

    @cached_property
    def moves(self) -> list[Merged]:
        found = [
            (view, move)
            for view, comparison in self._deployed
            for move in comparison.moves()
            if keyless(move.source) not in self._settled
        ]
        # Once a whole block is moved, what is left to move starts from its new address.
        wholes = {move.source for _, move in found if move.of_whole_block}
        found = [(v, m) for v, m in found if m.of_whole_block or whole(m.source) not in wholes]
        blocks = {keyless(move.source) for _, move in found}
        general = [
            Merged(move, [])
            for block, moves in self._general.items()
            for move in moves
            if block in self._settled or not (block in blocks or self._is_answered(move.old))
        ]
        by_ends = grouped(((move.source, move.target), (view, move)) for view, move in found)
        return general + [self._merged(each, found) for each in by_ends.values()]

    @cached_property
    def doubts(self) -> list[Doubt]:
        """What is at risk, and has no clear place to go."""
        spoken_for = {keyless(shift.old.address) for shift in self.shifts}
        moved = {each.move.old.address for each in self.moves}
        found: dict[Address, Doubt] = {}
        for comparison in dict.fromkeys([*self.comparisons, self._open]):
            for unpaired in comparison.unpaired:
                old, new = comparison.members_of(unpaired)
                is_covered = keyless(old.address) in spoken_for | self._settled
                if comparison is self._open and self._deployed:
                    is_covered = is_covered or self._is_answered(old, new)
                if not is_covered and old.address not in moved:
                    target = whole(new.address) if new.many else new.address
                    found.setdefault(old.address, Doubt(unpaired, old, target))
        return list(found.values())

    @cached_property
    def shifts(self) -> list[Shift]:
        found = (shift_of(*pair) for each in self.comparisons for pair in each.kept_blocks())
        return list({shift.old.address: shift for shift in reversed([*found]) if shift}.values())

    @property
    def rekeyed(self) -> list[tuple[Declaration, Declaration]]:
        """The blocks whose keys can't be read, and are made in another way than they were."""
        return [(old, new) for old, new, is_so in self._unread if is_so]

    def past_a_limit(self) -> list[Address]:
        found = [block for each in self.comparisons for block in each.past_a_limit()]
        return found + [new.address for _, new, is_so in self._unread if is_so is None]

    @cached_property
    def _unread(self) -> list[tuple[Declaration, Declaration, bool | None]]:
        spoken_for = {keyless(member.address) for member in self._at_risk}
        found = {
            old.address: (old, new, is_so)
            for comparison in self.comparisons
            for old, new in comparison.kept_blocks()
            if old.repetition.by == new.repetition.by == "for_each"
            and _may_differ(old, new)
            and keyless(old.address) not in spoken_for
            and new.address not in comparison.moved_by_hand
            and (is_so := are_made_otherwise(old.scope, old.block, new.scope, new.block))
            is not False
        }
        return list(found.values())

    def crossing(self, move: Move) -> DeclaredMove | None:
        """A declared move that takes something between the two calls, either way."""
        ends = [move.source, move.target]
        if move.of_whole_block:
            ends = [with_key(end, Every.KEY) for end in ends]
        moves = (*self.declared.moves, *self._of_callers) if is_call(move.source) else ()
        return next((x for x in moves if x.crosses(*ends) or x.crosses(*ends[::-1])), None)

    def covering(self, place: Address) -> Merged | bool:
        """The move that takes an old address along, or else whether any finding covers it."""
        for head in (place[:length] for length in range(len(place), 0, -1)):
            if found := self._by_source.get(head) or self._by_source.get(whole(head)):
                return found
            if head in self._covered or whole(head) in self._covered_blocks:
                return True
        return False

    @cached_property
    def _at_risk(self) -> list[Member]:
        return [*(each.move.old for each in self.moves), *(each.old for each in self.doubts)]

    @cached_property
    def _by_source(self) -> dict[Address, Merged]:
        """Those whose ends are certain."""
        plain = (each for each in self.moves if not each.move.rests_on_inputs)
        return {
            whole(x.move.old.address) if x.move.of_whole_block else x.move.old.address: x
            for x in plain
        }

    @cached_property
    def _covered(self) -> set[Address]:
        return {*(x.address for x in self._at_risk), *(move.source for move in self.strays)}

    @cached_property
    def _covered_blocks(self) -> set[Address]:
        guessed = (x for x in self._at_risk if x.many or x.declaration.repetition.from_defaults)
        blocks = [member.declaration for member in guessed]
        blocks += (*(shift.old for shift in self.shifts), *(old for old, _ in self.rekeyed))
        stray = (move.source for move in self.strays if move.of_whole_block)
        return {*(block.address for block in blocks), *stray}

    def _is_answered(self, *members: Member) -> bool:
        """Whether the deployments know better: they have the real keys, and the callers' moves."""
        guessed = any(not each.declaration.repetition.are_read for each in members)
        is_theirs = guessed or keyless(members[0].address) in self._seen_to
        return is_theirs and any(each.has(members[0]) for _, each in self._deployed)

    def _merged(self, found: list[tuple[View, Move]], others: list[tuple[View, Move]]) -> Merged:
        """One `moved` block serves all deployments."""
        views, moves = zip(*found, strict=True)
        move = next((each for each in moves if each.rename.caveat), moves[0])
        names = list(dict.fromkeys(view.name for view in views))
        for view, other in others:
            if (other.source == move.source) != (other.target == move.target):
                return Merged(move, names, view.name)
        if move.of_whole_block:
            return Merged(move, names)
        # Terraform refuses to move an instance that is still declared.
        stays = [(name, _exists(scope, move.source)) for name, scope in self._scopes]
        takes_over = [
            (
                each.view.name,
                _exists(each.before, move.old.address) and _exists(each.after, move.target),
            )
            for each in self._forecasts
            if each.view.name not in names
        ]
        conflict, unread = (
            next((name for name, answer in (*stays, *takes_over) if answer is wanted), None)
            for wanted in (True, None)
        )
        return Merged(move, names, conflict, unread)

    @cached_property
    def _scopes(self) -> list[tuple[str, Scope]]:
        """All that runs the module today. A library that calls it may give it anything."""
        module = self._module
        found = deployed_scopes(module, Applied)
        scopes = [
            (top.deployment.name, x) for x in found if (top := [*x.outwards()][-1]).deployment
        ]
        libraries = (x for x, _ in module.callers if is_library(x) and not is_showcase(x))
        return scopes + [(x.folder or ".", open_scope(module)) for x in libraries]

    @cached_property
    def _forecasts(self) -> list[Forecast]:
        module = self._module
        return [Forecast(module, view) for view in (*with_inputs(module), *from_callers(module))]


def _may_differ(*versions: Declaration) -> bool:
    """In keys that can't be read. Where one has no instances, none can have got another key."""
    keys = [each.scope.assuming(Assuming.SWITCHES_ON).instances(each.block) for each in versions]
    old, new = (each.scope.repeated_by(each.block) for each in versions)
    return (
        not is_same(old, new)
        and {} not in keys
        and not all(each.repetition.are_read for each in versions)
    )


def _exists(scope: Scope, place: Address) -> bool | None:
    """None where the keys can't be read."""
    if not isinstance(found := locate(scope, place), Instance):
        return False
    inside = found.address[len(scope.prefix) :]
    return None if any(step.key is Every.KEY for step in inside) else inside == place
