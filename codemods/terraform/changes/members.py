"""Cuts each version of a module into the things that can move: whole blocks, or instances."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.terraform.addresses import Address, Every, Key, Segment, whole, with_key
from codemods.terraform.changes.predecessors import kind_of, managed_blocks
from codemods.terraform.changes.side import InstanceKeys, Side
from codemods.terraform.module import address


class Declaration(NamedTuple):
    """A resource or a call, in the module or in a child that is looked into."""

    address: Address
    today: Address  # the block that declared moves turn it into
    kind: str
    block: hcl.Block
    scope: Side
    repetition: InstanceKeys

    @property
    def is_call(self) -> bool:
        return self.block.type == "module"

    @property
    def uses_index(self) -> bool:
        return any(found.names == ("count", "index") for found in hcl.references(self.block))


class Member(NamedTuple):
    """One instance or, with `many`, all of a block's: then its key is 0, or `Every.KEY`."""

    declaration: Declaration
    key: Key
    many: bool = False

    @property
    def address(self) -> Address:
        return with_key(self.declaration.address, self.key)

    @property
    def of_set(self) -> bool:
        if not isinstance(self.key, str) or not self.declaration.repetition.instances:
            return False
        bound = self.declaration.repetition.instances[self.key]
        return bound == {"each": {"key": self.key, "value": self.key}}


def scopes_in(scope: Side) -> Iterator[Side]:
    yield scope
    for call in scope.module.calls:
        for child in scope.children(call):
            yield from scopes_in(child)


def written_blocks(top: Side) -> Iterator[Address]:
    """With or without instances."""
    for scope in scopes_in(top):
        yield from ((*scope.prefix, Segment(address(x))) for x in managed_blocks(scope.module))


def declarations(top: Side, follow: Callable[[Address], Address]) -> list[Declaration]:
    return [
        Declaration(
            written := (*scope.prefix, Segment(address(block))),
            whole(follow(written)),
            kind_of(scope.module, block),
            block,
            scope,
            scope.keys(block),
        )
        for scope in scopes_in(top)
        for block in managed_blocks(scope.module)
        if not scope.switched_off(block)
    ]


def members(ours: list[Declaration], theirs: list[Declaration]) -> Iterator[Member]:
    """A block stays whole where the other version has one that it could be, key for key."""
    our_addresses = {declaration.today for declaration in ours}
    namesakes = {declaration.today: declaration for declaration in theirs}
    loose: dict[str, set[_KeySet]] = defaultdict(set)
    for declaration in theirs:
        if declaration.today not in our_addresses:
            loose[declaration.kind].add(_KeySet.of(declaration))
    for declaration in ours:
        repetition = declaration.repetition
        namesake = namesakes.get(declaration.today)
        others = {_KeySet.of(namesake)} if namesake else loose[declaration.kind]
        refilled = namesake and _refilled(repetition, namesake.repetition)
        alone = namesake is not None and not loose[declaration.kind]
        if repetition.single or refilled or _comes_apart(declaration, others, alone):
            yield from (Member(declaration, key) for key in repetition.instances or ())
        else:
            yield Member(declaration, 0 if repetition.by == "count" else Every.KEY, many=True)


class _KeySet(NamedTuple):
    by: str | None
    keys: frozenset[Key] | None

    @staticmethod
    def of(declaration: Declaration) -> "_KeySet":
        instances = declaration.repetition.instances
        return _KeySet(declaration.repetition.by, frozenset(instances) if instances else None)


def _refilled(ours: InstanceKeys, theirs: InstanceKeys) -> bool:
    """Whether the keys of a `for_each` stand for other values, as when two are swapped."""
    both_known = ours.by == theirs.by == "for_each" and bool(ours.instances and theirs.instances)
    return both_known and ours.instances != theirs.instances


def _comes_apart(declaration: Declaration, others: set[_KeySet], alone: bool) -> bool:
    """`alone` says that it can only be compared with the block of its own name."""
    shape = _KeySet.of(declaration)
    if shape.keys is None or shape in others:
        return False
    if others and all(other.keys is None for other in others):
        return False
    if shape.by == "for_each":
        return True
    ways = {other.by for other in others}
    if "count" in ways:
        return declaration.uses_index and not alone
    return "for_each" in ways or declaration.uses_index
