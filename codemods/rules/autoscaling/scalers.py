"""The autoscalers in and below a module, and the resources that each may scale."""

from collections.abc import Iterator
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods import catalogue
from codemods.terraform.instances import repetition
from codemods.terraform.links import referred
from codemods.terraform.module import Module, address
from codemods.terraform.origins import bare
from codemods.terraform.scope import Scope, open_scope
from codemods.terraform.values import (
    Handle,
    Input,
    Unknown,
    Value,
    form_of,
    picked_from,
    text_or_none,
    unknowns_in,
)

INDEXES = "global_secondary_index"
SCALED = {
    kind: row
    for kind in catalogue.types(lambda row: row.autoscaled)
    if (row := catalogue.resource(kind).autoscaled)
}

_UNKNOWN = "\0"  # stands on both sides of a part of a name that we can't work out


class Scaling(NamedTuple):
    scaler: hcl.Block  # a resource, the call of a module that holds one, or a tagged resource
    naming: list[hcl.Attribute]  # its arguments that name what it scales
    kind: str  # the type of that
    argument: str
    doubt: str | None = None  # why it may not drive the argument after all


def scalings(module: Module) -> Iterator[tuple[Scaling, list[hcl.Block]]]:
    """Each with the resources that it names, or chooses among."""
    scope = open_scope(module)
    for scaling in (*_own(scope), *_in_local_modules(module), *_tagged(scope)):
        if not scope.extent(scaling.scaler).is_nothing:
            yield scaling, _targets(scope, scaling)


def _own(scope: Scope) -> Iterator[Scaling]:
    module = scope.module
    for target in module.resources("aws_appautoscaling_target"):
        low, high = (scope.argument(target, bound) for bound in ("min_capacity", "max_capacity"))
        # Equal bounds leave nothing to scale, unless a schedule moves them.
        if low is None or low != high or module.resources("aws_appautoscaling_scheduled_action"):
            yield from _of_target(scope, target)
    for block in module.resources(*catalogue.types(lambda row: row.scales)):
        row = catalogue.resource(block.labels[0]).scales
        assert row
        switch = [scope.value(argument) for argument in _at(block, row.switch or "")]
        states = (text_or_none(x) or "" for x in switch if x is not None)
        state = next(states, str(row.on_by_default).lower())
        idle = any(text_or_none(scope.argument(block, name)) == x for name, x in row.unless.items())
        doubt = (
            f"{address(block)} can be switched off, and then edits to {row.argument} would do "
            "nothing. Ignore it only if the autoscaler is always on."
        )
        if (naming := _at(block, row.naming)) and state not in ("false", "DISABLED") and not idle:
            is_on = state in ("true", "ENABLED")
            yield Scaling(block, naming, row.target, row.argument, None if is_on else doubt)


def _of_target(scope: Scope, target: hcl.Block) -> Iterator[Scaling]:
    naming, dimension = _at(target, "resource_id"), scope.argument(target, "scalable_dimension")
    if not naming or dimension is None:
        return
    of_index = "/index/" in _spelling(scope, scope.value(naming[0]))
    for kind, row in SCALED.items():
        arguments = dict.fromkeys(row.dimensions.values())
        doubt = None
        if isinstance(dimension, str):
            arguments = dict.fromkeys(filter(None, [row.dimensions.get(dimension)]))
        elif len(arguments) > 1:
            arguments = {name: None for name in arguments if (name == INDEXES) == of_index}
            doubt = (
                f"The scalable_dimension of {address(target)} is computed, so it may not scale all "
                "of this. Ignore only the capacity that it scales."
            )
        yield from (Scaling(target, naming, kind, argument, doubt) for argument in arguments)


def _in_local_modules(module: Module) -> Iterator[Scaling]:
    for call, child in ((call, module.child(call)) for call in module.calls):
        for scaling in _own(inside := open_scope(child)) if child else ():
            # One that the call may have switched off is no evidence.
            if not scaling.doubt and not repetition(inside.module, scaling.scaler):
                parts = unknowns_in(inside.value(scaling.naming[0]))
                read = {part.variable.labels[0] for part in parts if isinstance(part, Input)}
                inputs = [argument for name, argument in call.attributes.items() if name in read]
                yield scaling._replace(scaler=call, naming=inputs)


def _tagged(scope: Scope) -> Iterator[Scaling]:
    for kind, row in SCALED.items():
        for resource in scope.module.resources(kind) if row.tags else ():
            keys = (text_or_none(scope.value(key)) for key in _at(resource, "tag.key"))
            driven = (row.tags[key] for key in keys if key and key in row.tags)
            yield from (Scaling(resource, [], kind, argument) for argument in driven)


def _at(block: hcl.Block, path: str) -> list[hcl.Attribute]:
    name, _, rest = path.partition(".")
    if rest:
        return [found for inner in block.blocks(name) for found in _at(inner, rest)]
    return [block.attributes[name]] if name in block.attributes else []


def _targets(scope: Scope, scaling: Scaling) -> list[hcl.Block]:
    """By reference, or by spelling out the same name."""
    scaler, resources = scaling.scaler, scope.module.resources(scaling.kind)
    if scaler in resources:
        return [scaler]
    names = [scope.value(argument) for argument in scaling.naming]
    found = [block for block in referred(names, scaling.kind) if block in resources]
    if found or scaler.type == "module":
        return found
    segments = _spelling(scope, names[0]).split("/")
    return [x for x in resources if _place(x) == _place(scaler) and _is_named(scope, x, segments)]


def _spelling(scope: Scope, value: Value) -> str:
    """Text that is equal for two values that are the same string."""
    value = bare(value)
    if isinstance(value, Unknown) and value.operation == "text":
        return "".join(_spelling(scope, part) for part in value.operands)
    whole = picked_from(value)[0]
    # A cluster's id, ARN and name all stand for it.
    if isinstance(whole, Handle) and whole.block in scope.module.resources("aws_ecs_cluster"):
        name = scope.argument(whole.block, "name")
        if name is not None and whole not in unknowns_in(name):
            return _spelling(scope, name)
    return text_or_none(value) or _UNKNOWN + str(form_of(value)).replace("/", " ") + _UNKNOWN


def _is_named(scope: Scope, resource: hcl.Block, segments: list[str]) -> bool:
    name = _spelling(scope, scope.argument(resource, "name"))
    match resource.labels[0], segments:
        case "aws_ecs_service", ["service", cluster, service]:
            value = scope.argument(resource, "cluster")
            own = "default" if value is None else _spelling(scope, value).rpartition("/")[2]
            # One cluster often arrives as two inputs, its ARN and its name.
            return service == name and (own == cluster or any(map(_is_one_unknown, (own, cluster))))
        case "aws_dynamodb_table", ["table", table, *_]:
            return table == name
    return "/".join(segments) == name


def _is_one_unknown(text: str) -> bool:
    return text.count(_UNKNOWN) == 2 and text[0] == text[-1] == _UNKNOWN


def _place(block: hcl.Body) -> list[str | None]:
    """A name is unique only within an account and a region."""
    return [value.text if value else None for value in map(block.value, ("provider", "region"))]
