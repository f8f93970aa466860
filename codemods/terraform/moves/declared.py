"""The `moved` and `removed` blocks that a module already has."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.terraform.files import is_json
from codemods.terraform.module import Module
from codemods.terraform.moves.addresses import Address, Step, read_address, whole, with_key
from codemods.terraform.side_files import json_values, read_json


class DeclaredMove(NamedTuple):
    source: Address
    target: Address
    block: hcl.Block | None  # None if it is in a JSON file, or yet to be written

    @property
    def of_whole_block(self) -> bool:
        """With a key at either end, Terraform reads both ends as single instances."""
        return self.source[-1].key is None and self.target[-1].key is None


class Declared:
    def __init__(self, module: Module) -> None:
        self.moves = [
            DeclaredMove(source, target, block)
            for source, target, block in _statements(module, "moved")
            if source and target
        ]
        self.by_source = {move.source: move for move in self.moves}
        self.by_target = {move.target: move for move in self.moves}
        self._removed = {source for source, _, _ in _statements(module, "removed") if source}
        self._mentioned = {whole(end) for end in (*self.by_source, *self.by_target)}

    def follow(self, address: Address) -> Address:
        return follow(self.by_source, address)

    def removes(self, address: Address) -> bool:
        names = tuple(Step(step.name) for step in address)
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


def _statements(
    module: Module, kind: str
) -> Iterator[tuple[Address | None, Address | None, hcl.Block | None]]:
    for block in module.blocks(kind):
        yield read_address(block.value("from")), read_address(block.value("to")), block
    for source in module.sources:
        for body in json_values(read_json(source), kind) if is_json(source.path) else ():
            if isinstance(body, dict):
                yield _in_json(body.get("from")), _in_json(body.get("to")), None


def _in_json(text: object) -> Address | None:
    with suppress(hcl.ParseError):
        return read_address(hcl.parse(f"address = {text}\n").value("address"))
    return None
