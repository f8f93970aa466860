"""The autoscalers in and below a module that may set something, and what each may scale."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods import catalogue
from codemods.catalogue.schema import Scaler, ScalingTarget
from codemods.gathering import grouped
from codemods.rules.autoscaling.activity import covers, doubt_about, holds, is_idle
from codemods.rules.autoscaling.naming import at, named, spelling
from codemods.terraform.addresses import Every
from codemods.terraform.links import referred
from codemods.terraform.module import address
from codemods.terraform.scope import Scope, open_scope
from codemods.terraform.values import Input, Unknown, form_of, text_or_none, truth, unknowns_in

SCALED = {
    kind: row
    for kind in catalogue.types(lambda row: row.autoscaled)
    if (row := catalogue.resource(kind).autoscaled)
}
_SCALERS = {
    kind: scaler
    for kind in catalogue.types(lambda row: row.scales)
    if (scaler := catalogue.resource(kind).scales)
}


class Scaling(NamedTuple):
    scaler: hcl.Block  # a resource, the call of a module that holds one, or a tagged resource
    naming: list[hcl.Attribute]  # its arguments that name what it scales
    kind: str  # the type of that
    argument: str
    doubt: str | None = None  # why it may not drive the argument after all
    row: Scaler | None = None  # where what it scales has a say in whether it does


def scalings(scope: Scope) -> Iterator[tuple[Scaling, hcl.Block, list[hcl.Block]]]:
    """Each with a resource that it may scale, and all those that it names or chooses among."""
    for scaling in (*_own(scope), *_in_local_modules(scope), *_tagged(scope)):
        scaler, naming, kind, _, doubt, row = scaling
        if scope.extent(scaler).is_nothing:
            continue
        candidates = named(scope, scaler, naming, kind) if naming else [scaler]
        for resource in candidates:
            if held := row is not None and _is_held(scope, resource, row):
                continue
            paused = f"{address(resource)} can suspend it" if held is None else None
            yield scaling._replace(doubt=doubt or paused), resource, candidates


def _own(scope: Scope) -> Iterator[Scaling]:
    for target in scope.module.resources(*catalogue.types(lambda row: row.scaling_target)):
        if facts := catalogue.resource(target.labels[0]).scaling_target:
            yield from _of_target(scope, target, facts)
    for kind, row in _SCALERS.items():
        for block in scope.module.resources(kind) if row.argument else ():
            if (
                (naming := at(block, row.naming))
                and row.argument
                and not is_idle(scope, block, row)
            ):
                doubt = doubt_about(scope, block, row)
                yield Scaling(block, naming, row.target, row.argument, doubt, row)


def _of_target(scope: Scope, target: hcl.Block, facts: ScalingTarget) -> Iterator[Scaling]:
    naming, dimension = at(target, facts.naming), scope.argument(target, facts.dimension)
    doubts = _doubts_about_policies(scope, target, facts)
    if not naming or dimension is None or not doubts:
        return
    spelled = spelling(scope, scope.value(naming[0]))
    for kind, row in SCALED.items():
        arguments, doubt = [*dict.fromkeys(row.dimensions.values())], all(doubts) and doubts[0]
        if isinstance(dimension, str):
            arguments = [*filter(None, [row.dimensions.get(dimension)])]
        elif len(arguments) > 1:
            blocks = [name for name, mark in row.blocks.items() if mark in spelled]
            arguments = blocks or [name for name in arguments if name not in row.blocks]
            doubt = f"{address(target)} may scale only a part, as its {facts.dimension} is computed"
        yield from (Scaling(target, naming, kind, name, doubt or None) for name in arguments)


def _doubts_about_policies(
    scope: Scope, target: hcl.Block, facts: ScalingTarget
) -> list[str | None]:
    """A target only sets bounds. One for each policy or schedule that may scale it."""
    policies = [
        (block, row, rivals)
        for block, row, rivals in _scalers(scope).get(target, ())
        if _may_agree(scope, block, target, facts.dimension)
    ]
    if not policies:
        rows = [row for row in _SCALERS.values() if row.target == target.labels[0]]
        if is_pinned(scope, target) or all(_is_held(scope, target, row) for row in rows):
            return []
        return [f"{address(target)} has no policy or schedule in its module"]
    doubts = []
    for block, row, rivals in policies:
        if (held := _is_held(scope, target, row)) or is_idle(scope, block, row):
            continue
        doubt = doubt_about(scope, block, row)
        if held is None:
            doubt = f"{address(target)} can be suspended"
        elif not covers(scope, block, at(block, row.naming), target, rivals):
            doubt = f"{address(block)} may not exist for every instance or deployment of it"
        doubts.append(doubt)
    return doubts


def _may_agree(scope: Scope, one: hcl.Block, other: hcl.Block, argument: str) -> bool:
    texts = [text_or_none(scope.argument(block, argument)) for block in (one, other)]
    return None in texts or texts[0] == texts[1]


@lru_cache(maxsize=4)
def _scalers(scope: Scope) -> dict[hcl.Block, list[tuple[hcl.Block, Scaler, int]]]:
    """By the resource that they name, each with the number of others that it chooses among."""
    pairs = []
    for kind, row in _SCALERS.items():
        for block in scope.module.resources(kind):
            naming = at(block, row.naming)
            found = named(scope, block, naming, row.target)
            rivals = referred([*map(scope.value, naming)], row.target)[1:]
            pairs += [(resource, (block, row, len(rivals))) for resource in found]
    return grouped(pairs)


def _is_held(scope: Scope, resource: hcl.Block, row: Scaler) -> bool | None:
    """Whether the resource keeps such a scaler from acting. None if it may."""
    pinned = not row.moves_bounds and is_pinned(scope, resource)
    return pinned or holds(scope, resource, row.paused)


def is_pinned(scope: Scope, resource: hcl.Block) -> bool:
    """Equal bounds leave nothing to scale, unless a schedule moves them."""
    bounds = [scope.argument(resource, x) for x in catalogue.resource(resource.labels[0]).bounds]
    if not bounds or bounds[0] is None or form_of(bounds[0]) != form_of(bounds[1]):
        return False
    movers = (block for block, row, _ in _scalers(scope).get(resource, ()) if row.moves_bounds)
    return all(scope.extent(block).is_nothing for block in movers)


def _in_local_modules(scope: Scope) -> Iterator[Scaling]:
    for call in scope.module.calls:
        if (inside := scope.inside(call, Every.KEY)) is None:
            continue
        for scaling in _own(inside):
            if (extent := inside.extent(scaling.scaler)).is_nothing:
                continue
            parts = unknowns_in(open_scope(inside.module).value(scaling.naming[0]))
            read = {part.variable.labels[0] for part in parts if isinstance(part, Input)}
            inputs = [argument for name, argument in call.attributes.items() if name in read]
            if extent.conditions - scope.extent(call).conditions or extent.over is not None:
                scaling = scaling._replace(doubt=f"{address(call)} may leave its autoscaler out")
            if inputs:
                yield scaling._replace(scaler=call, naming=inputs)


def _tagged(scope: Scope) -> Iterator[Scaling]:
    for kind, row in SCALED.items():
        for resource in scope.module.resources(kind) if row.tags else ():
            for tag in () if is_pinned(scope, resource) else resource.blocks(row.tag_block):
                if argument := row.tags.get(text_or_none(scope.argument(tag, "key")) or ""):
                    # Whether the value counts is up to the autoscaler's own settings.
                    value = scope.argument(tag, "value")
                    may_be_off = isinstance(value, Unknown) or truth(value) is False
                    doubt = "Its tag may switch the autoscaler off" if may_be_off else None
                    yield Scaling(resource, [], kind, argument, doubt)
