"""Which of a plan's deletions and replacements may come only from what was made up."""

from collections.abc import Iterable
from typing import Any

from codemods.catalogue.holders import holders
from codemods.renames.model import Form, Ref
from codemods.renames.values import names_differ
from codemods.terraform.addresses import address_in
from codemods.verify.offline.inventions import Inventions
from codemods.verify.offline.origins import Origin
from codemods.verify.offline.provenance import Provenance
from codemods.verify.offline.wire import leaves
from codemods.verify.resource_changes import ResourceChange, without_keys

_ACTING = ("create", "update", "replace")
_OF_KEYS = ("delete_because_count_index", "delete_because_each_key", "delete_because_no_module")


class Doubts:
    """`imported` are the blocks that take over objects, which here are planned as new ones."""

    def __init__(
        self,
        was: Provenance,
        now: Provenance,
        inventions: Inventions,
        imported: set[str],
    ) -> None:
        self._old, self._new = was.origins, now.origins
        self._inventions = inventions
        self._acting: set[str] = set()  # the blocks with an instance that is made or changed
        self._replaced: set[str] = set()
        self._unsure = {x: f"it reads {x}, which is imported" for x in imported}  # by block
        self._chosen = was.attempt.by_address("chosen")
        self._never_planned = was.attempt.by_address("unplanned")
        self._unplanned = now.attempt.by_address("unplanned")
        self._elsewhere = now.attempt.by_address("elsewhere")

    def about(self, changes: list[ResourceChange]) -> dict[str, str]:
        """By address."""
        moved = {without_keys(x.was_at) for x in changes if x.was_at != x.address}
        doubts: dict[str, str] = {}
        for change in changes:
            is_deleted = change.action == "delete"
            if why := self._of_deletion(change, moved) if is_deleted else self._of_update(change):
                doubts[change.address] = why
        if all(change.action != "replace" for change in changes):
            return doubts
        # What follows from a change that may not be real is no surer than that one.
        self._acting = {without_keys(x.address) for x in changes if x.action in _ACTING}
        self._replaced = {without_keys(x.address) for x in changes if x.action == "replace"}
        lost = (x.address for x in changes if x.action == "delete" and x.address in doubts)
        self._unsure |= {without_keys(x): f"it follows {x}" for x in lost}
        left = [change for change in changes if change.action in ("replace", "update")]
        while found := [(x, why) for x in left if (why := self._of_arguments(x))]:
            for change, why in found:
                left.remove(change)
                block = without_keys(change.address)
                if change.action == "replace":
                    doubts[change.address], why = why, f"it follows {change.address}"
                self._unsure[block] = why
        return doubts

    def _of_update(self, change: ResourceChange) -> str | None:
        if change.action != "replace" and (setting := self._elsewhere.get(change.address)):
            return f"its provider has another {setting}, where only a refresh would look for it"
        if change.action == "update" and (reason := self._unplanned.get(change.address)):
            return f"it changes, and its provider can't plan that offline ({reason})"
        row = holders().types.get(change.type)
        names = row.arguments if row and change.action in ("update", "no-op") else ()
        return next(filter(None, (self._of_luck(change, name) for name in names)), None)

    def _of_luck(self, change: ResourceChange, name: str) -> str | None:
        """An argument that would replace it is the same, but for a made-up value that it lacks."""
        was = self._old.of_argument(address_in(change.was_at) or (), name)
        now = self._new.of_argument(address_in(change.address) or (), name)
        if name in change.change.differing or not (was.uses or now.uses):
            return None
        shown = self._seeds_in(self._forms(change.change.before.get(name)))
        uses = was.uses | now.uses
        hidden = (uses[x] for x in was.uses.keys() ^ now.uses.keys() if x.seed not in shown)
        why = _resting_on(hidden)
        return why and f"{name} is written in another way, and {why}"

    def _of_deletion(self, change: ResourceChange, moved: set[str]) -> str | None:
        old, new = address_in(change.was_at) or (), address_in(change.address) or ()
        was, now = self._old.of_keys(old), self._new.of_keys(new)
        # A `moved` block names real keys, and the rest may exist only here.
        if was.uses and without_keys(change.was_at) in moved:
            return _resting_on(was.uses.values())
        if change.action_reason not in _OF_KEYS or not self._new.has(new):
            return None
        return _resting_on(_unshared(was, now))

    def _of_arguments(self, change: ResourceChange) -> str | None:
        """Why none of those that force a replacement, or that are updated, may really differ."""
        effect, new = change.change, address_in(change.address) or ()
        if change.action == "update":
            paths = [[name] for name in effect.differing if self._new.sets(new, name)]
        elif not (paths := effect.replace_paths or []):  # by `replace_triggered_by`
            return self._following(self._new.of_argument(new, "lifecycle"))
        reasons = (self._of_argument(change, path) for path in paths)
        first = next(reasons, None)
        return first if first and all(reasons) else None

    def _following(self, origin: Origin) -> str | None:
        causes = self._acting & origin.resources
        return self._unsure[min(causes)] if causes and causes <= self._unsure.keys() else None

    def _of_argument(self, change: ResourceChange, path: list[Any]) -> str | None:
        effect = change.change
        was = self._old.of_argument(address_in(change.was_at) or (), path[0])
        now = self._new.of_argument(address_in(change.address) or (), path[0])
        is_unknown = True in leaves(_at(effect.after_unknown, path))
        if is_unknown and self._acting & now.resources:
            return self._following(now)
        # A provider may plan an attribute, such as an account's email, from the arguments.
        if sources := self._unsure.keys() & self._replaced & now.resources:
            return self._unsure[min(sources)]
        before, after = _at(effect.before, path), _at(effect.after, path)
        name = ".".join(step for step in path if isinstance(step, str))
        is_chosen = any(f"{name}.".startswith(f"{x}.") for x in self._chosen.get(change.was_at, ()))
        if not is_chosen and not (change.was_at in self._never_planned and before is None):
            return self._of_values(before, after, was, now)
        if _is_surely_new(change, name, after):
            return _resting_on(now.uses.values())
        return "the old code left that to the provider; give it under `resources` in --values"

    def _of_values(self, before: Any, after: Any, was: Origin, now: Origin) -> str | None:
        old, new = self._forms(before), self._forms(after)
        unshared, shown = was.uses.keys() ^ now.uses.keys(), self._seeds_in([*old, *new])
        is_text = isinstance(before or "", str) and isinstance(after or "", str)
        if is_text and all(use.seed in shown and not use.test for use in unshared):
            first, second = (forms[0] if forms else () for forms in (old, new))
            if names_differ(first, second):
                return None
        if unshared:
            return _resting_on(_unshared(was, now))
        chosen = self._inventions.chosen
        gone, come = (
            _made_up(a) - _made_up(b) & chosen.keys() for a, b in ((old, new), (new, old))
        )
        kinds = {chosen[text] for text in gone | come}
        are_two_objects = gone and come and len(kinds) == 1 and "" not in kinds
        if not kinds or are_two_objects or not before or not after or len(old) != len(new):
            return None
        return "one side has a value that a provider chose; give it under `resources` in --values"

    def _forms(self, value: Any) -> list[Form]:
        return [self._inventions.form(x) for x in leaves(value) if isinstance(x, str)]

    def _seeds_in(self, forms: list[Form]) -> set[str]:
        return {seed for text in _made_up(forms) for seed in self._inventions.seeds[text]}


