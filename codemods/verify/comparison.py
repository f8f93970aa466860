"""What becomes of each resource between two recordings."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from codemods.verify.aliases import Resolution
from codemods.verify.recorder.wire import MARK, SECRET_KEY, mark
from codemods.verify.recording import Recording, Registration


@dataclass(frozen=True)
class Difference:
    path: str
    before: Any
    """None where it is not set."""
    after: Any


@dataclass(frozen=True)
class Pair:
    before: Registration
    after: Registration
    inputs: tuple[Difference, ...]
    options: tuple[Difference, ...]


@dataclass(frozen=True)
class Continuity:
    kept: tuple[Pair, ...]
    aliased: tuple[Pair, ...]
    deleted: tuple[Registration, ...]
    added: tuple[Registration, ...]
    clashes: tuple[str, ...]
    """Duplicate URNs and aliases that can't hold."""

    @property
    def changed(self) -> tuple[Pair, ...]:
        return tuple(pair for pair in self.kept + self.aliased if pair.inputs or pair.options)


class Renaming:
    """Rewrites an old value as it would read after some renames, which alone are no change."""

    def __init__(self, old_urns: Mapping[str, str]) -> None:
        self._urns = {old: new for new, old in old_urns.items() if old != new}
        self._marks = {mark(old): mark(new) for old, new in self._urns.items()}

    def __call__(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {self(key): self(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self(item) for item in value]
        if not isinstance(value, str):
            return value
        renamed = MARK.sub(lambda found: self._marks.get(found[0], found[0]), value)
        return self._urns.get(value, renamed)


def compare(before: Recording, after: Recording) -> Continuity:
    """A resource that is only read is never created or deleted, so it counts as neither."""
    resolution = Resolution(before.resources, after.resources)
    renamed = Renaming(resolution.old_urns)
    old, new = _by_urn(before), _by_urn(after)
    pairs = [
        _pair(old[resolution.old_urns[urn]], resource, renamed)
        for urn, resource in new.items()
        if urn in resolution.old_urns
    ]
    continued = set(resolution.old_urns.values())
    return Continuity(
        kept=tuple(pair for pair in pairs if pair.before.urn == pair.after.urn),
        aliased=tuple(pair for pair in pairs if pair.before.urn != pair.after.urn),
        deleted=tuple(r for r in old.values() if r.urn not in continued and r.kind != "read"),
        added=tuple(
            r for r in new.values() if r.urn not in resolution.old_urns and r.kind != "read"
        ),
        clashes=tuple(resolution.clashes),
    )


def _by_urn(recording: Recording) -> dict[str, Registration]:
    """Sorted, as registrations race each other."""
    return {r.urn: r for r in sorted(recording.resources, key=lambda resource: resource.urn)}


def _pair(before: Registration, after: Registration, renamed: Renaming) -> Pair:
    options = renamed(before.options)
    for unordered in options.keys() & {"depends_on", "providers"}:
        options[unordered].sort()
    return Pair(
        before,
        after,
        inputs=tuple(differences(renamed(before.inputs), after.inputs)),
        options=tuple(differences(options, after.options)),
    )


def differences(before: Any, after: Any, path: str = "") -> Iterator[Difference]:
    """The smallest parts that differ. A secret is not taken apart."""
    if json.dumps(before, sort_keys=True) == json.dumps(after, sort_keys=True):
        return
    if isinstance(before, dict) and isinstance(after, dict) and SECRET_KEY not in before | after:
        for key in sorted(before | after):
            yield from differences(
                before.get(key), after.get(key), f"{path}.{key}" if path else key
            )
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        for index, (old, new) in enumerate(zip(before, after, strict=True)):
            yield from differences(old, new, f"{path}[{index}]")
    else:
        yield Difference(path, before, after)
