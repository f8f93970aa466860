"""Pairs resources that are alone in sharing a signature, in time linear in their number."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator

from codemods.renames.model import Snapshot
from codemods.renames.pairing import Pairing
from codemods.renames.resemblance import naming_arguments
from codemods.renames.values import words

# None keeps a resource out of every group.
Signature = Callable[[Pairing, Snapshot], Hashable | None]


def by_arguments(pairing: Pairing, resource: Snapshot) -> Hashable:
    return resource.kind, frozenset(pairing.arguments(resource, hopeful=True).items())


def by_users(pairing: Pairing, resource: Snapshot) -> Hashable | None:
    uses = pairing.uses(resource)
    return (by_arguments(pairing, resource), uses) if uses else None


def by_spelling(pairing: Pairing, resource: Snapshot) -> Hashable:
    """`web-logs`, `web_logs` and `WebLogs` are one name."""
    return by_arguments(pairing, resource), "".join(words(resource.name))


def by_identity(pairing: Pairing, resource: Snapshot) -> Hashable | None:
    naming = naming_arguments(resource, pairing.arguments(resource, hopeful=True))
    return (resource.kind, frozenset(naming.items())) if naming else None


class _Index:
    """Resources by signature, each group as its old members and its new ones."""

    def __init__(self, pairing: Pairing, signature: Signature) -> None:
        self._pairing = pairing
        self._signature = signature
        self._filed: dict[Snapshot, Hashable] = {}
        self._groups: dict[Hashable, tuple[dict[Snapshot, None], dict[Snapshot, None]]]
        self._groups = defaultdict(lambda: ({}, {}))
        self._touched: dict[Hashable, None] = {}

    def refile(self, resources: Iterable[Snapshot]) -> None:
        for resource in resources:
            side = 0 if self._pairing.is_old(resource) else 1
            if (key := self._filed.pop(resource, None)) is not None:
                del self._groups[key][side][resource]
                self._touched[key] = None
            if resource in self._pairing.partner:
                continue
            if (key := self._signature(self._pairing, resource)) is not None:
                self._filed[resource] = key
                self._groups[key][side][resource] = None
                self._touched[key] = None

    def take_lone_pairs(self) -> list[tuple[Snapshot, Snapshot]]:
        groups = [self._groups[key] for key in self._touched]
        self._touched = {}
        lone = (group for group in groups if len(group[0]) == len(group[1]) == 1)
        return [(old, new) for [old], [new] in lone]

    def ambiguous(self) -> Iterator[tuple[list[Snapshot], list[Snapshot]]]:
        return ((list(olds), list(news)) for olds, news in self._groups.values() if olds and news)


class SignatureMatcher:
    """Tries its signatures in order, and goes back to the first after any success."""

    def __init__(self, pairing: Pairing) -> None:
        self._pairing = pairing
        signatures: list[Signature] = [by_arguments, by_users, by_spelling, by_identity]
        self._levels = [_Index(pairing, signature) for signature in signatures]
        self._refile([*pairing.unpaired(pairing.before), *pairing.unpaired(pairing.after)])

    def settle(self) -> None:
        while pairs := next(filter(None, (i.take_lone_pairs() for i in self._levels)), None):
            self.join(pairs)

    def join(self, pairs: Iterable[tuple[Snapshot, Snapshot]]) -> None:
        """A new pair changes the signatures of its neighbours, and of nothing else."""
        affected: list[Snapshot] = []
        for pair in pairs:
            self._pairing.join(*pair)
            for resource in pair:
                affected += [resource, *self._pairing.neighbours(resource)]
        self._refile(list(dict.fromkeys(affected)))

    def ambiguous(self) -> Iterator[tuple[list[Snapshot], list[Snapshot]]]:
        """Groups in which nothing tells the members apart."""
        return self._levels[0].ambiguous()

    def _refile(self, resources: list[Snapshot]) -> None:
        for index in self._levels:
            index.refile(resources)
