"""Compares a module with its base, and says what moved where."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from codemods.renames import Problem, Rename, Resource, Unpaired, match, wording
from codemods.terraform.module import Module
from codemods.terraform.moves.addresses import Address, Every, Key, is_call, whole
from codemods.terraform.moves.declared import Declared
from codemods.terraform.moves.description import Description
from codemods.terraform.moves.members import Member, declarations, members
from codemods.terraform.moves.opening import calls_to_open
from codemods.terraform.moves.scope import Scope


class Move(NamedTuple):
    rename: Rename
    source: Address
    target: Address
    old: Member
    new: Member


class Comparison:
    def __init__(self, old: Module, new: Module) -> None:
        self.declared = Declared(new)
        self._module = new
        opened = calls_to_open(old, new)
        old_scope, new_scope = Scope(old, opened), Scope(new, opened)
        was, now = declarations(old_scope), declarations(new_scope)
        # A block that is declared to have moved is compared with what it became.
        moved = [d._replace(address=whole(self.declared.follow(d.address))) for d in was]
        written = {d.address: original for d, original in zip(moved, was, strict=True)}
        old_members = [
            member._replace(declaration=written[member.declaration.address])
            for member in members(moved, now)
        ]
        self._before = Description(
            old_scope, old_members, lambda m: self.declared.follow(m.address)
        )
        self.after = Description(new_scope, list(members(now, moved)), lambda m: m.address)
        self._by_hand = self._moved_by_hand(Declared(old))

        known_blocks = {declaration.address for declaration in moved}
        before = self._before.resources(lambda _: False)
        after = self.after.resources(lambda m: m.declaration.address not in known_blocks)
        self._reshaped = dict(self._namesakes())
        matches = match(map(self._retired, before), after, self._reshaped)
        self._resources = {r.key: r for r in before}, {r.key: r for r in after}
        self._renames = matches.renames
        self.unpaired = [entry for entry in matches.unpaired if self._is_ours(entry)]

    def moves(self) -> list[Move]:
        before, after = self._resources
        reshaped = [
            Rename(before[old], after[new], (), None)
            for old, new in self._reshaped.items()
            if whole(self._before.addresses[old]) not in self._by_hand
        ]
        by_block = defaultdict(list)
        for rename in (*reshaped, *self._renames):
            old, new = rename.old.key, rename.new.key
            source, target = self._before.addresses[old], self.after.addresses[new]
            move = Move(rename, source, target, self._before.members[old], self.after.members[new])
            if not _within_one_child(source, target) and not self._implied(move):
                by_block[whole(source)].append(_vouched_for(move))
        keys = defaultdict(set)
        for address in self._before.addresses.values():
            keys[whole(address)].add(address[-1].key)
        arrivals = Counter(whole(move.target) for moves in by_block.values() for move in moves)
        return [
            move
            for block, moves in by_block.items()
            for move in self._as_one(moves, keys[block], arrivals) or moves
        ]

    def _namesakes(self) -> Iterator[tuple[str, str]]:
        """Blocks that kept their name while their `count` or `for_each` came or went."""
        old, new = _undivided(self._before), _undivided(self.after)
        for block, key in old.items():
            if new.get(block, key) != key:
                yield key, new[block]

    def _moved_by_hand(self, earlier: Declared) -> set[Address]:
        """Blocks whose instances the author is moving one by one, by keys that we can't read."""
        fresh = [move for move in self.declared.moves if move.source not in earlier.by_source]
        ends = {whole(e) for m in fresh if not m.of_whole_block for e in (m.source, m.target)}
        sides = (self._before, self.after)
        return ends & {whole(s.addresses[k]) for s in sides for k, m in s.members.items() if m.many}

    def _retired(self, resource: Resource) -> Resource:
        """Keep from being paired what the author has already seen to."""
        address = self._before.addresses.get(resource.key)
        if address is None or resource.key in self.after.members:
            return resource
        declared_to_move = address != self._before.members[resource.key].address
        into_a_call = len(address) > 1 and self._module.block(*address[0].name.split("."))
        if (
            self.declared.removes(address)
            or whole(address) in self._by_hand
            or (declared_to_move and into_a_call)
            or (
                address[0].name in self._module.declared_aside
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
        return len(source) == 1 or not any(_within_one_child(source, t) for t in targets)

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
        if source == target or arrivals[target] != len(moves):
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


def _undivided(side: Description) -> dict[Address, str]:
    return {
        whole(side.addresses[key]): key
        for key, member in side.members.items()
        if member.many or member.declaration.repetition.single
    }


def _within_one_child(source: Address, target: Address) -> bool:
    return len(source) > 1 and len(target) > 1 and source[0].name == target[0].name


def _keeps_key(move: Move) -> bool:
    keys = move.source[-1].key, move.target[-1].key
    one_side_unread = Every.KEY in keys and any(isinstance(key, str) for key in keys)
    return keys[0] == keys[1] or (one_side_unread and move.rename.differences == ("for_each",))


def _vouched_for(move: Move) -> Move:
    """A block that keeps its name and is only repeated in another way is no mere look-alike."""
    ways = {member.declaration.repetition.by for member in (move.old, move.new)}
    guessed = move.rename.caveat in (wording.LOOK_ALIKE, wording.ROTATION)
    if guessed and whole(move.source) == whole(move.target) and len(ways) == 2:
        return move._replace(rename=replace(move.rename, caveat=None))
    return move
