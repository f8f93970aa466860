"""Which URNs the engine tries for a resource: its own, its aliases', and those it inherits."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import libcst as cst

from codemods.python.aliases.instances import UNKNOWN, Instance, Urn
from codemods.python.reading.bindings import dotted
from codemods.python.tracing.collections import items, named_arguments
from codemods.python.tracing.frames import Bound
from codemods.renames import Value, joined
from codemods.renames.identity import spelled_type
from codemods.renames.values import spelled_out


class Alias(NamedTuple):
    """What was different. None means as it is now."""

    name: Value | None = None
    type: str | None = None
    above: tuple[str, ...] | None = None
    parent: Instance | None = None
    """In place of `above`, a resource of today's program."""


class Declared(NamedTuple):
    aliases: list[Alias]
    unread: list[Value]
    """Those that the code doesn't show in full."""


def tried_urns(
    instance: Instance, aliases: Sequence[Alias], old_urns: Mapping[Instance, Urn]
) -> Iterator[Urn]:
    """In the engine's order. `old_urns` has the parents that are kept by an alias."""
    own = [instance.urn]
    for alias in aliases:
        above = old_urns.get(alias.parent, alias.parent.urn).types if alias.parent else alias.above
        types = (*(instance.above if above is None else above), alias.type or instance.type)
        own.append(Urn(types, alias.name or instance.name))
    yield from own
    if (parent := instance.parent) and (was := old_urns.get(parent)):
        for urn in own:
            yield Urn((*was.types, urn.types[-1]), _swapped(urn.name, parent.name, was.name))


def comparable(urn: Urn) -> Urn:
    """A provider's class and the token that an alias gives for it have the same words."""
    return Urn(
        tuple(spelled_type(t) if t.startswith("pulumi_") or "/" in t else t for t in urn.types),
        urn.name,
    )


def declared_aliases(instance: Instance) -> Declared:
    tracer, meanings = instance.inventory.tracer, instance.inventory.meanings
    found = Declared([], [])
    for listed in instance.options.given.get("aliases", ()):
        each = items(tracer, listed)
        for item in [listed] if each is None else (x for x in each if isinstance(x, Bound)):
            if alias := _read(instance, tracer.resolve(item)):
                found.aliases.append(alias)
            elif tracer.text(item) is None:  # Plain text that is no URN never matches.
                found.unread.append(meanings.as_name(item))
    return found


def _read(instance: Instance, bound: Bound) -> Alias | None:
    tracer, meanings = instance.inventory.tracer, instance.inventory.meanings
    if bound.value.callee != "pulumi.Alias":
        urn = _urn(instance, bound)
        return urn and Alias(urn.name, urn.types[-1], urn.types[:-1])
    given = _parameters(instance, bound, ("name", "type_", "parent"))
    alias = Alias(
        meanings.as_name(given["name"]) if "name" in given else None,
        tracer.text(given["type_"]) if "type_" in given else None,
    )
    if "parent" not in given:
        return alias
    parent = tracer.resolve(given["parent"])
    if dotted(parent.node) == "None" or parent.value.qualified_name == "pulumi.ROOT_STACK_RESOURCE":
        return alias._replace(above=())
    if urn := _urn(instance, parent):
        return alias._replace(above=urn.types)
    resource = instance.inventory.instance_behind(parent)
    return alias._replace(parent=resource) if resource else None


def _urn(instance: Instance, bound: Bound) -> Urn | None:
    """From `create_urn(...)`, or from text that may hold the stack and the project as fields."""
    inventory = instance.inventory
    if bound.value.callee == "pulumi.create_urn":
        given = _parameters(instance, bound, ("name", "type_", "parent"))
        types = inventory.tracer.text(given["type_"]) if "type_" in given else None
        if types is None or "name" not in given:
            return None
        above: tuple[str, ...] = ()
        if "parent" in given:
            parent = inventory.instance_behind(given["parent"])
            outer = (
                parent.urn if parent else _urn(instance, inventory.tracer.resolve(given["parent"]))
            )
            above = outer.types if outer else UNKNOWN
        return Urn((*above, *types.split("$")), inventory.meanings.as_name(given["name"]))
    fields: list[list[object]] = [[]]
    for part in inventory.meanings.as_name(bound):
        first, *others = part.split("::") if isinstance(part, str) else [part]
        fields[-1].append(first)
        fields += [[other] for other in others]
    match fields:
        case [_, _, [str(types)], name]:
            chain = tuple(t for t in types.split("$") if t != "pulumi:pulumi:Stack")
            return Urn(chain or (types,), joined(*name))  # type: ignore[arg-type]
    return None


def _parameters(instance: Instance, call: Bound, names: tuple[str, ...]) -> dict[str, Bound]:
    assert isinstance(call.node, cst.Call)
    in_order = (call.at(arg.value) for arg in call.node.args if not arg.keyword)
    given = dict(zip(names, in_order, strict=False))
    return given | named_arguments(instance.inventory.tracer, call)[0]


def _swapped(name: Value, new_prefix: Value, old_prefix: Value) -> Value:
    letters, prefix = spelled_out(name), spelled_out(new_prefix)
    return (
        joined(*old_prefix, *letters[len(prefix) :]) if letters[: len(prefix)] == prefix else name
    )
