"""Compares a program with its base, in the stacks where a change may lose something."""

from collections.abc import Collection

from codemods.engine.findings import Note
from codemods.engine.project import Project
from codemods.errors import FileError
from codemods.pulumi.base.libraries import parts_of
from codemods.pulumi.base.stack_pairs import StackPair, stack_pairs
from codemods.pulumi.base.succession import Succession, in_use
from codemods.pulumi.stacks import ANY_STACK, Stack, Stacks
from codemods.python.inventory import PythonInventory
from codemods.python.reading.located import Located
from codemods.python.revision import Revision
from codemods.python.screening.changes import Definition
from codemods.python.sdk.normal_form import NormalForms
from codemods.python.tracing.tracer import Tracer
from codemods.python.walking import Entries, entries_of
from codemods.renames.model import Form


def pairs_for(new: Revision) -> list[StackPair]:
    if new.is_gone and new.old_stacks:
        return stack_pairs(new.old_stacks, new.old_stacks, new.notes.append)
    if new.is_library:
        return [StackPair(ANY_STACK, ANY_STACK)]
    return stack_pairs(new.old_stacks or new.stacks, new.stacks, new.notes.append)


def compared(
    new: Revision, pairs: list[StackPair], edited: Collection[str], harmed: Collection[str] = ()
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
    new: Revision, pair: StackPair, edited: Collection[str], only: str | None = None
) -> list[Succession]:
    old = new.at_base
    after = PythonInventory(new.files, pair.new, _entries(new, edited, only))
    known = old.inventories if old else {}
    try:
        if (key := (pair.old.name, only)) not in known:
            entries = _entries(old, edited, only) if old else Entries()
            known[key] = PythonInventory((old or new).files, pair.old, entries, after)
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


def gives_the_same(project: Project, function: Definition, stacks: Stacks) -> bool:
    """Whether a shared function that takes nothing gives each stack what it gave."""
    assert project.base
    base = project.base

    def is_same(stack: Stack) -> bool:
        return _result(base, function, stack) == _result(project, function, stack)

    try:
        # Most read no config, which spares reading each stack's file.
        names = stacks.files or [None]
        return all(is_same(Stack(x, stacks.name)) or is_same(stacks.stack(x)) for x in names)
    except FileError:
        return False


def _result(project: Project, function: Definition, stack: Stack) -> Form:
    path, name = function
    file = project.memo(_shared_code).files.get(path)
    call, _ = file.grafted(f"{name}()", Located(file, file.module).own(name)[0].node)
    tracer = Tracer(stack)
    return NormalForms(tracer, lambda parameter: "").of(
        tracer.module(file).trace(Located(file, call))
    )


def _shared_code(project: Project) -> Revision:
    return Revision(project.unpatched(), "")


def _entries(program: Revision, edited: Collection[str], only: str | None) -> Entries:
    chosen = edited if program.project.shortcuts else program.sources
    return entries_of(program, chosen)._replace(only=only)
