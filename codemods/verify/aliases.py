"""Decides which old resource each new one continues, as Pulumi's engine does."""

from collections.abc import Iterable, Iterator

from codemods.verify.recorder.urns import Urn
from codemods.verify.recording import Alias, Registration


def label(urn: str) -> str:
    """A URN without the stack and project that all in a program share."""
    parts = Urn.parse(urn)
    return f"{parts.types}::{parts.name}"


class Resolution:
    """The engine looks a resource up by its URN, then by each alias, and takes the first match."""

    def __init__(self, before: Iterable[Registration], after: Iterable[Registration]) -> None:
        self._old = {resource.urn: resource for resource in before}
        self.old_urns: dict[str, str] = {}
        """For each new URN that continues an old one, the old."""
        self.clashes: list[str] = []
        self._claimants: dict[str, str] = {}
        registered: set[str] = set()
        for resource in after:
            if resource.urn in registered:
                self.clashes.append(f"duplicate URN: {label(resource.urn)}")
            else:
                registered.add(resource.urn)
                self._resolve(resource)
        self.clashes = sorted(set(self.clashes))

    def aliases(self, resource: Registration) -> Iterator[str]:
        """Its own aliases as URNs, then those inherited from a parent that was itself aliased."""
        own = [self._collapse(alias, resource) for alias in resource.aliases]
        yield from own
        old_parent = self.old_urns.get(resource.parent, resource.parent)
        if old_parent == resource.parent:
            return
        here = Urn.parse(resource.urn)
        new_prefix, old_prefix = Urn.parse(resource.parent).name, Urn.parse(old_parent).name
        for each in [here, *map(Urn.parse, own)]:
            name = each.name
            if name.startswith(new_prefix):
                name = old_prefix + name.removeprefix(new_prefix)
            yield str(Urn.of(here.stack, here.project, old_parent, each.type, name))

    def _collapse(self, alias: Alias, resource: Registration) -> str:
        if alias.urn:
            return alias.urn
        here = Urn.parse(resource.urn)
        parent = self.old_urns.get(alias.parent_urn, alias.parent_urn) or resource.parent
        urn = Urn.of(
            alias.stack or here.stack,
            alias.project or here.project,
            "" if alias.no_parent else parent,
            alias.type or here.type,
            alias.name or here.name,
        )
        return str(urn)

    def _resolve(self, resource: Registration) -> None:
        matches = [urn for urn in (resource.urn, *self.aliases(resource)) if urn in self._old]
        if not matches:
            return
        old = matches[0]
        if old in self._claimants:
            first, second = sorted([label(self._claimants[old]), label(resource.urn)])
            self.clashes.append(f"alias clash: {first} and {second} both claim {label(old)}")
            return
        self._claimants[old] = resource.urn
        self.old_urns[resource.urn] = old
        if old == resource.urn:
            self._refuse_ignored_aliases(resource)

    def _refuse_ignored_aliases(self, resource: Registration) -> None:
        """In a swap the engine says nothing, and hands each resource the other's state."""
        for alias in set(resource.aliases) - set(self._old[resource.urn].aliases):
            target = self._collapse(alias, resource)
            if target != resource.urn and target in self._old:
                self.clashes.append(
                    f"alias clash: {label(resource.urn)} is already in the stack, "
                    f"so its alias to {label(target)} is ignored"
                )
