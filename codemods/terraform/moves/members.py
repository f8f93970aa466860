"""Cuts each version of a module into the things that can move: whole blocks, or instances."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.terraform.module import address
from codemods.terraform.moves.addresses import Address, Every, Key, Step, with_key
from codemods.terraform.moves.lineage import kind_of, managed_blocks
from codemods.terraform.moves.repetition import Repetition
from codemods.terraform.moves.scope import Scope


class Declaration(NamedTuple):
    """A resource or a call, in the module or in a child that is looked into."""

    address: Address
    kind: str
    block: hcl.Block
    scope: Scope
    repetition: Repetition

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


def scopes_in(scope: Scope) -> Iterator[Scope]:
    yield scope
    for call in scope.module.blocks("module"):
        for child in scope.children(call).values() if call.labels else ():
            yield from scopes_in(child)


def declarations(top: Scope) -> list[Declaration]:
    return [
        Declaration(
            (*scope.prefix, Step(address(block))),
            kind_of(scope.module, block),
            block,
            scope,
            scope.repetition(block),
        )
        for scope in scopes_in(top)
        for block in managed_blocks(scope.module)
        if not scope.switched_off(block)
    ]


def members(ours: list[Declaration], theirs: list[Declaration]) -> Iterator[Member]:
    """A block stays whole where the other version has one that it could be, key for key."""
    our_addresses = {declaration.address for declaration in ours}
    namesakes = {declaration.address: _Shape.of(declaration) for declaration in theirs}
    loose: dict[str, set[_Shape]] = defaultdict(set)
    for declaration in theirs:
        if declaration.address not in our_addresses:
            loose[declaration.kind].add(namesakes[declaration.address])
    for declaration in ours:
        repetition = declaration.repetition
        namesake = namesakes.get(declaration.address)
        others = {namesake} if namesake else loose[declaration.kind]
        if repetition.single or _comes_apart(declaration, others):
            yield from (Member(declaration, key) for key in repetition.instances or ())
        else:
            yield Member(declaration, 0 if repetition.by == "count" else Every.KEY, many=True)


class _Shape(NamedTuple):
    by: str | None
    keys: frozenset[Key] | None

    @staticmethod
    def of(declaration: Declaration) -> "_Shape":
        instances = declaration.repetition.instances
        return _Shape(declaration.repetition.by, frozenset(instances) if instances else None)


def _comes_apart(declaration: Declaration, others: set[_Shape]) -> bool:
    shape = _Shape.of(declaration)
    if shape.keys is None or shape in others:
        return False
    if others and all(other.keys is None for other in others):
        return False
    if shape.by == "for_each":
        return True
    ways = {other.by for other in others}
    return "count" not in ways and ("for_each" in ways or declaration.uses_index)
