"""Finds the likely partners of resources that were edited as well as renamed."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence

from codemods.gathering import grouped
from codemods.renames.model import Snapshot
from codemods.renames.pairing import Pairing
from codemods.renames.resemblance import Resemblance
from codemods.renames.values import by_default, words

_MARGIN = 0.08  # scores closer than this are a near tie
# Beyond this many pairs of one kind, the next two keep the work linear: a trait that many share
# points to none of them, and only those that share the most are compared in full.
MAX_PAIRS = 2_500
_COMMON = 40
_SHORTLIST = 8


class Ranking:
    """For each resource, the others that are its best match or nearly so, best first."""

    def __init__(
        self, pairing: Pairing, olds: Sequence[Snapshot], news: Sequence[Snapshot], hopeful: bool
    ) -> None:
        scored: dict[Snapshot, list[tuple[float, Snapshot]]] = defaultdict(list)
        successors: dict[Snapshot, list[Snapshot]] = defaultdict(list)
        identified = set()
        for old, new in _shortlisted(pairing, olds, news):
            pair = Resemblance(pairing, old, new, hopeful)
            if pair.plausible:
                scored[old].append((pair.score, new))
                scored[new].append((pair.score, old))
            if pair.shared_uses:
                successors[old].append(new)
            if pair.same_object:
                identified.add(old)
        self._olds = [old for old in olds if old in scored]
        self._best = {resource: _leaders(scores) for resource, scores in scored.items()}
        # Where its users went separate ways, likeness alone doesn't say which ones were right.
        for old in self._olds:
            if len(successors[old]) > 1 and old not in identified:
                self._best[old] = list(dict.fromkeys([*self._best[old], *successors[old]]))
                for new in successors[old]:
                    self._best[new] = list(dict.fromkeys([*self._best.get(new, ()), old]))

    def clear_pairs(self) -> list[tuple[Snapshot, Snapshot]]:
        firsts = ((old, self._best[old][0]) for old in self._olds if len(self._best[old]) == 1)
        return [(old, new) for old, new in firsts if self._best[new] == [old]]

    def ambiguous(self) -> Iterator[tuple[Snapshot, list[Snapshot]]]:
        for old in self._olds:
            if news := [new for new in self._best[old] if old in self._best[new]]:
                yield old, news


def crowded_kinds(olds: Sequence[Snapshot], news: Sequence[Snapshot]) -> set[str]:
    before, after = (Counter(resource.kind for resource in side) for side in (olds, news))
    return {kind for kind in before if before[kind] * after[kind] > MAX_PAIRS}


def _leaders(scores: list[tuple[float, Snapshot]]) -> list[Snapshot]:
    scores.sort(key=lambda entry: -entry[0])
    return [resource for score, resource in scores if score > scores[0][0] - _MARGIN]


def _shortlisted(
    pairing: Pairing, olds: Sequence[Snapshot], news: Sequence[Snapshot]
) -> list[tuple[Snapshot, Snapshot]]:
    """From both sides, so that each resource meets its rivals."""
    crowded, by_kind = crowded_kinds(olds, news), grouped((new.kind, new) for new in news)
    few = [(x, new) for x in olds if x.kind not in crowded for new in by_kind.get(x.kind, ())]
    olds, news = ([x for x in side if x.kind in crowded] for side in (olds, news))
    traits = {resource: list(_traits(pairing, resource)) for resource in (*olds, *news)}
    forward = _nearest(olds, news, traits)
    backward = ((old, new) for new, old in _nearest(news, olds, traits))
    return list(dict.fromkeys([*few, *forward, *backward]))


def _nearest(
    seekers: Sequence[Snapshot], others: Sequence[Snapshot], traits: dict[Snapshot, list[Hashable]]
) -> Iterator[tuple[Snapshot, Snapshot]]:
    by_trait = grouped(((x.kind, trait), x) for x in others for trait in traits[x])
    for seeker in seekers:
        groups = [by_trait.get((seeker.kind, trait), []) for trait in traits[seeker]]
        shared = Counter(other for group in groups if len(group) <= _COMMON for other in group)
        # With nothing rare to go by, a few of the crowd are enough to show the tie.
        nearest = [other for other, _ in shared.most_common(_SHORTLIST)]
        crowd = min(filter(None, groups), key=len, default=[])[:2]
        yield from ((seeker, other) for other in (*nearest, *crowd))


def _traits(pairing: Pairing, resource: Snapshot) -> Iterator[Hashable]:
    yield None  # shared by the whole family
    yield from dict.fromkeys(words(resource.name))
    yield from sorted((user.key, path, None) for user, path in pairing.uses(resource))
    for path, value in pairing.arguments(resource, hopeful=True).items():
        yield path, by_default(value)
