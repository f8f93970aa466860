"""The deletions that the user means. A pattern matches what it would in `verify`."""

import shlex
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import reduce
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
    patterns = [*_wildcards(names, olds)][:1] or names
    # In a comment, a comma ends a pattern, and brackets must pair.
    patterns = ["".join("?" if x in ",[]\n" else x for x in each) for each in patterns]
    flags = " ".join(f"--allow-delete {shlex.quote(each)}" for each in patterns)
    comment = program.dialect.directive(f"allow-delete[{', '.join(patterns)}] why")
    return f"add the comment `{comment}` to {program.folder or 'the program'}, or pass `{flags}`"


def _wildcards(names: list[str], olds: Sequence[Instance]) -> Iterator[str]:
    """Those that stand for too many names to list, and for no other resource."""
    if not names[_LISTED:]:
        return
    start, end = _shared(names), _shared([name[::-1] for name in names])[::-1]
    middle = reduce(_longest_shared, (x.removeprefix(start).removesuffix(end) for x in names))
    every = (x for each in dict.fromkeys(old.inventory for old in olds) for x in each.instances)
    others = [x for x in every if {x, *x.creators}.isdisjoint(olds)]
    for pattern in (f"{start}*{end}", f"{start}*{middle}*{end}"):
        covers_all = pattern.strip("*") and all(allows([pattern], [name]) for name in names)
        if covers_all and not allows([pattern], (name for x in others for name in _names(x))):
            yield pattern


def _longest_shared(one: str, other: str) -> str:
    found = SequenceMatcher(None, one, other).find_longest_match()
    return one[found.a : found.a + found.size]


def _shared(names: list[str]) -> str:
    """How they all start."""
    columns = takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))
    return "".join(letters[0] for letters in columns)


def _names(old: Instance) -> Iterator[str]:
    name, stack = old.shown_name, old.inventory.stack
    types = [token(each) or each for each in old.urn.types]
    yield from (name, old.label, f"{types[-1]}::{name}", full := f"{'$'.join(types)}::{name}")
    yield f"urn:pulumi:{stack.name or ''}::{stack.project or ''}::{full}"
