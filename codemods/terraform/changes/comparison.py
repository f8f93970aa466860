"""Compares a module with its base, and says what moved where."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from codemods.gathering import grouped
from codemods.renames import wording
from codemods.renames.identity import identity_of
from codemods.renames.matcher import match
from codemods.renames.model import Problem, Rename, Snapshot, Unpaired
from codemods.renames.resemblance import named_apart
from codemods.terraform.addresses import Address, Every, Key, is_call, keyless, whole
from codemods.terraform.changes.calls import calls_to_open
from codemods.terraform.changes.declared import DeclaredMove, DeclaredMoves, declared, follow
from codemods.terraform.changes.description import Description
from codemods.terraform.changes.edited import Edited
from codemods.terraform.changes.members import (
    Declaration,
    Member,
    declarations,
    members,
    written_blocks,
)
from codemods.terraform.changes.predecessors import CallPath
from codemods.terraform.changes.side import Side
from codemods.terraform.changes.views import View
from codemods.terraform.findings import declared_aside
from codemods.terraform.module import address
from codemods.terraform.values import unknowns_in

_LABELS = frozenset({"tags", "labels", "description", "display_name"})


class Move(NamedTuple):
    rename: Rename
    source: Address
    target: Address
    old: Member
    new: Member

    @property
    def of_whole_block(self) -> bool:
        return self.source[-1].key is None and self.target[-1].key is None

    @property
    def has_unread_keys(self) -> bool:
        keys = self.source[-1].key, self.target[-1].key
        many = self.old.many or self.new.many
        return Every.KEY in keys or (many and any(isinstance(key, str) for key in keys))

    @property
    def doubt_about_keys(self) -> str | None:
        if self.of_whole_block:
            return None
        if self.old.many:
            return (
                "Only the first instance is moved, and any others are deleted. Check which to keep."
            )
        if self.new.many and self.new.declaration.uses_index:
            return (
                "The arguments depend on count.index. Check that the first instance is the old one."
            )
        sides = (member for member in (self.old, self.new) if not member.many)
        if any(member.declaration.repetition.from_defaults for member in sides):
            return "The keys come from a variable. Check that no deployment gives it another value."
        return None

    @property
    def rests_on_inputs(self) -> bool:
        return self.has_unread_keys or self.doubt_about_keys is not None


class Comparison:
    """Without a view, for any inputs. `moves` are the declared ones that count."""

    def __init__(self, changes: Edited, moves: DeclaredMoves, view: View | None = None) -> None:
        old, new = changes.old, changes.new
        self.declared = moves
        self._module = new
        opened, self._steered = calls_to_open(changes)
        self._children = _compared_children(changes, opened)
        old_scope, new_scope = (
            Side(old, view and view.old, opened=opened),
            Side(new, view and view.new, opened=opened),
        )
        was = declarations(old_scope, self._follow)
        now = declarations(new_scope, lambda address: address)
        self._declarations = was, now
        self._before = Description(old_scope, members(was, now), self._follow)
        self.after = Description(new_scope, members(now, was), lambda address: address)
        self.moved_by_hand = self._moved_by_hand(declared(old))

        self._old_blocks = {whole(address) for address in self._before.addresses.values()}
        self._new_blocks = set(written_blocks(new_scope))
        before, after = self._before.resources(self.after), self.after.resources(self._before)
        self._reshaped = dict(self._namesakes())
        matches = match(map(self._retired, before), after, self._reshaped, trusts_twins=True)
        self.uncompared = matches.uncompared
        self._resources = {r.key: r for r in before}, {r.key: r for r in after}
        self._renames = matches.renames
        pairs = [*self._reshaped.items(), *((r.old.key, r.new.key) for r in matches.renames)]
        ends = [(self._before.addresses[o], self.after.addresses[n]) for o, n in pairs]
        self._block_moves = {(whole(source), whole(target)) for source, target in ends}
        # The calls whose contents the author moves one by one, so that they can't move as a whole.
        self._piecemeal = {
            source
            for source, target in ends
            if is_call(source) and any(x.crosses(source, target) for x in changes.new_moves)
        }
        self.moved_by_hand |= {whole(x) for x in self._piecemeal if x[-1].key is Every.KEY}
        self.unpaired = [entry for entry in matches.unpaired if self._is_ours(entry)]

    def moves(self) -> list[Move]:
        before, after = self._resources
        reshaped = [
            Rename(before[old], after[new], (), None)
            for old, new in self._reshaped.items()
            if whole(self._before.addresses[old]) not in self.moved_by_hand
            and not before[old].stateless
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

    def kept_blocks(self) -> Iterator[tuple[Declaration, Declaration]]:
        """Those that both versions have, where what moves among their instances is ours to say."""
        was, now = self._declarations
        namesakes = {declaration.address: declaration for declaration in now}
        for old in was:
            if (new := namesakes.get(old.today)) and self._is_home(new.address[:-1]):
                yield old, new

    def past_a_limit(self) -> Iterator[Address]:
        """The blocks whose keys could be read, but for a limit of ours."""
        for _, new in self.kept_blocks():
            if new.repetition.instances is None:
                value = new.scope.repeated_by(new.block)
                parts = (part.operation for part in unknowns_in(value))
                if "limit" in parts or (isinstance(value, int) and value > 0):
                    yield new.address

    def has(self, member: Member) -> bool:
        """Whether the old block of another comparison's member has instances in this one."""
        return any(keyless(x.address) == keyless(member.address) for x in self._declarations[0])

    def address_of(self, old: Snapshot) -> Address:
        return self._before.addresses[old.key]

    def members_of(self, unpaired: Unpaired) -> tuple[Member, Member]:
        old, new = unpaired.old, unpaired.candidates[0]
        return self._before.members[old.key], self.after.members[new.key]

    def _is_home(self, calls: Address) -> bool:
        return not calls or tuple(step.name for step in calls) in self._steered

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
            or whole(address) in self.moved_by_hand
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
            hiding = (self._may_hide(call, unpaired.old) for call in unpaired.candidates)
            return len(source) == 1 and any(hiding)
        targets = (self.after.addresses[new.key] for new in unpaired.candidates)
        return len(source) == 1 or not any(self._within_one_child(source, t) for t in targets)

    def _may_hide(self, call: Snapshot, old: Snapshot) -> bool:
        """A call that is read to the bottom shows whether it has a place for something."""
        if call.holds is None or any(map(_is_remote, call.holds)):
            return True
        if old.type not in call.holds:
            return False
        way = self.after.addresses[call.key]
        places = [
            new
            for key, place in self.after.addresses.items()
            if place[: len(way)] == way and (new := self._resources[1][key]).type == old.type
        ]
        return not places or not all(named_apart(old, new) for new in places)

    def _within_one_child(self, source: Address, target: Address) -> bool:
        """Such a move is made with the call's, or else declared in the child."""
        if any(
            (whole(source[:length]), whole(target[:other])) in self._block_moves
            for length in range(1, len(source))
            if source[:length] not in self._piecemeal
            for other in range(1, len(target))
        ):
            return True
        shared = takewhile(
            lambda pair: pair[0] == pair[1], zip(source[:-1], target[:-1], strict=False)
        )
        return not self._is_home(tuple(step for step, _ in shared))

    def _is_needed(self, move: Move) -> bool:
        return not (
            self._within_one_child(move.source, move.target)
            or move.source in self._piecemeal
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
    children = {folder: changes.children[folder] for folder in changed}
    compared = {folder: Comparison(x, declared(x.new)) for folder, x in children.items()}
    return {name: compared[folder] for name, folder in folders.items() if folder in compared}


def _is_remote(kind: str) -> bool:
    return ("/" in kind or ":" in kind) and not kind.startswith("./")


def _undivided(side: Description) -> dict[Address, str]:
    return {
        whole(side.addresses[key]): key
        for key, member in side.members.items()
        if member.many or member.declaration.repetition.single
    }


def _is_another_member(move: Move) -> bool:
    """Where the key is what an instance is made of, as in a set, a new one is a new resource."""
    sides, edited = (move.old, move.new), set(move.rename.differences) - _LABELS
    if whole(move.source) != whole(move.target) or not edited:
        return False
    if all(member.of_set for member in sides):
        return True
    names, arguments = identity_of(move.rename.new).names, move.new.declaration.block.attributes
    is_the_key = any("each.key" in arguments[name].text for name in edited if name in arguments)
    in_one_map = all(isinstance(member.key, str) for member in sides)
    return in_one_map and is_the_key and not (names and edited.isdisjoint(names))


def _keeps_key(move: Move) -> bool:
    keys = move.source[-1].key, move.target[-1].key
    one_side_unread = Every.KEY in keys and any(isinstance(key, str) for key in keys)
    return keys[0] == keys[1] or (one_side_unread and move.rename.differences == ("for_each",))


def _vouched_for(move: Move) -> Move:
    """The matcher takes it for a guess where a block is only repeated in another way."""
    if move.rename.caveat not in (wording.LOOK_ALIKE, wording.ROTATION):
        return move
    old, new = move.old.declaration, move.new.declaration
    same_block = whole(move.source) == whole(move.target)
    if same_block and old.repetition.by != new.repetition.by:
        return move._replace(rename=replace(move.rename, caveat=None))
    return move
