"""The aliases that would turn a deletion and an addition into a rename."""

import json
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple

from codemods.verify.comparison import Renaming, Resolution
from codemods.verify.recorder.urns import STACK, Urn
from codemods.verify.recording import Alias, Recording, Registration


class Suggestion(NamedTuple):
    """Without candidates, the resource follows from the alias suggested for an ancestor."""

    candidates: tuple[Registration, ...] = ()
    code: str = ""  # the alias in Python, where there is just one candidate


def suggest(before: Recording, after: Recording) -> dict[str, Suggestion]:
    """By the deleted resource's URN.

    Each round assumes the aliases found so far: children then inherit theirs, and the inputs of
    a resource that refers to a renamed one become equal.
    """
    new = {resource.urn: resource for resource in after.resources}
    already = set(Resolution(before.resources, after.resources).old_urns.values())
    found: dict[str, Suggestion] = {}
    while True:
        resolution = Resolution(before.resources, new.values())
        continued = set(resolution.old_urns.values())
        deleted = [r for r in before.resources if r.urn not in continued and r.urn not in found]
        added = [r for r in new.values() if r.urn not in resolution.old_urns]
        groups = list(_alike(deleted, added, Renaming(resolution.old_urns)))
        pairs = [pair for group in groups for pair in _unambiguous(*group)]
        if not pairs:
            ties = {r.urn: Suggestion(tuple(news)) for olds, news in groups for r in olds}
            return dict.fromkeys(continued - already, Suggestion()) | ties | found
        # Parents first, as their aliases may cover the rest.
        top = min(_depth(resource) for _, resource in pairs)
        for old, resource in pairs:
            if _depth(resource) == top:
                alias, code = _alias(old, resource, resolution)
                new[resource.urn] = resource._replace(aliases=(*resource.aliases, alias))
                found[old.urn] = Suggestion((resource,), code)


def _depth(resource: Registration) -> int:
    return Urn.parse(resource.urn).types.count("$")


def _alike(
    deleted: Sequence[Registration], added: Sequence[Registration], renamed: Renaming
) -> Iterator[tuple[list[Registration], list[Registration]]]:
    def key(resource: Registration, inputs: object) -> Hashable:
        # A component's type is only a label, which an alias may change.
        type_ = "" if resource.kind == "component" else resource.type
        return resource.kind, type_, json.dumps(inputs, sort_keys=True)

    groups: dict[Hashable, tuple[list[Registration], list[Registration]]]
    groups = defaultdict(lambda: ([], []))
    for resource in sorted(deleted, key=lambda r: r.urn):
        groups[key(resource, renamed(resource.inputs))][0].append(resource)
    for resource in sorted(added, key=lambda r: r.urn):
        groups[key(resource, resource.inputs)][1].append(resource)
    return ((olds, news) for olds, news in groups.values() if olds and news)


def _unambiguous(
    olds: list[Registration], news: list[Registration]
) -> list[tuple[Registration, Registration]]:
    """Those alone on each side with their name, else with their type."""
    if olds[0].kind == "read":
        return []
    traits: list[Callable[[Registration], str]] = [lambda r: r.name, lambda r: r.type]
    for trait in traits:
        old, new = _alone(olds, trait), _alone(news, trait)
        if pairs := [(old[key], new[key]) for key in old if key in new]:
            return pairs
    return []


def _alone(
    resources: list[Registration], trait: Callable[[Registration], str]
) -> dict[str, Registration]:
    groups = defaultdict(list)
    for resource in resources:
        groups[trait(resource)].append(resource)
    return {key: group[0] for key, group in groups.items() if len(group) == 1}


def _alias(old: Registration, new: Registration, resolution: Resolution) -> tuple[Alias, str]:
    was, now = Urn.parse(old.urn), Urn.parse(new.urn)
    alias = Alias(
        name=was.name if was.name != now.name else "",
        type=was.type if was.type != now.type else "",
        project=was.project if was.project != now.project else "",
    )
    parent = ""
    if old.urn not in resolution.aliases(new._replace(aliases=(alias,))):
        above = Urn.parse(old.parent)
        if above.types == STACK:
            alias, parent = alias._replace(no_parent=True), "pulumi.ROOT_STACK_RESOURCE"
        else:
            alias = alias._replace(parent_urn=old.parent)
            parent = f"pulumi.create_urn({_quoted(above.name)}, {_quoted(above.types)})"
    texts = {"name": alias.name, "type_": alias.type, "project": alias.project}
    arguments = [f"{keyword}={_quoted(text)}" for keyword, text in texts.items() if text]
    arguments += [f"parent={parent}"] if parent else []
    return alias, f"pulumi.Alias({', '.join(arguments)})"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
