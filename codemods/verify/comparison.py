"""What becomes of each resource between two recordings, as Pulumi's engine would decide it."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from codemods.verify.recorded_inputs import respelled
from codemods.verify.recorder.wire import MARK, SECRET_KEY, Urn, mark
from codemods.verify.recording import Alias, Recording, Registration

_SECRETS = "additional_secret_outputs"  # to which a new SDK adds its own


class Difference(NamedTuple):
    path: str
    before: Any  # None where it is not set
    after: Any


class Pair(NamedTuple):
    before: Registration
    after: Registration
    inputs: tuple[Difference, ...]
    options: tuple[Difference, ...]
    old_inputs: dict[str, Any]  # as they would read after the renames, and in the new SDK


class Continuity(NamedTuple):
    kept: tuple[Pair, ...]
    aliased: tuple[Pair, ...]
    deleted: tuple[Registration, ...]
    added: tuple[Registration, ...]
    clashes: tuple[str, ...]  # duplicate URNs and aliases that can't hold

    @property
    def changed(self) -> tuple[Pair, ...]:
        return tuple(pair for pair in self.kept + self.aliased if pair.inputs or pair.options)


def label(urn: str) -> str:
    """A URN without the stack and project that all in a program share."""
    parts = Urn.parse(urn)
    return f"{parts.types}::{parts.name}"


class AliasResolution:
    """The engine looks a resource up by its URN, then by each alias, and takes the first match."""

    def __init__(self, before: Iterable[Registration], after: Iterable[Registration]) -> None:
        self._old = {resource.urn: resource for resource in before}
        self.old_urns: dict[str, str] = {}  # for each new URN that continues an old one, the old
        self.clashes: list[str] = []
        self.new_urns: dict[str, str] = {}  # the other way round
        registered: set[str] = set()
        for resource in after:
            if resource.urn in registered:
                self.clashes.append(f"duplicate URN: {label(resource.urn)}")
            else:
                registered.add(resource.urn)
                self._resolve(resource)
        self._marks = {mark(old): mark(new) for old, new in self.new_urns.items()}

    def renamed(self, value: Any) -> Any:
        """An old value as it would read after the renames, which alone are no change."""
        if isinstance(value, dict):
            return {self.renamed(key): self.renamed(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self.renamed(item) for item in value]
        if not isinstance(value, str):
            return value
        remarked = MARK.sub(lambda found: self._marks.get(found[0], found[0]), value)
        return self.new_urns.get(value, remarked)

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
        if old in self.new_urns:
            first, second = sorted([label(self.new_urns[old]), label(resource.urn)])
            self.clashes.append(f"alias clash: {first} and {second} both claim {label(old)}")
            return
        self.new_urns[old] = resource.urn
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


def compare(before: Recording, after: Recording) -> Continuity:
    """A resource that is only read is never created or deleted, so it counts as neither."""
    resolution = AliasResolution(before.resources, after.resources)
    old, new = _by_urn(before), _by_urn(after)
    old_urns, new_urns = resolution.old_urns, resolution.new_urns
    is_upgrade = any(after.sdks.get(name, was) != was for name, was in before.sdks.items())
    pairs = [_pair(old[old_urns[x]], new[x], resolution, is_upgrade) for x in sorted(old_urns)]
    return Continuity(
        kept=tuple(pair for pair in pairs if pair.before.urn == pair.after.urn),
        aliased=tuple(pair for pair in pairs if pair.before.urn != pair.after.urn),
        deleted=tuple(r for r in old.values() if r.urn not in new_urns and r.kind != "read"),
        added=tuple(r for r in new.values() if r.urn not in old_urns and r.kind != "read"),
        clashes=tuple(sorted(set(resolution.clashes))),
    )


def _by_urn(recording: Recording) -> dict[str, Registration]:
    """Sorted, as registrations race each other."""
    return {r.urn: r for r in sorted(recording.resources, key=lambda resource: resource.urn)}


def _pair(
    before: Registration, after: Registration, resolution: AliasResolution, is_upgrade: bool
) -> Pair:
    options = resolution.renamed(before.options)
    for unordered in options.keys() & {"depends_on", "providers"}:
        options[unordered].sort()
    was = resolution.renamed(before.inputs)
    if is_upgrade:
        was = respelled(was, after.inputs)
        secrets = after.options.get(_SECRETS)
        if secrets and set(secrets) >= set(options.get(_SECRETS, ())):
            options[_SECRETS] = secrets
    inputs = tuple(differences(was, after.inputs))
    return Pair(before, after, inputs, tuple(differences(options, after.options)), was)


def differences(before: Any, after: Any, path: str = "") -> Iterator[Difference]:
    """The smallest parts that differ. A secret is not taken apart."""
    if json.dumps(before, sort_keys=True) == json.dumps(after, sort_keys=True):
        return
    if isinstance(before, dict) and isinstance(after, dict) and SECRET_KEY not in before | after:
        for key in sorted(before | after):
            inner = f"{path}.{key}" if path else key
            yield from differences(before.get(key), after.get(key), inner)
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        for index, (old, new) in enumerate(zip(before, after, strict=True)):
            yield from differences(old, new, f"{path}[{index}]")
    else:
        yield Difference(path, before, after)
