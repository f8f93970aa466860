"""The `moved` and `removed` blocks that a module already has."""

from collections.abc import Mapping
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.terraform.addresses import Address, Segment, read_address, whole, with_key
from codemods.terraform.module import Module


class DeclaredMove(NamedTuple):
    source: Address
    target: Address
    block: hcl.Block | None  # None if it is yet to be written

    @property
    def of_whole_block(self) -> bool:
        """With a key at either end, Terraform reads both ends as single instances."""
        return self.source[-1].key is None and self.target[-1].key is None


class DeclaredMoves:
    def __init__(self, module: Module) -> None:
        self.moves = [
            DeclaredMove(source, target, block)
            for block in module.blocks("moved")
            if (source := read_address(block.value("from")))
            and (target := read_address(block.value("to")))
        ]
        self.by_source = {move.source: move for move in self.moves}
        self.by_target = {move.target: move for move in self.moves}
        self._removed = {read_address(block.value("from")) for block in module.blocks("removed")}
        self._mentioned = {whole(end) for end in (*self.by_source, *self.by_target)}

    def follow(self, address: Address) -> Address:
        return follow(self.by_source, address)

    def removes(self, address: Address) -> bool:
        names = tuple(Segment(step.name) for step in address)
        return any(names[:length] in self._removed for length in range(1, len(names) + 1))

    def mentions(self, address: Address) -> bool:
        return whole(address) in self._mentioned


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
