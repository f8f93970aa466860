"""Decides which pairs are certain enough for a safe fix."""

from codemods.renames import wording
from codemods.renames.comparison import Comparison, within
from codemods.renames.identity import is_rotated
from codemods.renames.model import Rename, Resource
from codemods.renames.pairing import Pairing


def judge(pairing: Pairing) -> list[Rename]:
    """Certainty spreads out from what was never renamed, so two guesses can't prove each other."""
    pairs = {new: Comparison(pairing, old, new, hopeful=False) for old, new in pairing.found()}
    doubts: dict[Resource, str] = dict.fromkeys(pairs, "")
    pending = dict.fromkeys(pairs)
    while pending:
        woken: dict[Resource, None] = {}
        for new in pending:
            if new not in doubts:
                continue
            if doubt := _doubt(pairing, pairs[new], doubts):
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


def _doubt(pairing: Pairing, pair: Comparison, doubts: dict[Resource, str]) -> str | None:
    if pair.differences:
        return wording.edited(pair.differences)
    if pair.new.stateless:
        return None
    for path, target in pairing.references(pair.new):
        if target in doubts and (target.stateless or within(path, pair.identifying)):
            return wording.rests_on(pairing.partner[target], target)
    if pair.same_object:
        return None
    if is_rotated(pair.new):
        return wording.ROTATION
    if any(user not in doubts for user, _ in pair.shared_uses):
        return None
    return wording.LOOK_ALIKE
