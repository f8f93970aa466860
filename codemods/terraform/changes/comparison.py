"""Compares a module with its base, and says what moved where."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from codemods.gathering import grouped
from codemods.renames import wording
from codemods.renames.matcher import match
from codemods.renames.model import Problem, Rename, Snapshot, Unpaired
from codemods.terraform.addresses import Address, Every, Key, is_call, whole
from codemods.terraform.changes.calls import CallPath, calls_to_open, names_an_object
from codemods.terraform.changes.declared import DeclaredMove, DeclaredMoves, follow
from codemods.terraform.changes.description import Description
from codemods.terraform.changes.edited import Edited
from codemods.terraform.changes.members import Member, declarations, members, written_blocks
from codemods.terraform.changes.side import Side
from codemods.terraform.findings import declared_aside
from codemods.terraform.module import address

_LABELS = frozenset({"tags", "labels", "description", "display_name"})


class Move(NamedTuple):
    rename: Rename
    source: Address
    target: Address
    old: Member
    new: Member


class Comparison:
    def __init__(self, changes: Edited) -> None:
        old, new = changes.old, changes.new
        self.declared = DeclaredMoves(new)
        self._module = new
        opened, self._steered = calls_to_open(changes)
        self._children = _compared_children(changes, opened)
        old_scope, new_scope = Side(old, opened=opened), Side(new, opened=opened)
        was = declarations(old_scope, self._follow)
        now = declarations(new_scope, lambda address: address)
        self._before = Description(old_scope, members(was, now), self._follow)
        self.after = Description(new_scope, members(now, was), lambda address: address)
        self._by_hand = self._moved_by_hand(DeclaredMoves(old))

        self._old_blocks = {whole(address) for address in self._before.addresses.values()}
        self._new_blocks = set(written_blocks(new_scope))
        before, after = self._before.resources(self.after), self.after.resources(self._before)
        self._reshaped = dict(self._namesakes())
        matches = match(map(self._retired, before), after, self._reshaped)
        self._resources = {r.key: r for r in before}, {r.key: r for r in after}
        self._renames = matches.renames
        pairs = [*self._reshaped.items(), *((r.old.key, r.new.key) for r in matches.renames)]
        self._block_moves = {
            (whole(self._before.addresses[o]), whole(self.after.addresses[n])) for o, n in pairs
        }
        self.unpaired = [entry for entry in matches.unpaired if self._is_ours(entry)]

    def moves(self) -> list[Move]:
        before, after = self._resources
        reshaped = [
            Rename(before[old], after[new], (), None)
            for old, new in self._reshaped.items()
            if whole(self._before.addresses[old]) not in self._by_hand and not before[old].stateless
        ]
        by_block = defaultdict(list)
        for rename in (*reshaped, *self._renames):
            old, new = rename.old.key, rename.new.key
            source, target = self._before.addresses[old], self.after.addresses[new]
            move = Move(rename, source, target, self._before.members[old], self.after.members[new])
            if self._is_needed(move):
                by_block[whole(source)].append(_vouched_for(move))
        keys = grouped((whole(each), each[-1].key) for each in self._before.addresses.values())
        arrivals = Counter(whole(move.target) for moves in by_block.values() for move in moves)
        return [
            move
            for block, moves in by_block.items()
            for move in self._as_one(moves, set(keys[block]), arrivals) or moves
        ]

    def _follow(self, address: Address) -> Address:
        """Where it is after the declared moves, and those that its child has found for itself."""
        if len(address) > 1 and (child := self._children.get(address[0].name)):
            address = (address[0], *follow(child._plain_moves, child._follow(address[1:])))
        return self.declared.follow(address)

    def _removes(self, address: Address) -> bool:
        child = self._children.get(address[0].name) if len(address) > 1 else None
        return self.declared.removes(address) or bool(child and child._removes(address[1:]))

    @cached_property
    def _plain_moves(self) -> dict[Address, DeclaredMove]:
        plain = (move for move in self.moves() if not move.rename.differences)
        return {move.source: DeclaredMove(move.source, move.target, None) for move in plain}

    def _namesakes(self) -> Iterator[tuple[str, str]]:
        """Blocks that kept their name while their `count` or `for_each` came or went."""
        old, new = _undivided(self._before), _undivided(self.after)
        for block, key in old.items():
            if new.get(block, key) != key:
                yield key, new[block]

    def _moved_by_hand(self, earlier: DeclaredMoves) -> set[Address]:
        """Blocks whose instances the author is moving one by one, by keys that we can't read."""
        fresh = [move for move in self.declared.moves if move.source not in earlier.by_source]
        ends = {whole(e) for m in fresh if not m.of_whole_block for e in (m.source, m.target)}
        sides = (self._before, self.after)
        return ends & {whole(s.addresses[k]) for s in sides for k, m in s.members.items() if m.many}

    def _retired(self, resource: Snapshot) -> Snapshot:
        """Keep from being paired what the author has already seen to."""
        address = self._before.addresses.get(resource.key)
        if address is None or resource.key in self.after.members:
            return resource
        declared_to_move = address != self._before.members[resource.key].address
        into_a_call = len(address) > 1 and self._module.block(*address[0].name.split("."))
        if (
            self._removes(address)
            or whole(address) in self._by_hand
            or (declared_to_move and into_a_call)
            or (
                address[0].name in declared_aside(self._module)
                and resource.key not in self._reshaped
            )
        ):
            return replace(resource, family=f"retired {resource.key}", stateless=True)
        return resource

    def _is_ours(self, unpaired: Unpaired) -> bool:
        """What happens inside one child is reported there."""
        source = self._before.addresses[unpaired.old.key]
        if unpaired.problem is Problem.ABSORBED:
            return len(source) == 1
        targets = (self.after.addresses[new.key] for new in unpaired.candidates)
        return len(source) == 1 or not any(self._within_one_child(source, t) for t in targets)

    def _within_one_child(self, source: Address, target: Address) -> bool:
        """Such a move is made with the call's, or else declared in the child."""
        if any(
            (whole(source[:length]), whole(target[:other])) in self._block_moves
            for length in range(1, len(source))
            for other in range(1, len(target))
        ):
            return True
        same_call = len(source) > 1 and len(target) > 1 and source[0] == target[0]
        return same_call and source[0].name not in self._steered

    def _is_needed(self, move: Move) -> bool:
        return not (
            self._within_one_child(move.source, move.target)
            or self._implied(move)
            or move.new.declaration.repetition.never
            or _is_another_member(move)
        )

    def _implied(self, move: Move) -> bool:
        """Terraform moves a resource to or from [0] unaided, unless a `moved` block names it."""
        return (
            whole(move.source) == whole(move.target)
            and {move.source[-1].key, move.target[-1].key} == {None, 0}
            and not is_call(move.source)
            and not self.declared.mentions(move.source)
        )

    def _as_one(
        self, moves: list[Move], old_keys: set[Key], arrivals: Counter[Address]
    ) -> list[Move] | None:
        """One move of the whole block, if each instance keeps its key and goes to one place."""
        first = moves[0]
        source, target = whole(first.source), whole(first.target)
        # Terraform refuses to move a block that is still written, or onto one that has state.
        if source in self._new_blocks or target in self._old_blocks:
            return None
        if arrivals[target] != len(moves):
            return None
        if not all(whole(move.target) == target and _keeps_key(move) for move in moves):
            return None
        left_behind = old_keys - {move.source[-1].key for move in moves}
        new_keys = first.new.declaration.repetition.instances or {}
        if left_behind.intersection(new_keys) or (left_behind and self.declared.mentions(source)):
            return None
        renames = [move.rename for move in moves]
        differences = tuple(dict.fromkeys(name for r in renames for name in r.differences))
        caveat = next((rename.caveat for rename in renames if rename.caveat), None)
        rename = replace(first.rename, differences=differences, caveat=caveat)
        return [first._replace(rename=rename, source=source, target=target)]


