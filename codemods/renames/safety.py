"""Decides which pairs are certain enough for a safe fix."""

from codemods.gathering import grouped
from codemods.renames.identity import is_plainly_renamed, is_rotated
from codemods.renames.model import Rename, Snapshot
from codemods.renames.pairing import Pairing
from codemods.renames.resemblance import Resemblance, within
from codemods.renames.signatures import by_arguments
from codemods.renames.wording import LOOK_ALIKE, ROTATION, edited, rests_on, rests_on_edited


def judge(pairing: Pairing, trusts_twins: bool) -> list[Rename]:
    """Certainty spreads out from what was never renamed, so two guesses can't prove each other."""
    pairs = {new: Resemblance(pairing, old, new, hopeful=False) for old, new in pairing.found()}
    doubts: dict[Snapshot, str] = dict.fromkeys(pairs, "")
    twins = _lone_twins(pairing) if trusts_twins else set()
    pending = dict.fromkeys(pairs)
    while pending:
        woken: dict[Snapshot, None] = {}
        for new in pending:
            if new not in doubts:
                continue
            if doubt := _doubt(pairing, pairs[new], doubts, new in twins):
                doubts[new] = doubt
            else:
                del doubts[new]
                woken.update(dict.fromkeys(pairing.neighbours(new)))
        pending = woken
    return [
        Rename(pair.old, new, pair.differences, doubts.get(new))
        for new, pair in pairs.items()
        if not new.stateless
    ]


def _lone_twins(pairing: Pairing) -> set[Snapshot]:
    """The new resources that share their arguments with one that is gone, and with no other."""
    loose = (x for side in (pairing.before, pairing.after) for x in side.values())
    groups = grouped((by_arguments(pairing, x), x) for x in loose if x not in pairing.given)
    return {group[1] for group in groups.values() if group[1:] == [pairing.partner.get(group[0])]}


def _doubt(
    pairing: Pairing, pair: Resemblance, doubts: dict[Snapshot, str], is_twin: bool
) -> str | None:
    if pair.differences:
        return edited(pair.differences)
    vouched_for = any(user not in doubts for user, _ in pair.shared_uses)
    if pair.new.stateless:
        guessed = any(target in doubts for _, target in pairing.references(pair.new))
        return LOOK_ALIKE if guessed and not vouched_for else None
    for path, target in pairing.references(pair.new):
        identifying = within(path, pair.identifying)
        if target in doubts and (target.stateless or identifying):
            return rests_on(pairing.partner[target], target)
        if identifying and _now_another(pairing, target):
            return rests_on_edited(target)
    if pair.same_object:
        return None
    if is_rotated(pair.new) and not (is_twin and is_plainly_renamed(pair.old, pair.new)):
        return ROTATION
    return None if vouched_for or is_twin else LOOK_ALIKE


def _now_another(pairing: Pairing, new: Snapshot) -> bool:
    """Whether something that kept its name may have come to mean another object."""
    if new not in pairing.given:
        return False
    edit = Resemblance(pairing, pairing.partner[new], new, hopeful=False)
    return edit.other_object or (new.stateless and bool(edit.differences) and not edit.same_object)