def _is_surely_new(change: ResourceChange, name: str, after: Any) -> bool:
    """Whether an argument that was left out is known to have been nothing, or a generated name."""
    before, row = change.change.before, holders().types.get(change.type)
    if name.removesuffix("_prefix") in before.keys() - {name}:
        return after not in holders().made_up_names
    is_known = f"{name}_prefix" in before or bool(row and name in row.created_with | row.defaults)
    prefix = before.get(f"{name}_prefix") or None
    return is_known and isinstance(after, str) and not holders().is_made_up(after, prefix)


def _unshared(was: Origin, now: Origin) -> list[str]:
    return [(was.uses | now.uses)[use] for use in was.uses.keys() ^ now.uses.keys()]


def _resting_on(names: Iterable[str]) -> str | None:
    listed = ", ".join(sorted(set(names)))
    return f"that rests on {listed}, made up here; see --values" if listed else None


def _made_up(forms: list[Form]) -> set[str]:
    return {part.key for form in forms for part in form if isinstance(part, Ref)}


def _at(value: Any, path: list[Any]) -> Any:
    """As far down the path as the value goes: a whole part may be unknown."""
    for step in path:
        if isinstance(value, dict):
            value = value.get(step)
        elif isinstance(value, list) and isinstance(step, int):
            value = value[step] if step < len(value) else None
    return value
