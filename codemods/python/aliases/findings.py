"""Compares a program with its base, and reports each call whose resources would be deleted."""

from collections.abc import Iterator
from dataclasses import replace

from codemods.engine.findings import Finding, Fix, Note
from codemods.errors import FileError
from codemods.python.aliases.changes import Changes
from codemods.python.aliases.comparison import Comparison, Move
from codemods.python.aliases.cure import Cure
from codemods.python.aliases.instances import Instance, Site
from codemods.python.aliases.inventory import Inventory
from codemods.python.folders import Folders
from codemods.python.program import Program
from codemods.renames import wording


def missing_aliases(program: Program, old: Program, names: set[str]) -> Iterator[Finding | Note]:
    folders, changes = program.project.memo(Folders), program.project.memo(Changes)
    after = Inventory(program.parsed(changes.entry_points(program, names)))
    try:
        before = Inventory(old.parsed(changes.entry_points(old, names)), newer=after)
    except FileError as error:
        yield Note(
            f"{error.path} can't be read at the base, so its program has no renames to find."
        )
        return
    comparison = Comparison(before, after, folders.is_program(program.folder))
    cure = Cure(program, comparison)
    by_call: dict[object, list[Move]] = {}
    for move in comparison.moves.values():
        by_call.setdefault(cure.site_for(move).resource.call, []).append(move)
    for moves in by_call.values():
        fix, is_general = cure.fix(moves)
        site = cure.site_for(moves[0])
        path = site.resource.file.path
        unit = folders.unit_of(path)
        # A change within a shared package is reported there, once, if that is being checked.
        if not (is_general and unit != program.folder and path in folders.asked_for[unit]):
            yield _finding(program, site, moves[0].new, _message(moves), fix)
    for unpaired in comparison.unpaired:
        new = comparison.after[unpaired.candidates[0].key]
        fix = Fix.declined(wording.unpaired_reason(unpaired, "an alias"))
        yield _finding(program, new.sites[0], new, wording.unpaired_message(unpaired), fix)


def _finding(program: Program, site: Site, instance: Instance, message: str, fix: Fix) -> Finding:
    """At the site, or for one in a shared package, at the program's own call that leads there."""
    finding = site.resource.finding(message, fix)._replace(address=instance.label)
    calls = (run.call.value for run in site.frame.stack() if run.call)
    own = next((call for call in calls if call.file.path in program.sources), None)
    if own is None or finding.path in program.sources:
        return finding
    line, column = own.file.line(own.node), own.file.column(own.node)
    return finding._replace(path=own.file.path, line=line, column=column, anchors=(), end_line=0)


def _message(moves: list[Move]) -> str:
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
