"""The deletions that the user means. A pattern matches what it would in `verify`."""

import shlex
from collections.abc import Iterator, Sequence
from itertools import takewhile

from codemods.engine.allowance import allows, in_comments
from codemods.pulumi.instances import Instance
from codemods.pulumi.program import Program
from codemods.pulumi.tokens import token

_LISTED = 3


def is_allowed(program: Program, old: Instance, *others: Program) -> bool:
    """To allow the loss of a component is to allow that of all in it."""
    paths = [
        *(x for each in (program, *others) for x in each.paths),
        old.inventory.stack.path,
        old.origin.path,
    ]
    sources = [*map(program.project.find, filter(None, paths)), program.stacks.source]
    patterns = [*program.project.settings.allow_delete, *in_comments(filter(None, sources))]
    return allows(patterns, (name for each in (old, *old.creators) for name in _names(each)))


def how_to_allow(program: Program, olds: Sequence[Instance]) -> str:
    names = sorted({each.shown_name for each in olds})
    start, end = _shared(names), _shared([name[::-1] for name in names])[::-1]
    patterns = [f"{start}*{end}"] if names[_LISTED:] and start + end else names
    # In a comment, a comma ends a pattern, and brackets must pair.
    patterns = ["".join("?" if x in ",[]\n" else x for x in each) for each in patterns]
    flags = " ".join(f"--allow-delete {shlex.quote(each)}" for each in patterns)
    comment = f"# stackmend: allow-delete[{', '.join(patterns)}] why"
    return f"add the comment `{comment}` to {program.folder or 'the program'}, or pass `{flags}`"


def _shared(names: list[str]) -> str:
    """How they all start."""
    columns = takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))
    return "".join(letters[0] for letters in columns)


def _names(old: Instance) -> Iterator[str]:
    name, stack = old.shown_name, old.inventory.stack
    types = [token(each) or each for each in old.urn.types]
    yield from (name, old.label, f"{types[-1]}::{name}", full := f"{'$'.join(types)}::{name}")
    yield f"urn:pulumi:{stack.name or ''}::{stack.project or ''}::{full}"