def _compared_children(changes: Edited, opened: set[CallPath]) -> dict[str, Comparison]:
    """For each call that is looked into, the comparison of its module, if that changed."""
    folders = {
        address(call): child.folder
        for call in changes.old.blocks("module")
        if (address(call),) in opened and (child := changes.old.child(call))
    }
    changed = changes.children.keys() & folders.values()
    compared = {folder: Comparison(changes.children[folder]) for folder in changed}
    return {name: compared[folder] for name, folder in folders.items() if folder in compared}


def _undivided(side: Description) -> dict[Address, str]:
    return {
        whole(side.addresses[key]): key
        for key, member in side.members.items()
        if member.many or member.declaration.repetition.single
    }


def _is_another_member(move: Move) -> bool:
    """A set's members are what its instances are made of, so a new one is a new resource."""
    sides = (move.old, move.new)
    in_one_set = whole(move.source) == whole(move.target) and all(m.of_set for m in sides)
    return in_one_set and not _LABELS.issuperset(move.rename.differences)


def _keeps_key(move: Move) -> bool:
    keys = move.source[-1].key, move.target[-1].key
    one_side_unread = Every.KEY in keys and any(isinstance(key, str) for key in keys)
    return keys[0] == keys[1] or (one_side_unread and move.rename.differences == ("for_each",))


def _vouched_for(move: Move) -> Move:
    """Two cases that the matcher takes for guesses, and that aren't."""
    if move.rename.caveat not in (wording.LOOK_ALIKE, wording.ROTATION):
        return move
    old, new = move.old.declaration, move.new.declaration
    same_block = whole(move.source) == whole(move.target)
    only_repeated_otherwise = same_block and old.repetition.by != new.repetition.by
    child = new.scope.module.child(new.block) if is_call(move.target) else None
    if only_repeated_otherwise or (child and names_an_object(child)):
        return move._replace(rename=replace(move.rename, caveat=None))
    return move
