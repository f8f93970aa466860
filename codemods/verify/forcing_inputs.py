"""The inputs of a recorded resource that force its replacement, and what became of each."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import reduce
from typing import Any, NamedTuple

from codemods import catalogue
from codemods.catalogue.holders import Holder, holders, plainly
from codemods.engine.versions import version
from codemods.pulumi.holders import (
    auto_named,
    holder_of,
    if_protected,
    in_place_from,
    is_auto_name,
    looks_auto_named,
)
from codemods.pulumi.spelling import camel, snake
from codemods.verify.comparison import Pair
from codemods.verify.recorded_inputs import (
    argument,
    as_plain_text,
    as_row_text,
    found_at,
    revealed,
    steps_of,
    without,
)
from codemods.verify.recording import Recording, Registration

_UNSET = "it was or is left out, and the code doesn't show what it is then"


class Input(NamedTuple):
    """The two texts may be secret."""

    name: str
    was: str
    now: str
    forces: bool = False
    doubt: str = ""  # why it may force one, where that is not known
    was_auto_named: bool = False


def terraform_type(resource: Registration) -> str:
    """A guess where the catalogue has no class, which is good enough for its globs."""
    known = catalogue.pulumi_type(resource.type)
    package, name = resource.type.partition(":")[0], resource.type.rpartition(":")[2]
    return known.terraform if known else f"{package}_{snake(name)}"


def forcing_inputs(pair: Pair, before: Recording, after: Recording) -> list[Input]:
    """Changed or not, but for those under `ignore_changes`."""
    if (pair.before.kind, pair.after.kind) != ("custom", "custom"):
        return []
    sides = _Sides(pair, before, after)
    return [*sides.by_row(), *sides.by_place(), *sides.by_paths()]


class _Sides:
    def __init__(self, pair: Pair, before: Recording, after: Recording) -> None:
        self._old, self._new = pair.before, pair.after
        self._before, self._after = before, after
        self._kind = terraform_type(pair.after)
        self._package = pair.after.type.partition(":")[0]
        ignored = [steps_of(path) for path in pair.after.options.get("ignore_changes", ())]
        self._was, self._now = (
            reduce(without, filter(None, ignored), revealed(inputs))
            for inputs in (pair.old_inputs, pair.after.inputs)
        )

    def by_row(self) -> Iterator[Input]:
        row = holder_of(self._new.type)
        if row is None and self._old.options.get("protect"):
            row = if_protected(self._new.type)
        row = row or Holder("", catalogue.resource(self._kind).fixed)
        return (self._argument(row, path) for path in row.arguments if self._counts(row, path))

    def _counts(self, row: Holder, path: str) -> bool:
        if path in row.needs_off and self._text(self._now, row.needs_off[path]) != "false":
            return False
        sdk = self._after.sdks.get(f"pulumi-{self._package}")
        first = in_place_from(row, path)
        return not first or bool(sdk and version(sdk) < version(first))

    def _text(self, inputs: dict[str, Any], path: str) -> str | None:
        return as_row_text(argument(self._new.type, inputs, path)[1])

    def _argument(self, row: Holder, path: str) -> Input:
        name = next(
            filter(None, (argument(self._new.type, x, path)[0] for x in (self._now, self._was))),
            path,
        )
        was, now = self._text(self._was, path), self._text(self._now, path)
        if path in row.defaults:
            was, now = was or row.defaults[path], now or row.defaults[path]
        elif now is None:
            is_name = path in auto_named(self._new.type) and was
            is_dropped = is_name and not self._text(self._now, f"{path}_prefix")
            return Input(name, was or "", "", doubt="Pulumi may now make it up" * bool(is_dropped))
        elif was is None:
            return self._newly_set(row, path, Input(name, "", now))
        forces = row.replaces(path, was, now)
        if path in row.any_spelling and forces:
            was, now = plainly(was), plainly(now)
        return Input(name, was, now, forces)

    def _newly_set(self, row: Holder, path: str, found: Input) -> Input:
        former = row.formerly.get(path)
        if former and (values := argument(self._old.type, self._was, former)[1]):
            was = found.now if isinstance(values[0], dict) else as_plain_text(values[0])
            return found._replace(was=was, forces=row.replaces(path, was, found.now))
        prefix = self._text(self._was, f"{path}_prefix")
        if path in row.only_down or holders().is_made_up(found.now, prefix):
            return found
        is_name = path in auto_named(self._new.type) or f"{path}_prefix" in row.arguments
        starts = [x for x in (self._old.name, *(each.name for each in self._old.aliases)) if x]
        is_known = is_name or path in row.created_with
        if (is_name or not is_known) and any(is_auto_name(x, found.now) for x in starts):
            return found  # the name that it was given is now written down
        has_pattern = "pulumi:autonaming" in self._before.config
        if is_name and (has_pattern or any(looks_auto_named(x, found.now) for x in starts)):
            return found._replace(doubt="the new name may be the one that Pulumi made up")
        if not is_known or "import_id" in self._old.options:
            return found._replace(doubt=_UNSET)
        was = row.created_with.get(path, "")
        forces = row.replaces(path, was, found.now)
        return found._replace(was=was, forces=forces, was_auto_named=is_name)

    def by_place(self) -> Iterator[Input]:
        """Its own region or project. A change to a provider's is told once, for the provider."""
        path = holders().placed_by.get(self._kind.partition("_")[0])
        if not path or not holder_of(self._new.type) or self._kind in holders().placeless:
            return
        name = camel(path)
        own = self._text(self._was, path), self._text(self._now, path)
        was = own[0] or self._inherited(self._old, self._before, name)
        now = own[1] or self._inherited(self._new, self._after, name)
        if any(own) and was and now:
            yield Input(name, plainly(was), plainly(now), plainly(was) != plainly(now))
        elif any(own):
            doubt = f"its provider's is not known; give {self._package}:{name} in --values"
            yield Input(name, was, now, doubt=doubt)
        elif was and now and was != now and self._switches_provider():
            yield Input(name, was, now, doubt="it has another provider, with another one")

    def _switches_provider(self) -> bool:
        return self._old.options.get("provider") != self._new.options.get("provider")

    def _inherited(self, resource: Registration, recording: Recording, name: str) -> str:
        urn = resource.options.get("provider")
        if provider := next((each for each in recording.resources if each.urn == urn), None):
            return as_plain_text(revealed(provider.inputs.get(name)))
        return recording.config.get(f"{self._package}:{name}", "")

    def by_paths(self) -> Iterator[Input]:
        """What `replace_on_changes` names, and what makes a random value anew."""
        for path in self._new.options.get("replace_on_changes", ()):
            yield from self._at(path)
        for glob, paths in holders().regenerated_by.items():
            if fnmatchcase(self._kind, glob):
                for each in (x for path in paths for x in self._at(camel(path))):
                    is_open = each.forces and not (each.was and each.now)
                    yield each._replace(forces=False, doubt=_UNSET) if is_open else each

    def _at(self, path: str) -> Iterator[Input]:
        old, new = (dict(found_at(inputs, steps_of(path))) for inputs in (self._was, self._now))
        for name in sorted(filter(None, old | new)):
            was, now = as_plain_text(old.get(name)), as_plain_text(new.get(name))
            yield Input(name, was, now, was != now)
