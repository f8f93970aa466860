"""Decides whether a module has to be compared with its base in full, and does so."""

from collections.abc import Iterator

from codemods.engine.findings import Finding, Note
from codemods.terraform.module import Module
from codemods.terraform.moves.changes import Changes
from codemods.terraform.moves.lineage import earlier_self


def missing_moves(module: Module) -> Iterator[Finding | Note]:
    old = earlier_self(module)
    if old is None:
        return
    if errors := module.errors(needed=True):
        raise errors[0]
    if errors := old.errors(needed=True):
        yield Note(f"Renames were not checked where the base doesn't parse: {errors[0]}")
    elif (changes := Changes(old, module)).may_move_something():
        from codemods.terraform.moves.reporting import findings_of

        yield from findings_of(changes)
