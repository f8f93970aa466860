"""A program against its base, once for each stack."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from codemods.engine.findings import Note
from codemods.errors import FileError
from codemods.pulumi.stacks import ANY_STACK, Stack, Stacks, is_secret
from codemods.renames.wording import listed


class StackPair(NamedTuple):
    old: Stack
    new: Stack

    @property
    def differs(self) -> bool:
        """In more than its secrets, which no name can be read from."""
        was, now = ({k: v for k, v in x.config.items() if not is_secret(v)} for x in self)
        return (was, self.old.is_complete) != (now, self.new.is_complete)


def stack_pairs(old: Stacks, new: Stacks, note: Callable[[Note], None]) -> list[StackPair]:
    """A stack that only one version has is not deployed yet, or not deployed again."""
    try:
        names: list[str | None] = [name for name in new.files if name in old.files]
        if (left := old.files.keys() - names) and (came := new.files.keys() - names):
            gone, added = (
                listed(sorted(x.files[n] for n in s)) for x, s in ((old, left), (new, came))
            )
            advice = "If a stack was renamed, so is each resource that is named after it"
            note(Note(f"{gone} gave way to {added}, so they were not compared. {advice}."))
        return list(_readable(old, new, names or [None], note))
    except FileError as error:
        note(Note(f"{error}. So the program was compared without its stacks' config."))
        return [StackPair(ANY_STACK, ANY_STACK)]


def _readable(
    old: Stacks, new: Stacks, names: Iterable[str | None], note: Callable[[Note], None]
) -> Iterator[StackPair]:
    for name in names:
        try:
            yield StackPair(old.stack(name), new.stack(name))
        except FileError as error:
            note(Note(f"{error}. So the stack {name} was compared without its config."))
            yield StackPair(Stack(name, old.name), Stack(name, new.name))
