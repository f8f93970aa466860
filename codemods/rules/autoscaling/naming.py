"""The resources that an autoscaler names: by reference, or by spelling out the same name."""

import hcl_rewrite as hcl
from codemods import catalogue
from codemods.catalogue.schema import Autoscaled
from codemods.terraform.links import referred
from codemods.terraform.origins import bare
from codemods.terraform.scope import Scope
from codemods.terraform.values import (
    Handle,
    Unknown,
    Value,
    form_of,
    picked_from,
    text_or_none,
    unknowns_in,
)

_GO_BY_NAME = catalogue.types(lambda row: row.goes_by_name)
_UNKNOWN = "\0"  # stands on both sides of a part of a name that we can't work out


def at(block: hcl.Block, path: str) -> list[hcl.Attribute]:
    name, _, rest = path.partition(".")
    if rest:
        return [found for inner in block.blocks(name) for found in at(inner, rest)]
    return [block.attributes[name]] if name in block.attributes else []


def named(
    scope: Scope, scaler: hcl.Block, naming: list[hcl.Attribute], kind: str
) -> list[hcl.Block]:
    """The resources of one type that these arguments name, or choose among."""
    resources, row = scope.module.resources(kind), catalogue.resource(kind).autoscaled
    names = [scope.value(argument) for argument in naming]
    found = [block for block in referred(names, kind) if block in resources]
    if found or scaler.type == "module" or not names:
        return found
    spelled = spelling(scope, names[0])
    near = [resource for resource in resources if _place(resource) == _place(scaler)]
    if row:
        return [resource for resource in near if _is_named(scope, resource, row, spelled)]
    return [x for x in near if spelling(scope, scope.argument(x, naming[0].name)) == spelled]


def spelling(scope: Scope, value: Value) -> str:
    """Text that is equal for two values that are the same string."""
    value = bare(value)
    if isinstance(value, Unknown) and value.operation == "text":
        return "".join(spelling(scope, part) for part in value.operands)
    whole = picked_from(value)[0]
    if isinstance(whole, Handle) and whole.block in scope.module.resources(*_GO_BY_NAME):
        name = scope.argument(whole.block, "name")
        if name is not None and whole not in unknowns_in(name):
            return spelling(scope, name)
    return text_or_none(value) or _UNKNOWN + str(form_of(value)).replace("/", " ") + _UNKNOWN


def _is_named(scope: Scope, resource: hcl.Block, row: Autoscaled, spelled: str) -> bool:
    def fits(part: str, segment: str) -> bool:
        if (argument := part.strip("{}")) == part:
            return segment == part
        value = scope.argument(resource, argument)
        own = row.defaults.get(argument, "") if value is None else spelling(scope, value)
        if argument == "name":
            return own == segment
        # What it is in often arrives as two inputs, its ARN and its name.
        own = own.rpartition("/")[2]
        return own == segment or any(map(_is_one_unknown, (own, segment)))

    for mark in row.blocks.values():
        spelled = spelled.partition(mark)[0]
    parts = row.spelled.split("/")
    segments = spelled.split("/", len(parts) - 1)
    return len(segments) == len(parts) and all(map(fits, parts, segments))


def _is_one_unknown(text: str) -> bool:
    return text.count(_UNKNOWN) == 2 and text[0] == text[-1] == _UNKNOWN


def _place(block: hcl.Body) -> list[str | None]:
    """A name is unique only within an account and a region."""
    return [value.text if value else None for value in map(block.value, ("provider", "region"))]
