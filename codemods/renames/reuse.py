"""Finds resources that changed places with a name that is in both versions of the code."""

from collections.abc import Iterator

from codemods.renames.comparison import ALIKE, Comparison
from codemods.renames.exact import by_arguments, by_identity
from codemods.renames.model import Problem, Resource, Unpaired
from codemods.renames.pairing import Pairing


def reused_names(pairing: Pairing) -> Iterator[Unpaired]:
    edits: dict[Resource, Comparison] = {}
    for old, new in pairing.kept:
        if not old.stateless and old.arguments != new.arguments:
            edit = Comparison(pairing, old, new, hopeful=True)
            if edit.differences and not edit.same_object:
                edits[old] = edits[new] = edit
    if not edits:
        return
    loose = [*pairing.unpaired(pairing.before), *pairing.unpaired(pairing.after)]
    pool = [resource for resource in (*edits, *loose) if not resource.stateless]
    signatures = {r: by_identity(pairing, r) or by_arguments(pairing, r) for r in pool}
    news = {signatures[new]: new for new in reversed(pool) if not pairing.is_old(new)}
    went = {
        old: news[signatures[old]]
        for old in pool
        if pairing.is_old(old) and signatures[old] in news
    }
    for old, new in went.items():
        if old in edits and new in edits and went.get(edits[new].old) is edits[old].new:
            yield Unpaired(old, [new], Problem.SWAP)
        elif involved := [edits[resource] for resource in (old, new) if resource in edits]:
            move = Comparison(pairing, old, new, hopeful=False)
            if move.same_object or (move.plausible and _displaced(move, involved)):
                problem = Problem.NAME_IN_USE if old in edits else Problem.NAME_TAKEN
                yield Unpaired(old, [new], problem)


def _displaced(move: Comparison, edits: list[Comparison]) -> bool:
    """Without a physical name, this may just be a copy made before the original was edited."""
    unrecognisable = all(edit.other_object or edit.argument_likeness < ALIKE for edit in edits)
    return bool(move.shared_uses) or (bool(move.old.arguments) and unrecognisable)
