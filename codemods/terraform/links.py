"""Which resources an argument names: by reference, or by spelling out the same name."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.gathering import grouped
from codemods.terraform import values
from codemods.terraform.module import Module
from codemods.terraform.origins import bare, outcomes
from codemods.terraform.scope import open_scope


class Attached(NamedTuple):
    resource: hcl.Block
    certain: bool  # False where it may be about another one in some cases


def referred(value: values.Value, resource_type: str) -> list[hcl.Block]:
    """The resources of one type that have a part in a value."""
    blocks = (part.block for part in values.unknowns_in(value) if isinstance(part, values.Handle))
    fitting = (b for b in blocks if b and b.type == "resource" and b.labels[0] == resource_type)
    return list(dict.fromkeys(fitting))


def attached(module: Module, owner_type: str, argument: str) -> dict[hcl.Block, list[Attached]]:
    """For each resource of a type, those of the types `TYPE_*` whose `argument` names it.

    The owner's argument of the same name is its own name, as with a bucket's `bucket`.
    """
    scope = open_scope(module)
    owners: dict[hcl.Block, list[Attached]] = {owner: [] for owner in module.resources(owner_type)}

    @cache
    def by_name() -> dict[object, list[hcl.Block]]:
        names = ((scope.argument(owner, argument), owner) for owner in owners)
        return grouped((values.form_of(name), owner) for name, owner in names if name is not None)

    for resource in module.resources_starting(f"{owner_type}_") if owners else ():
        value = bare(scope.argument(resource, argument))
        found = referred(value, owner_type)
        origins = set(_origins(value)) if found else {None}
        if exact := all(origins):
            found, exact = [owner for owner in found if owner in origins], len(origins) == 1
        elif values.form_of(value) in by_name():
            found, exact = by_name()[values.form_of(value)], True
        elif isinstance(value, values.Unknown) and value.operation == "text":
            found = []  # a name that is made from an owner's is another's
        for owner in (owner for owner in found if owner in owners):
            owners[owner].append(Attached(resource, exact and len(found) == 1))
    return owners


def _origins(value: values.Value) -> Iterator[hcl.Block | None]:
    """The block that each outcome is an attribute of, or None. An empty one names nothing."""
    for each in outcomes(value):
        whole = values.picked_from(each)[0]
        match (whole.operation, whole.operands) if isinstance(whole, values.Unknown) else None:
            case ("one", (items,)) | ("join", (_, items)):
                yield from _origins(values.index(items, values.ANY_KEY))
            case "coalesce", choices:
                yield from (block for choice in choices for block in _origins(choice))
            case _ if each not in (None, ""):
                yield whole.block if isinstance(whole, values.Handle) else None
