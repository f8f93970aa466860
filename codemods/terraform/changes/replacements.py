"""Whether an instance that keeps its address holds data, and would be replaced."""

from collections.abc import Iterator
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.catalogue.holders import BY_ITS_NAME, Holder, holders, protected
from codemods.terraform import lifecycle
from codemods.terraform.addresses import Segment
from codemods.terraform.changes.applied import parts_of, setting
from codemods.terraform.changes.differences import (
    Difference,
    difference,
    of_arguments,
    regeneration,
)
from codemods.terraform.changes.forecast import Forecast, locate
from codemods.terraform.changes.predecessors import kind_of
from codemods.terraform.module import Module
from codemods.terraform.providers import place_of
from codemods.terraform.scope import Instance
from codemods.terraform.values import Unknown, Value, text_or_none, truth
from codemods.terraform.versions import versions

TRIGGER = "replace_triggered_by"


class Replacement(NamedTuple):
    argument: str
    difference: Difference


def holder(module: Module, block: hcl.Block) -> Holder | None:
    """Of a resource or a remote call."""
    kind = kind_of(module, block)
    if block.type == "module":
        # A local module that isn't there is fetched before `init`, and is known by its name too.
        source = f"//{kind.rpartition('/')[2]}" if kind.startswith("./") else kind
        return None if module.child(block) else holders().module(source)
    row, is_protected = holders().types.get(kind), _is_protected(module, block)
    if row or not is_protected:
        return row if row and (is_protected or not row.if_protected) else None
    return protected(kind)


def holds_data(instance: Instance, row: Holder) -> bool:
    if instance.block.type == "resource" and _is_protected(instance.scope.module, instance.block):
        return True
    values = ((setting(instance, name), wanted) for name, wanted in row.only_if.items())
    return is_switched_on(instance, row) is not False and all(
        isinstance(value, Unknown) or (text_or_none(value) or "") == wanted
        for value, wanted in values
    )


def is_switched_on(call: Instance, row: Holder) -> bool | None:
    switches = ([row.switch] if row.switch else ["enabled", "create"]) * (
        call.block.type == "module"
    )
    given = [truth(x) for name in switches if (x := call.argument(name)) is not None]
    return False if False in given else None if None in given else True


def outlives_deletion(instance: Instance, row: Holder) -> bool:
    """By what was applied before: the provider reads that from the state."""
    is_forgotten = lifecycle.flag_of(instance.block, "destroy") is False
    return is_forgotten or any(
        text_or_none(instance.argument(name)) == wanted for name, wanted in row.kept_by.items()
    )


def replacement(
    old: Instance, new: Instance, row: Holder, forecast: Forecast
) -> Replacement | None:
    """The surest reason for one."""
    found = [
        Replacement(name, changed)
        for name in row.arguments
        if (changed := _changed(old, new, row, name, forecast)) and _counts(new, row, name)
    ]
    found += (
        *_elsewhere(old, new, forecast),
        *_triggered(new, forecast),
        *_unprotected(old, new, row),
        *_of_unknown_module(old, new, row),
    )
    return max(found, key=lambda each: each.difference.is_sure, default=None)


def _unprotected(old: Instance, new: Instance, row: Holder) -> Iterator[Replacement]:
    """To drop the guard along with an edit suggests that it would have stopped the plan."""
    if row.if_protected and not _is_protected(new.scope.module, new.block):
        remade = regeneration(old, new, "id")
        if found := remade or of_arguments(old, new):
            name = found.through.rpartition(".")[2]
            yield Replacement(
                name, found._replace(through="", is_sure=bool(remade and remade.is_sure))
            )


def _of_unknown_module(old: Instance, new: Instance, row: Holder) -> Iterator[Replacement]:
    inputs = (*holders().naming_inputs, *holders().switching_inputs)
    if row is BY_ITS_NAME and (found := of_arguments(old, new, *inputs)):
        name = found.through.rpartition(".")[2]
        yield Replacement(name, found._replace(through="", is_sure=False))


