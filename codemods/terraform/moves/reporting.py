"""Turns a module's comparison with its base into findings."""

from collections.abc import Iterator
from dataclasses import replace

from codemods.engine.findings import Finding, Fix
from codemods.renames import wording
from codemods.terraform.module import finding
from codemods.terraform.moves.addresses import Address, spell, whole
from codemods.terraform.moves.changes import Changes
from codemods.terraform.moves.comparison import Comparison, Move
from codemods.terraform.moves.cure import Cure, keys_unknown


def findings_of(changes: Changes) -> Iterator[Finding]:
    comparison = Comparison(changes)
    cure = Cure(changes.new, comparison.declared)

    def at(address: Address, message: str, fix: Fix) -> Finding:
        return finding(cure.block_of(address), message, fix)._replace(address=spell(address))

    for move in comparison.moves():
        target = whole(move.target) if keys_unknown(move) else move.target
        yield at(target, _message(move), cure.fix(move))
    for unpaired in comparison.unpaired:
        key = unpaired.candidates[0].key
        place = comparison.after.addresses[key]
        reason = wording.unpaired_reason(unpaired, "a moved block")
        address = whole(place) if comparison.after.members[key].many else place
        yield at(address, wording.unpaired_message(unpaired), Fix.declined(reason))


def _message(move: Move) -> str:
    rename = move.rename
    if not keys_unknown(move):
        old, new = spell(move.source), spell(move.target)
        labelled = replace(rename, old=replace(rename.old, label=old))
        return wording.rename_message(replace(labelled, new=replace(rename.new, label=new)))
    if whole(move.source) != whole(move.target):
        return wording.rename_message(rename)
    was, now = (m.declaration.repetition.by or "a single instance" for m in (move.old, move.new))
    return f"{spell(whole(move.source))} went from {was} to {now}: {wording.loss(rename.old)}"
