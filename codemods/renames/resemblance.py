"""How one old resource compares with one new one."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from statistics import fmean

from codemods import catalogue
from codemods.gathering import grouped
from codemods.renames.identity import identity_of
from codemods.renames.model import Form, Snapshot
from codemods.renames.pairing import Pairing, Usage
from codemods.renames.values import likeness, overlap, surely_differ, words

ALIKE = 0.5


def within(path: str, names: Iterable[str]) -> bool:
    return any(path == name or path.startswith(f"{name}.") for name in names)


def naming_arguments(resource: Snapshot, arguments: Mapping[str, Form]) -> dict[str, Form]:
    """Those of `arguments` that say which live object it is; none if they don't."""
    names, scopes = identity_of(resource)
    return {p: v for p, v in arguments.items() if names and within(p, (*names, *scopes))}


def named_apart(old: Snapshot, new: Snapshot) -> bool:
    """Whether their names are written out, and differ."""
    was, now, names = old.arguments, new.arguments, (identity_of(old).names, identity_of(new).names)
    naming = (path for path in was.keys() & now.keys() if all(within(path, x) for x in names))
    shared = ((was[path], now[path]) for path in naming)
    return any(a != b and all(isinstance(part, str) for part in (*a, *b)) for a, b in shared)


class Resemblance:
    def __init__(self, pairing: Pairing, old: Snapshot, new: Snapshot, hopeful: bool) -> None:
        self._pairing = pairing
        self.old, self.new = old, new
        self._was = pairing.arguments(old, hopeful)
        self._now = pairing.arguments(new, hopeful)
        both = self._was.keys() & self._now.keys()
        paths = {**self._now, **self._was}
        self._paths = [path for path in paths if path in both or not within(path, new.inheritable)]
        self._edited = [path for path in self._paths if self._was.get(path) != self._now.get(path)]
        old_identity, new_identity = identity_of(old), identity_of(new)
        self._names = {*old_identity.names, *new_identity.names}
        self.identifying = {*self._names, *old_identity.scopes, *new_identity.scopes}

    @property
    def differences(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(path.partition(".")[0] for path in self._edited))

    @cached_property
    def same_object(self) -> bool:
        """The arguments name one live object."""
        return bool(self._names) and not any(within(p, self.identifying) for p in self._edited)

    @cached_property
    def other_object(self) -> bool:
        """The arguments name two live objects."""
        for name in self.identifying & catalogue.families().optional_identity:
            had, has = (any(within(p, [name]) for p in side) for side in (self._was, self._now))
            if had != has:
                return True
        return any(
            surely_differ(self._was[path], self._now[path])
            for path in self._edited
            if path in self._was and path in self._now and within(path, self.identifying)
            if path not in self.new.inheritable
        )

    @cached_property
    def shared_uses(self) -> frozenset[Usage]:
        """The places that referred to the old one and now refer to the new one."""
        return self._pairing.uses(self.old) & self._pairing.uses(self.new)

    @cached_property
    def argument_likeness(self) -> float:
        """Each top-level argument counts once, however much is nested in it."""
        scores = grouped((path.partition(".")[0], self._likeness(path)) for path in self._paths)
        return fmean(map(fmean, scores.values())) if scores else 1

    @cached_property
    def name_likeness(self) -> float:
        return overlap(frozenset(words(self.old.name)), frozenset(words(self.new.name)))

    @property
    def plausible(self) -> bool:
        if not self._edited or self.same_object:
            return True
        if self.other_object:
            return False
        if self.shared_uses:
            return self.argument_likeness >= ALIKE / 2 or self.name_likeness > ALIKE
        # Where the physical name is written another way, something else must vouch for it.
        renamed = [path for path in self._edited if within(path, self._names)]
        vouched = self.name_likeness > ALIKE or all(self._likeness(p) > 0.9 for p in renamed)
        return vouched and self.argument_likeness >= ALIKE

    @property
    def score(self) -> float:
        evidence = 0.5 * self.same_object + 0.3 * bool(self.shared_uses)
        return self.argument_likeness + evidence + 0.1 * self.name_likeness

    def _likeness(self, path: str) -> float:
        both = path in self._was and path in self._now
        return likeness(self._was[path], self._now[path]) if both else 0
