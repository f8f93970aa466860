"""The `moved` and `removed` blocks that a module already has."""

from collections.abc import Container, Iterable, Iterator, Mapping
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.terraform.addresses import Address, is_inside, keyless, read_address, whole, with_key
from codemods.terraform.files import terraform_twin
from codemods.terraform.lifecycle import flag_of
from codemods.terraform.module import Module


class DeclaredMove(NamedTuple):
    source: Address
    target: Address
    block: hcl.Block | None  # None if it is yet to be written

    @property
    def of_whole_block(self) -> bool:
        """With a key at either end, Terraform reads both ends as single instances."""
        return self.source[-1].key is None and self.target[-1].key is None

    def crosses(self, source: Address, target: Address) -> bool:
        """From one call to another. Terraform takes that and a move of the call for a cycle."""
        return is_inside(self.source, source) and is_inside(self.target, target)


class DeclaredMoves:
    def __init__(
        self,
        module: Module,
        left_out: Container[hcl.Block | None] = (),
        others: Iterable[DeclaredMove] = (),
    ) -> None:
        self.moves = [
            DeclaredMove(source, target, block)
            for block in module.blocks("moved")
            if block not in left_out
            and (source := read_address(block.value("from")))
            and (target := read_address(block.value("to")))
        ]
        self.moves += others
        self.by_source = {move.source: move for move in self.moves}
        self.by_target = {move.target: move for move in self.moves}
        self._removed = {read_address(x.value("from")): x for x in module.blocks("removed")}
        self._mentioned = {whole(end) for end in (*self.by_source, *self.by_target)}

    def follow(self, address: Address) -> Address:
        return follow(self.by_source, address)

    def removes(self, address: Address) -> bool:
        return any(self.removals(address))

    def forgets(self, address: Address) -> bool:
        """Unless told, Terraform destroys what is removed, and OpenTofu keeps it."""
        flags = (
            (flag_of(block, "destroy"), block.document.path) for block in self.removals(address)
        )
        return any(terraform_twin(path) if flag is None else not flag for flag, path in flags)

    def removals(self, address: Address) -> Iterator[hcl.Block]:
        heads = (keyless(address[:length]) for length in range(1, len(address) + 1))
        return (self._removed[head] for head in heads if head in self._removed)

    def keyed_source(self, address: Address) -> Address | None:
        """An instance of its block, or of a call around it, that is moved by its key."""
        names = keyless(self.follow(address)), keyless(address)
        sources = (x.source for x in self.moves if x.source != keyless(x.source))
        return next((x for x in sources if any(keyless(x) == y[: len(x)] for y in names)), None)

    def mentions(self, address: Address) -> bool:
        return whole(address) in self._mentioned


def declared(module: Module) -> DeclaredMoves:
    return module.memo(DeclaredMoves)


def follow(by_source: Mapping[Address, DeclaredMove], address: Address) -> Address:
    """Where a chain of moves takes what was at `address`."""
    seen = set()
    while address not in seen:
        seen.add(address)
        address = _next(by_source, address)
    return address


def _next(by_source: Mapping[Address, DeclaredMove], address: Address) -> Address:
    for length in range(len(address), 0, -1):
        head, rest = address[:length], address[length:]
        if move := by_source.get(head):
            return move.target + rest
        if (move := by_source.get(whole(head))) and move.of_whole_block:
            return with_key(move.target, head[-1].key) + rest
    return address
