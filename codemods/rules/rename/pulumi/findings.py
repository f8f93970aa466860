"""Reports each call whose resources would be deleted for want of an alias."""

from collections.abc import Iterator
from dataclasses import replace

from codemods.engine.findings import Finding, Fix
from codemods.pulumi.base.succession import Succession, UrnChange
from codemods.pulumi.instances import Instance, Inventory
from codemods.pulumi.program import Program
from codemods.pulumi.resources import Resource
from codemods.renames import wording
from codemods.rules.rename.pulumi.cure import AliasWriter


def missing_aliases(program: Program, before: Inventory, after: Inventory) -> Iterator[Finding]:
    succession = Succession(before, after, program.is_library)
    writer = AliasWriter(program, succession)
    by_call: dict[object, list[UrnChange]] = {}
    for move in succession.moves.values():
        by_call.setdefault(writer.site_for(move).call.position, []).append(move)
    for moves in by_call.values():
        fix, is_general = writer.fix(moves)
        site = writer.site_for(moves[0])
        if not (is_general and program.is_checked_elsewhere(site.call.path)):
            yield _finding(program, site, moves[0].new, _message(moves), fix)
    for unpaired in succession.unpaired:
        new = succession.after[unpaired.candidates[0].key]
        fix = Fix.declined(wording.unpaired_reason(unpaired, "an alias"))
        yield _finding(program, new.sites[0], new, wording.unpaired_message(unpaired), fix)


def _finding(program: Program, site: Resource, new: Instance, message: str, fix: Fix) -> Finding:
    """At the site, or for one in a shared package, at the program's own call that leads there."""
    finding = site.finding(message, fix)._replace(address=new.label)
    own = next((call for call in site.callers if call.path in program.paths), None)
    if own is None or finding.path in program.paths:
        return finding
    return Finding(own.path, own.line, own.column, new.label, message, fix)


def _message(moves: list[UrnChange]) -> str:
    old, new, rename = moves[0].old, moves[0].new, moves[0].rename
    was, now = old.label, new.label
    if old.type != new.type:
        was, now = f"{was} of type {old.type}", f"{now} of type {new.type}"
    if old.above != new.above and _home(old) != _home(new):
        was, now = f"{was} {_home(old)}", f"{now} {_home(new)}"
    labelled = replace(
        rename, old=replace(rename.old, label=was), new=replace(rename.new, label=now)
    )
    message = wording.rename_message(labelled, "renamed" if old.name != new.name else "changed")
    if len(moves) > 1:
        message += f". So it is with {wording.listed([move.old.label for move in moves[1:]])}"
    if children := [child.new.label for move in moves for child in move.uncovered]:
        message += f". Its alias does not cover {', '.join(dict.fromkeys(children))}"
    return message


def _home(instance: Instance) -> str:
    if instance.parent:
        return f"in {instance.parent.label}"
    return "under another parent" if instance.above else "at the top level"
