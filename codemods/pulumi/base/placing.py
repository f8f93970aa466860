"""Where a finding about a change goes, and what it says of stacks."""

from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from codemods.engine.findings import Finding, Fix
from codemods.pulumi.base.succession import Succession
from codemods.pulumi.expressions import Edited, Expression
from codemods.pulumi.instances import Instance
from codemods.pulumi.program import Program
from codemods.pulumi.resources import Resource
from codemods.renames.wording import listed


class Vanishing(NamedTuple):
    """Why the code no longer makes an old resource."""

    call: Expression | None  # the last on the way to it that the program itself still has
    missing: Expression | None  # the old call that is gone
    edit: Edited | None  # what switched it off
    test: Expression | None = None  # a new one that may have
    is_unimported: bool = False


def at_call(
    program: Program, site: Resource, message: str, fix: Fix, argument: Expression | None = None
) -> Finding:
    """At the site, or for one in a shared package, at the program's own call that leads there."""
    finding = site.finding(message, fix, argument)
    own = next((call for call in site.callers if call.path in program.paths), None)
    if own is None or finding.path in program.paths:
        return finding
    return Finding(own.path, own.line, own.column, finding.address, message, fix)


def vanishing(program: Program, succession: Succession, old: Instance) -> Vanishing:
    found = Vanishing(None, None, None)
    # The engine's own call of an entry's function has no code.
    callers = [each for each in (old.call.callers if old.call else ()) if each.code]
    for call in reversed([old.origin, *callers]):
        if (still := succession.inventories[1].switch(call)) is None:
            return (
                found
                if found.edit
                else found._replace(
                    missing=call,
                    is_unimported=call.path not in program.project.changed and not found.call,
                )
            )
        own = still[0] if still[0].path in program.paths else found.call
        found = Vanishing(own, None, found.edit or still[1])
    return found


def where_it_was(program: Program, cause: Vanishing, message: str, fix: Fix) -> Finding:
    call, missing = cause.call, cause.missing
    now = program.project.find(missing.path) if missing and missing.path in program.paths else None
    if missing and now and program.project.base:
        was = program.project.base.source(missing.path).text.split("\n")
        steps = SequenceMatcher(None, was, now.text.split("\n"), autojunk=False).get_opcodes()
        line = next(start for _, _, end, start, _ in steps if end >= missing.line) + 1
        last = now.text.rstrip("\n").count("\n") + 1
        return Finding(now.path, min(line, last), 1, "", message, fix, is_gone=True)
    if call:
        return Finding(call.path, call.line, call.column, "", message, fix)
    entries = program.dialect.entries
    mains = sorted((x for x in program.paths if x.endswith(entries)), key=lambda x: x.count("/"))
    first = next(iter([*mains, *program.paths]), None)
    path = first or (program.stacks.source.path if program.stacks.source else "")
    return Finding(path, 1, 1, "", message, fix, is_gone=True)


def causes(program: Program, successions: Iterable[Succession]) -> tuple[str, ...]:
    """The changed files that were read. To check one of them is to be told of the finding."""
    inventories = [each for succession in successions for each in succession.inventories]
    paths = {x for each in inventories for x in (*each.paths, each.stack.path)}
    paths |= {program.stacks.source.path} if program.stacks.source else set()
    return tuple(sorted(paths & program.project.changed))


def in_stacks(successions: Sequence[Succession]) -> str:
    """With a space before it, unless it is empty."""
    names = list(dict.fromkeys(x for each in successions if (x := each.inventories[1].stack.name)))
    return f" in the stack{'s' * bool(names[1:])} {listed(names)}" if names else ""
