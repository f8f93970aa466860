"""The steps of matching, from the surest evidence to the weakest."""

from collections.abc import Iterable, Iterator, Mapping

from codemods.renames.model import Matches, Problem, Snapshot, Unpaired
from codemods.renames.pairing import Pairing
from codemods.renames.ranking import Ranking, crowded_kinds
from codemods.renames.resemblance import ALIKE, Resemblance
from codemods.renames.safety import judge
from codemods.renames.signatures import SignatureMatcher, by_arguments, by_identity

_ROUNDS = 4  # of pairing by likeness; each may settle references that decide the next


def match(
    before: Iterable[Snapshot],
    after: Iterable[Snapshot],
    known: Mapping[str, str] | None = None,
    trusts_twins: bool = False,
) -> Matches:
    """Compare two versions of one module or project, unchanged resources included.

    `known` gives the new key of each old key whose move the code already declares. With
    `trusts_twins`, the same arguments are evidence enough where no other resource has them.
    """
    pairing = Pairing(before, after, known or {})
    signatures = SignatureMatcher(pairing)
    signatures.settle()
    unpaired = list(_names_in_use(pairing))
    spoken_for = {resource for u in unpaired for resource in (u.old, *u.candidates)}
    for _ in range(_ROUNDS):
        alike = {resource for olds, news in signatures.ambiguous() for resource in (*olds, *news)}
        pairs = _ranking(pairing, spoken_for | alike, hopeful=True).clear_pairs()
        if not pairs:
            break
        signatures.join(pairs)
        signatures.settle()
    ambiguous = list(signatures.ambiguous())
    _part_the_implausible(pairing)
    for olds, news in ambiguous:
        if Resemblance(pairing, olds[0], news[0], hopeful=False).plausible:
            unpaired += [Unpaired(old, news, Problem.TIE) for old in olds if old not in spoken_for]
            spoken_for.update(olds, news)
    for old, news in _ranking(pairing, spoken_for, hopeful=False).ambiguous():
        unpaired.append(Unpaired(old, news, Problem.TIE))
        spoken_for.update([old], news)
    unpaired += _absorbed(pairing, spoken_for)
    left = [x for x in pairing.unpaired(pairing.before) if x not in spoken_for and not x.stateless]
    crowded = crowded_kinds(left, pairing.unpaired(pairing.after))
    return Matches(
        judge(pairing, trusts_twins),
        [entry for entry in unpaired if not entry.old.stateless],
        [old for old in left if old.kind in crowded],
    )


def _names_in_use(pairing: Pairing) -> Iterator[Unpaired]:
    """Resources that changed places with a name that is in both versions of the code."""
    edits: dict[Snapshot, Resemblance] = {}
    for old, new in pairing.kept:
        if not old.stateless and old.arguments != new.arguments:
            edit = Resemblance(pairing, old, new, hopeful=True)
            if edit.differences and not edit.same_object:
                edits[old] = edits[new] = edit
    if not edits:
        return
    loose = [*pairing.unpaired(pairing.before), *pairing.unpaired(pairing.after)]
    pool = [resource for resource in (*edits, *loose) if not resource.stateless]
    signatures = {r: by_identity(pairing, r) or by_arguments(pairing, r) for r in pool}
    news = {signatures[new]: new for new in reversed(pool) if not pairing.is_old(new)}
    olds = filter(pairing.is_old, pool)
    went = {old: news[signatures[old]] for old in olds if signatures[old] in news}
    for old, new in went.items():
        if old in edits and new in edits and went.get(edits[new].old) is edits[old].new:
            yield Unpaired(old, [new], Problem.SWAP)
        elif involved := [edits[resource] for resource in (old, new) if resource in edits]:
            move = Resemblance(pairing, old, new, hopeful=False)
            if move.same_object or (move.plausible and _displaced(move, involved)):
                problem = Problem.NAME_IN_USE if old in edits else Problem.NAME_TAKEN
                yield Unpaired(old, [new], problem)


def _displaced(move: Resemblance, edits: list[Resemblance]) -> bool:
    """Without a physical name, this may just be a copy made before the original was edited."""
    unrecognisable = all(edit.other_object or edit.argument_likeness < ALIKE for edit in edits)
    return bool(move.shared_uses) or (bool(move.old.arguments) and unrecognisable)


def _ranking(pairing: Pairing, excluded: set[Snapshot], hopeful: bool) -> Ranking:
    olds = [old for old in pairing.unpaired(pairing.before) if old not in excluded]
    news = [new for new in pairing.unpaired(pairing.after) if new not in excluded]
    return Ranking(pairing, olds, news, hopeful)


def _part_the_implausible(pairing: Pairing) -> None:
    """Undo pairs that were made in the hope that what they refer to would be paired too."""
    pending = [old for old, _ in pairing.found()]
    while pending:
        old = pending.pop()
        if old not in pairing.partner or old in pairing.given:
            continue
        if not Resemblance(pairing, old, pairing.partner[old], hopeful=False).plausible:
            pairing.part(old)
            pending += [user for user, _ in pairing.users[old]]


def _absorbed(pairing: Pairing, spoken_for: set[Snapshot]) -> Iterator[Unpaired]:
    arrivals = [new for new in pairing.unpaired(pairing.after) if new.composite]
    homes: dict[tuple[str, str, bool], list[Snapshot]] = {}
    for old in pairing.unpaired(pairing.before):
        if old in spoken_for:
            continue
        key = (old.kind, old.place, old.composite)
        if key not in homes:
            able = (new for new in arrivals if new not in spoken_for and _may_hold(new, old))
            homes[key] = sorted(able, key=lambda new: new.place != old.place)
        if homes[key]:
            yield Unpaired(old, homes[key], Problem.ABSORBED)


def _may_hold(new: Snapshot, old: Snapshot) -> bool:
    if new.holds is not None and old.type in new.holds:
        return True
    if old.composite or new.stateless:
        return False
    return new.holds is None or new.place == old.place
