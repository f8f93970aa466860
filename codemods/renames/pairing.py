"""The two versions of the code, and which of their resources are known to be one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from codemods.renames.model import Form, Ref, Snapshot
from codemods.renames.values import FAMILY_END

Usage = tuple[Snapshot, str]  # a user, and the argument in which it refers to the resource


class Pairing:
    def __init__(
        self, before: Iterable[Snapshot], after: Iterable[Snapshot], known: Mapping[str, str]
    ) -> None:
        self.before = {resource.key: resource for resource in before}
        self.after = {resource.key: resource for resource in after}
        self.partner: dict[Snapshot, Snapshot] = {}  # both ways
        self._olds = set(self.before.values())
        for old_key, new_key in known.items():
            if old_key in self.before and new_key in self.after:
                self.join(self.before[old_key], self.after[new_key])
        self.kept = [
            (old, new)
            for old in self.unpaired(self.before)
            if (new := self.after.get(old.key)) and new not in self.partner
        ]
        for old, new in self.kept:
            self.join(old, new)
        self.given = frozenset(self.partner)
        self.users: dict[Snapshot, list[Usage]] = defaultdict(list)
        for user in (*self.before.values(), *self.after.values()):
            for path, target in self.references(user):
                self.users[target].append((user, path))

    def join(self, old: Snapshot, new: Snapshot) -> None:
        self.partner[old], self.partner[new] = new, old

    def part(self, old: Snapshot) -> None:
        del self.partner[self.partner.pop(old)]

    def is_old(self, resource: Snapshot) -> bool:
        return resource in self._olds

    def unpaired(self, side: Mapping[str, Snapshot]) -> list[Snapshot]:
        return [resource for resource in side.values() if resource not in self.partner]

    def found(self) -> list[tuple[Snapshot, Snapshot]]:
        """The pairs that the matcher has made, old one first."""
        olds = (old for old in self.before.values() if old not in self.given)
        return [(old, self.partner[old]) for old in olds if old in self.partner]

    def references(self, user: Snapshot) -> Iterator[tuple[str, Snapshot]]:
        side = self._side(user)
        for path, value in user.arguments.items():
            for part in value:
                if isinstance(part, Ref) and part.key in side:
                    yield path, side[part.key]

    def neighbours(self, resource: Snapshot) -> Iterator[Snapshot]:
        yield from (user for user, _ in self.users[resource])
        yield from (target for _, target in self.references(resource))

    def uses(self, resource: Snapshot) -> frozenset[Usage]:
        """Where it is used, among places that are in both versions; each by its new user."""
        return frozenset(
            (self.partner[user] if self.is_old(user) else user, path)
            for user, path in self.users[resource]
            if user in self.partner and path in self.partner[user].arguments
        )

    def arguments(self, resource: Snapshot, hopeful: bool) -> dict[str, Form]:
        """Its arguments, with references spelled the same in both versions.

        While `hopeful`, any two unpaired targets of a family may yet turn out to be one.
        """
        side = self._side(resource)
        return {
            path: tuple(
                self._respelled(part, side[part.key], hopeful)
                if isinstance(part, Ref) and part.key in side
                else part
                for part in value
            )
            for path, value in resource.arguments.items()
        }

    def _side(self, resource: Snapshot) -> Mapping[str, Snapshot]:
        return self.before if self.is_old(resource) else self.after

    def _respelled(self, ref: Ref, target: Snapshot, hopeful: bool) -> Ref:
        if target in self.partner:
            target = self.partner[target] if self.is_old(target) else target
            key = target.key
        else:
            key = "" if hopeful else f"{target.key}{FAMILY_END}{self.is_old(target)}"
        return Ref(f"{target.kind}{FAMILY_END}{key}", ref.attribute, ref.default)