def _is_protected(module: Module, block: hcl.Block) -> bool:
    return any(map(lifecycle.is_protected, module.versions_of(block)))


def _counts(new: Instance, row: Holder, path: str) -> bool:
    module = new.scope.module
    ignored = (x for each in module.versions_of(new.block) for x in lifecycle.ignored_changes(each))
    paths = {entry.replace("[0]", "").replace(".0.", ".") for entry in ignored}
    if lifecycle.ALL in paths or any(f"{path}.".startswith(f"{each}.") for each in paths):
        return False
    if path in row.needs_off and truth(setting(new, row.needs_off[path])) is not False:
        return False
    provider = new.block.labels[0].partition("_")[0]
    return path not in row.until or versions(module, provider).newest_in("0", row.until[path])


def _changed(
    old: Instance, new: Instance, row: Holder, name: str, forecast: Forecast
) -> Difference | None:
    was, now = setting(old, name), setting(new, name)
    if name in row.defaults:
        was, now = (row.defaults[name] if x is None else x for x in (was, now))
    elif now is None or (now == "" and name in row.created_with):
        return None
    elif was is None:
        earlier = row.formerly.get(name)
        if name in row.only_down or (earlier and setting(old, earlier) is not None):
            return None
        if _is_pinned(old, name, now):
            return None
        if name not in row.created_with:
            return Difference(was, now, False)
        was = row.created_with[name]
    if not (found := difference(was, now, forecast)):
        return None
    first, second = text_or_none(found.old), text_or_none(found.new)
    if first is not None and second is not None:
        return found if row.replaces(name, first, second) else None
    if name in row.any_spelling and _has_unread_ending(found):
        return found._replace(is_sure=False)
    return None if name in row.only_down else found


def _is_pinned(old: Instance, name: str, value: Value) -> bool:
    """Whether the new name looks like one that the provider made up."""
    prefix = old.argument(f"{name}_prefix")
    start = None if prefix is None else text_or_none(prefix) or ""
    return holders().is_made_up(text_or_none(value) or "", start)


def _has_unread_ending(found: Difference) -> bool:
    """A path may have been put before the same unknown name, or a dot after it."""
    ends = [[x for x in parts_of(side) if x != "."][-1:] for side in (found.old, found.new)]
    texts = (x for side in (found.old, found.new) for x in parts_of(side) if isinstance(x, str))
    return ends[0] == ends[1] and any("/" in text or text == "." for text in texts)


def _elsewhere(old: Instance, new: Instance, forecast: Forecast) -> Iterator[Replacement]:
    """In another region or project."""
    if new.block.type != "resource":
        return
    kind = new.block.labels[0]
    name = holders().placed_by.get(kind.partition("_")[0])
    if name and kind not in holders().placeless and not lifecycle.ignores(new.block, name):
        was, now = place_of(old, name), place_of(new, name)
        if was is not None and now is not None and (found := difference(was, now, forecast)):
            # What a provider's own setting does to the resources that exist depends on its version.
            yield Replacement(
                name, found._replace(is_sure=found.is_sure and name in new.block.attributes)
            )


def _triggered(new: Instance, forecast: Forecast) -> Iterator[Replacement]:
    """By a change to an attribute that the list names, or to any of a resource that it names."""
    listed = lifecycle.lifecycle_value(new.block, TRIGGER)
    for entry in listed.children if listed and new.block.type == "resource" else ():
        if not isinstance(entry, hcl.Traversal) or len(entry.names) < 2:
            continue
        key = new.address[-1].key if "[" in entry.text else None
        place = (*new.scope.prefix, Segment(".".join(entry.names[:2]), key))
        was, now = locate(forecast.before, place), locate(forecast.after, place)
        if isinstance(was, Instance) and isinstance(now, Instance):
            attribute = next((step.name for step in entry.steps[1:] if step.name), None)
            if found := regeneration(was, now, attribute):
                yield Replacement(TRIGGER, found)
            elif found := of_arguments(was, now, attribute or "*"):
                yield Replacement(TRIGGER, found._replace(is_sure=False))
