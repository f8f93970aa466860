"""Chooses the local child modules to look into: those that something may have entered or left."""

import posixpath
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.gathering import grouped
from codemods.terraform.changes.edited import Edited
from codemods.terraform.changes.predecessors import (
    CallPath,
    contents,
    kind_of,
    managed_blocks,
    manages_nothing,
)
from codemods.terraform.module import Module, address

Blocks = dict[tuple[str, str], hcl.Block]  # by name and kind


class OpenedCalls(NamedTuple):
    calls: set[CallPath]
    # The calls in which any move is the caller's doing: the child's code didn't change.
    steered: set[CallPath]


class _Found(NamedTuple):
    path: CallPath
    kind: str
    # The kind of the call that it is in, if any. A call that is renamed takes its contents along.
    place: str


def calls_to_open(changes: Edited) -> OpenedCalls:
    old, new = changes.old, changes.new
    was, now = _top(old), _top(new)
    edited = {posixpath.dirname(path) for path in new.project.changed}
    before, after = _inventory(old, was, now, edited), _inventory(new, now, was, edited)
    either_way = set(_rekeyed(changes))
    gone, came = before - after | either_way, after - before | either_way
    calls = _crossing(gone, came)
    # An input or a key may switch on, inside a call, what left the module; or the other way round.
    loose = {found.kind for found in gone | came if not found.place}
    for call in changes.edited_calls if loose else ():
        calls |= _around(path for path, kind in contents(new, call) if kind in loose)
    # What the author takes from one call to another piece by piece may leave pieces behind.
    pieces = (x[:2] for x in changes.new_moves if len(x.target) > 1 and len(x.source) > 1)
    ends = (end for pair in pieces if pair[0][:-1] != pair[1][:-1] for end in pair)
    calls |= _around(tuple(step.name for step in end) for end in ends)
    steered = changes.steered
    return OpenedCalls(
        calls | {path[:n] for path in steered for n in range(1, len(path) + 1)}, steered
    )


def kinds_in(module: Module, call: hcl.Block) -> frozenset[str] | None:
    """The kinds of block in a call, if they can be told. Empty if it manages nothing."""
    if module.child(call) is None:
        return frozenset() if manages_nothing(kind_of(module, call)) else None
    kinds = frozenset(kind for _, kind in contents(module, call))
    hollow = all(kind.startswith("./") or manages_nothing(kind) for kind in kinds)
    return frozenset() if hollow else kinds


def _top(module: Module) -> Blocks:
    return {(address(block), kind_of(module, block)): block for block in managed_blocks(module)}


def _inventory(module: Module, ours: Blocks, theirs: Blocks, edited: set[str]) -> set[_Found]:
    found = {_Found((name,), kind, "") for name, kind in ours}
    for (name, kind), block in ours.items():
        kept = (name, kind) in theirs
        if block.type == "module" and (not kept or kind.removeprefix("./") in edited):
            found.update(_Found(*inner, place=kind) for inner in contents(module, block))
    return found


def _rekeyed(changes: Edited) -> Iterator[_Found]:
    """What stays where it is, but may have lost or gained instances."""
    module = changes.new
    for block in managed_blocks(module):
        kind = kind_of(module, block)
        if (block.type, *block.labels) in changes.rekeyed:
            yield _Found((address(block),), kind, "")
            if block.type == "module":
                yield from (_Found(*inner, place=kind) for inner in contents(module, block))
        elif child := changes.children.get(kind.removeprefix("./")):
            for name in child.rekeyed:
                if name[0] == "resource":
                    yield _Found((address(block), ".".join(name[1:])), name[1], kind)


def _crossing(gone: set[_Found], came: set[_Found]) -> set[CallPath]:
    """The calls around each kind of block that left one place while it came to another."""
    places = grouped({(found.kind, found.place) for found in (*gone, *came)})
    kinds = {found.kind for found in gone} & {found.kind for found in came}
    return _around(f.path for f in (*gone, *came) if f.kind in kinds and len(places[f.kind]) > 1)


def _around(paths: Iterable[CallPath]) -> set[CallPath]:
    return {path[:length] for path in paths for length in range(1, len(path))}
