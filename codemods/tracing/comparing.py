"""Compares a program with its base, in the stacks where a change may lose something."""

from collections.abc import Collection

from codemods.engine.findings import Note
from codemods.errors import FileError
from codemods.pulumi.adapter.revision import BaseRevision
from codemods.pulumi.base.libraries import parts_of
from codemods.pulumi.base.stack_pairs import StackPair, stack_pairs
from codemods.pulumi.base.succession import Succession, in_use
from codemods.pulumi.stacks import ANY_STACK


def pairs_for(new: BaseRevision) -> list[StackPair]:
    if new.is_gone and new.old_stacks:
        return stack_pairs(new.old_stacks, new.old_stacks, new.notes.append)
    if new.is_library:
        return [StackPair(ANY_STACK, ANY_STACK)]
    return stack_pairs(new.old_stacks or new.stacks, new.stacks, new.notes.append)


def compared(
    new: BaseRevision, pairs: list[StackPair], edited: Collection[str], harmed: Collection[str] = ()
) -> list[Succession]:
    """`edited` are the files in which a change may tell, and `harmed` the definitions."""
    try:
        found = [each for pair in pairs for each in _successions(new, pair, edited)]
        # What a library calls itself, others may call with other arguments.
        called = found[0].inventories[1].called if new.is_library and found else ()
        apart = (name for name in called if name in harmed)
        return found + [x for name in apart for x in _successions(new, pairs[0], edited, name)]
    except _BrokenBase as error:
        problem = f"{error} can't be read at the base, so its program"
        new.notes.append(Note(f"{problem} has no renames or deletions to find."))
        return []


class _BrokenBase(Exception):
    """In the file that it names."""


def _successions(
    new: BaseRevision, pair: StackPair, edited: Collection[str], only: str | None = None
) -> list[Succession]:
    old = new.at_base
    after = new.traced(pair.new, _chosen(new, edited), only, None)
    known = old.inventories if old else {}
    try:
        if (key := (pair.old.name, only)) not in known:
            known[key] = (
                old.traced(pair.old, _chosen(old, edited), only, after)
                if old
                else new.traced(pair.old, None, None, after)
            )
    except FileError as error:
        raise _BrokenBase(error.path) from error
    before = known[key]
    parts = (
        parts_of(before, after)
        if new.is_library
        else [(in_use(before, after), in_use(after, before))]
    )
    return [
        Succession((before, after), each, new.versions, new.project.shortcuts) for each in parts
    ]


def _chosen(program: BaseRevision, edited: Collection[str]) -> Collection[str]:
    return edited if program.project.shortcuts else program.sources
