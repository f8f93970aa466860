"""Chooses the local child modules to look into: those that something may have entered or left."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator

import hcl_rewrite as hcl
from codemods.terraform.module import Module, address
from codemods.terraform.moves.lineage import kind_of, managed_blocks

_MAX_DEPTH = 4

Path = tuple[str, ...]  # the names of the calls that lead to a block, then its own


def calls_to_open(old: Module, new: Module) -> set[Path]:
    was, now = _top(old), _top(new)
    edited = {posixpath.dirname(path) for path in new.project.changed}
    before, after = _inventory(old, was, now, edited), _inventory(new, now, was, edited)
    gone, came = before - after, after - before
    return _crossing(gone, came) | _crossing(came, gone)


def contents(module: Module, call: hcl.Block, depth: int = 1) -> Iterator[tuple[Path, str]]:
    """The path and kind of each block in a local call, at any depth."""
    child = module.child(call) if depth <= _MAX_DEPTH else None
    for block in managed_blocks(child) if child else ():
        assert child is not None
        yield (address(call), address(block)), kind_of(child, block)
        if block.type == "module":
            for path, kind in contents(child, block, depth + 1):
                yield (address(call), *path), kind


def _top(module: Module) -> dict[tuple[str, str], hcl.Block]:
    return {(address(block), kind_of(module, block)): block for block in managed_blocks(module)}


def _inventory(
    module: Module,
    ours: dict[tuple[str, str], hcl.Block],
    theirs: dict[tuple[str, str], hcl.Block],
    edited: set[str],
) -> set[tuple[Path, str]]:
    # A call that may just have been renamed takes its contents along.
    renamable = {kind for name, kind in theirs if (name, kind) not in ours}
    found: set[tuple[Path, str]] = {((name,), kind) for name, kind in ours}
    for (name, kind), block in ours.items():
        if block.type == "module":
            kept = (name, kind) in theirs
            if kind.removeprefix("./") in edited if kept else kind not in renamable:
                found.update(contents(module, block))
    return found


def _crossing(ours: set[tuple[Path, str]], theirs: set[tuple[Path, str]]) -> set[Path]:
    """The calls around each of our blocks whose kind they have only in other places.

    Where they have one in the same call, it is a rename inside that child.
    """
    places = defaultdict(set)
    for path, kind in theirs:
        places[kind].add(path[0] if len(path) > 1 else "")
    return {
        path[:length]
        for path, kind in ours
        if places[kind] and path[0] not in places[kind]
        for length in range(1, len(path))
    }
