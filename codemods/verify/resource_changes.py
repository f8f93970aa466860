"""What a plan does to each resource, and the words for what it destroys."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct, convert

from codemods.gathering import grouped
from codemods.terraform.addresses import address_in, names_for
from codemods.verify.result import Check

_KEY = re.compile(r'\[(?:\d+|"(?:[^"\\]|\\.)*")\]')


class _Effect(Struct):
    actions: Annotated[list[str], Meta(min_length=1)]
    before: Any = None
    after: Any = None
    after_unknown: Any = None
    replace_paths: list[list[Any]] | None = None

    @property
    def differing(self) -> list[str]:
        """The attributes that an update changes, or leaves unknown."""
        before, after = self.before, self.after
        return sorted(x for x in before | after if not _fits(before.get(x), after.get(x), None))

    @property
    def edited(self) -> list[str]:
        """Those of them that differ in a part which the plan knows."""
        unknown = self.after_unknown
        return [
            x
            for x in self.differing
            if not _fits(self.before.get(x), self.after.get(x), unknown.get(x))
        ]

    def fits(self, old: Any) -> bool:
        return _fits(old, self.after, self.after_unknown)


class ResourceChange(Struct):
    address: str
    mode: str
    type: str
    name: str
    change: _Effect
    index: Any = None
    previous_address: str | None = None
    deposed: str | None = None
    action_reason: str = ""

    @property
    def action(self) -> str:
        return "replace" if len(self.change.actions) > 1 else self.change.actions[0]

    @property
    def was_at(self) -> str:
        return self.previous_address or self.address

    @property
    def follows(self) -> bool:
        """Whether it is replaced only for values that aren't known yet."""
        paths, unknown = self.change.replace_paths, self.change.after_unknown
        return bool(paths) and all(unknown.get(path[0]) is True for path in paths or ())

    @property
    def reason(self) -> str:
        if paths := [".".join(map(str, path)) for path in self.change.replace_paths or ()]:
            return f"forced by {', '.join(paths)}"
        return self.action_reason.replace("_", " ").partition(" because ")[2]


def changes_in(plan: Mapping[str, Any]) -> list[ResourceChange]:
    """Raises ValidationError."""
    changes = convert(plan.get("resource_changes") or [], list[ResourceChange])
    return [change for change in changes if change.mode == "managed"]


def without_keys(address: str) -> str:
    return _KEY.sub("", address)


def names_of(address: str) -> list[str]:
    """All that a pattern may call it."""
    return [address, *names_for(address_in(address) or ())]


def totals_of(changes: list[ResourceChange]) -> Counter[str]:
    totals = Counter(change.action for change in changes)
    totals["move"] = sum(change.was_at != change.address for change in changes)
    return totals


def report_losses(
    check: Check,
    changes: list[ResourceChange],
    is_allowed: Callable[[str], bool],
    doubts: Mapping[str, str],
) -> None:
    """`doubts` say, by address, why a loss may not be real, or why an update may be one."""
    matches = _matches(changes)
    for change in changes:
        doubt = doubts.get(change.address)
        if change.action not in ("delete", "replace") and not doubt:
            continue
        verb = "deleted" if change.action == "delete" else "replaced"
        name = f"{change.address} (a deposed object)" if change.deposed else change.address
        reason = f" ({change.reason})" if change.reason else ""
        if is_allowed(change.address):
            check.details.append(f"{'perhaps ' * bool(doubt)}{verb}, as allowed: {name}")
        elif doubt:
            check.unchecked.append(f"{name} may be {verb}{reason}: {doubt}")
        else:
            check.failures.append((f"would be {verb}: {name}{reason}", *_advice(change, matches)))


def _matches(changes: list[ResourceChange]) -> dict[str, list[str]]:
    """For each deleted address, the created ones that could be the same object."""
    created = grouped((change.type, change) for change in changes if change.action == "create")
    matches = {}
    for old in changes:
        if old.action == "delete" and not old.deposed:
            alike = [new for new in created.get(old.type, ()) if new.change.fits(old.change.before)]
            # Instances that differ only in what is unknown are told apart by name and key.
            closest = [new for new in alike if (new.name, new.index) == (old.name, old.index)]
            closest = closest or [new for new in alike if new.index == old.index is not None]
            matches[old.address] = [new.address for new in closest or alike]
    return matches


def _fits(old: Any, new: Any, unknown: Any) -> bool:
    """Whether all that is known of `new` equals `old`. State holds "" or [] for what is unset."""
    if unknown is True or (new is None and not old):
        return True
    if isinstance(old, dict) and isinstance(new, dict):
        pending = unknown if isinstance(unknown, dict) else {}
        return all(_fits(old.get(key), new.get(key), pending.get(key)) for key in old | new)
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        flags = unknown if isinstance(unknown, list) and unknown else [None] * len(new)
        return all(map(_fits, old, new, flags))
    return bool(old == new or (old is None and not new))


def _advice(change: ResourceChange, matches: dict[str, list[str]]) -> list[str]:
    candidates = [] if change.deposed else matches.get(change.address)
    if not candidates:
        return []
    rivals = sum(candidates[0] in others for others in matches.values())
    if len(candidates) > 1 or rivals > 1:
        return ["no single match; if it became one of these, add a moved block:", *candidates]
    block = ["moved {", f"  from = {change.address}", f"  to   = {candidates[0]}", "}"]
    return [f"{candidates[0]} has the same values; to keep it, add to the root module", *block]
