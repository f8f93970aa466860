"""The steps of matching, from the surest evidence to the weakest."""

from collections.abc import Iterable, Iterator, Mapping

from codemods.renames.comparison import Comparison
from codemods.renames.exact import ExactMatcher
from codemods.renames.model import Matches, Problem, Resource, Unpaired
from codemods.renames.pairing import Pairing
from codemods.renames.reuse import reused_names
from codemods.renames.safety import judge
from codemods.renames.similar import Ranking

_ROUNDS = 4  # of pairing by likeness; each may settle references that decide the next


def match(
    before: Iterable[Resource], after: Iterable[Resource], known: Mapping[str, str] | None = None
) -> Matches:
    """Compare two versions of one module or project, unchanged resources included.

    `known` gives the new key of each old key whose move the code already declares.
    """
    pairing = Pairing(before, after, known or {})
    exact = ExactMatcher(pairing)
    exact.settle()
    unpaired = list(reused_names(pairing))
    spoken_for = {resource for u in unpaired for resource in (u.old, *u.candidates)}
    for _ in range(_ROUNDS):
        tied = {resource for olds, news in exact.ties() for resource in (*olds, *news)}
        pairs = _ranking(pairing, spoken_for | tied, hopeful=True).clear_pairs()
        if not pairs:
            break
        exact.join(pairs)
        exact.settle()
    ties = list(exact.ties())
    _part_the_implausible(pairing)
    for olds, news in ties:
        if Comparison(pairing, olds[0], news[0], hopeful=False).plausible:
            unpaired += [Unpaired(old, news, Problem.TIE) for old in olds if old not in spoken_for]
            spoken_for.update(olds, news)
    for old, news in _ranking(pairing, spoken_for, hopeful=False).ties():
        unpaired.append(Unpaired(old, news, Problem.TIE))
        spoken_for.update([old], news)
    unpaired += _absorbed(pairing, spoken_for)
    return Matches(judge(pairing), [entry for entry in unpaired if not entry.old.stateless])


def _ranking(pairing: Pairing, excluded: set[Resource], hopeful: bool) -> Ranking:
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
        if not Comparison(pairing, old, pairing.partner[old], hopeful=False).plausible:
            pairing.part(old)
            pending += [user for user, _ in pairing.users[old]]


def _absorbed(pairing: Pairing, spoken_for: set[Resource]) -> Iterator[Unpaired]:
    arrivals = [new for new in pairing.unpaired(pairing.after) if new.composite]
    homes: dict[tuple[str, str, bool], list[Resource]] = {}
    for old in pairing.unpaired(pairing.before):
        if old in spoken_for:
            continue
        key = (old.kind, old.place, old.composite)
        if key not in homes:
            able = (new for new in arrivals if new not in spoken_for and _may_hold(new, old))
            homes[key] = sorted(able, key=lambda new: new.place != old.place)
        if homes[key]:
            yield Unpaired(old, homes[key], Problem.ABSORBED)


def _may_hold(new: Resource, old: Resource) -> bool:
    if new.holds is not None and old.type in new.holds:
        return True
    if old.composite or new.stateless:
        return False
    return new.holds is None or new.place == old.place
