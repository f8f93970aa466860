"""The aliases that would turn a deletion and an addition into a rename."""

import json
from collections.abc import Callable, Hashable, Iterable
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from codemods.gathering import grouped
from codemods.verify.alias_code import BY_RUNTIME
from codemods.verify.comparison import AliasResolution
from codemods.verify.recorder.wire import STACK, Urn
from codemods.verify.recording import Alias, Recording, Registration


class Suggestion(NamedTuple):
    """Without candidates, the resource follows from the alias suggested for an ancestor."""

    candidates: tuple[Registration, ...] = ()
    code: str = ""  # the alias in the program's language, where there is just one candidate


def suggest(before: Recording, after: Recording) -> dict[str, Suggestion]:
    """By the deleted resource's URN.

    Each round assumes the aliases found so far: children then inherit theirs, and the inputs of
    a resource that refers to a renamed one become equal.
    """
    new = {resource.urn: resource for resource in after.resources}
    already = AliasResolution(before.resources, after.resources).new_urns
    found: dict[str, Suggestion] = {}
    while True:
        resolution = AliasResolution(before.resources, new.values())
        continued = resolution.new_urns.keys()
        deleted = [r for r in before.resources if r.urn not in continued and r.urn not in found]
        added = [r for r in new.values() if r.urn not in resolution.old_urns]
        olds, news = _by_inputs(deleted, resolution.renamed), _by_inputs(added, lambda same: same)
        groups = [(olds[key], news[key]) for key in olds if key in news]
        pairs = [pair for group in groups for pair in _unambiguous(*group)]
        if not pairs:
            unsure = {r.urn: Suggestion(tuple(alike)) for gone, alike in groups for r in gone}
            return dict.fromkeys(continued - already, Suggestion()) | unsure | found
        # Parents first, as their aliases may cover the rest.
        top = min(_depth(resource) for _, resource in pairs)
        for old, resource in pairs:
            if _depth(resource) == top:
                alias = _alias(old, resource, resolution)
                new[resource.urn] = replace(resource, aliases=(*resource.aliases, alias))
                found[old.urn] = Suggestion((resource,), BY_RUNTIME[after.runtime].alias(alias))


def argument_for(
    resource: Registration, suggestions: Iterable[Suggestion], after: Recording
) -> str | None:
    """The option for the call that makes it. None if that makes others, and nothing tells."""
    language = BY_RUNTIME[after.runtime]
    made = [x for x in after.resources if x.place == resource.place and x.type == resource.type]
    codes = {x.candidates[0].urn: x.code for x in suggestions if x.code}
    if (
        len(made) == 1
        or not resource.place
        or {codes.get(x.urn) for x in made} == {codes[resource.urn]}
    ):
        return language.dialect.setting("aliases", f"[{codes[resource.urn]}]")
    for key in resource.variables:
        values = [each.variables.get(key) for each in made]
        if None not in values and len(set(values)) == len(made):
            lists = ((x.variables[key], codes[x.urn]) for x in made if x.urn in codes)
            return language.dialect.setting("aliases", language.choice(key, dict(sorted(lists))))
    return None


def _depth(resource: Registration) -> int:
    return Urn.parse(resource.urn).types.count("$")


def _by_inputs(
    resources: list[Registration], read: Callable[[object], object]
) -> dict[Hashable, list[Registration]]:
    def key(resource: Registration) -> Hashable:
        # A component's type is only a label, which an alias may change.
        type_ = "" if resource.kind == "component" else resource.type
        return resource.kind, type_, json.dumps(read(resource.inputs), sort_keys=True)

    return grouped((key(r), r) for r in sorted(resources, key=lambda r: r.urn))


def _unambiguous(
    olds: list[Registration], news: list[Registration]
) -> list[tuple[Registration, Registration]]:
    """Those alone on each side with their name, else with their type."""
    if olds[0].kind == "read":
        return []
    for trait in (attrgetter("name"), attrgetter("type")):
        old, new = (grouped((trait(r), r) for r in side) for side in (olds, news))
        if alone := [key for key in old if len(old[key]) == len(new.get(key, ())) == 1]:
            return [(old[key][0], new[key][0]) for key in alone]
    return []


def _alias(old: Registration, new: Registration, resolution: AliasResolution) -> Alias:
    was, now = Urn.parse(old.urn), Urn.parse(new.urn)
    alias = Alias(
        name=was.name if was.name != now.name else "",
        type=was.type if was.type != now.type else "",
        project=was.project if was.project != now.project else "",
    )
    if old.urn in resolution.aliases(replace(new, aliases=(alias,))):
        return alias
    if Urn.parse(old.parent).types == STACK:
        return replace(alias, no_parent=True)
    return replace(alias, parent_urn=old.parent)
