"""The arguments that each apply takes back from an autoscaler."""

from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.rules.autoscaling.scalers import INDEXES, SCALED, Scaling, scalings
from codemods.terraform.instances import repetition
from codemods.terraform.lifecycle import ignores_part
from codemods.terraform.module import Module, address, items_setting
from codemods.terraform.origins import bare
from codemods.terraform.scope import Scope, open_scope
from codemods.terraform.values import Unknown

_WHOLE_INDEXES = (
    f"An index's capacity can't be ignored alone: with {INDEXES} ignored, Terraform no longer "
    "adds, changes or removes this table's indexes."
)


class Reset(NamedTuple):
    resource: hcl.Block
    arguments: list[str]
    scaler: hcl.Block
    caveat: str | None


def resets(module: Module) -> list[Reset]:
    """One for each resource, or more where some arguments are safer to ignore than others."""
    evidence: dict[tuple[hcl.Block, str], tuple[hcl.Block, str | None]] = {}
    scope = open_scope(module)
    for scaling, candidates in scalings(module):
        for resource in candidates:
            key = resource, scaling.argument
            best_so_far = key in evidence and evidence[key][1] is None
            if _is_reset(scope, resource, scaling, candidates) and not best_so_far:
                caveat = _caveat(scope, resource, scaling, len(candidates) - 1)
                evidence[key] = scaling.scaler, caveat
    found: dict[tuple[hcl.Block, bool, bool], Reset] = {}
    for (resource, argument), (scaler, caveat) in evidence.items():
        group = resource, caveat is None, argument == INDEXES
        found.setdefault(group, Reset(resource, [], scaler, caveat)).arguments.append(argument)
    return list(found.values())


def _is_reset(
    scope: Scope, resource: hcl.Block, scaling: Scaling, candidates: list[hcl.Block]
) -> bool:
    row, repeated = SCALED[scaling.kind], [x for x in candidates if repetition(scope.module, x)]
    # `ignore_changes` can't be conditional, so modules offer a twin that has it, and a switch.
    if any(
        ignores_part(x, scaling.argument)
        for x in (repeated if resource in repeated else [resource])
    ):
        return False
    if any(scope.argument(resource, name) == value for name, value in row.unless.items()):
        return False
    if scaling.argument == INDEXES:
        return bool(items_setting(resource, INDEXES))
    value = bare(scope.argument(resource, scaling.argument))
    left_to_it = isinstance(value, Unknown) and value.operation == "if" and None in value.operands
    return scaling.argument in row.reset_if_absent or (value is not None and not left_to_it)


def _caveat(scope: Scope, resource: hcl.Block, scaling: Scaling, rivals: int) -> str | None:
    if scaling.argument == INDEXES:
        return _WHOLE_INDEXES
    scaler = scaling.scaler
    if scaler is resource or _covers(scope, scaling, resource, rivals):
        return scaling.doubt
    return (
        f"{address(scaler)} may not exist for every instance or deployment of it. Where "
        "it doesn't, later edits to the capacity would do nothing. Ignore it if autoscaling is "
        "always on; otherwise split the resource into a scaled one and a fixed one."
    )


def _covers(scope: Scope, scaling: Scaling, resource: hcl.Block, rivals: int) -> bool:
    """Whether the autoscaler is there for every instance. `rivals` are the others that it names."""
    own, theirs = scope.extent(scaling.scaler), scope.extent(resource)
    if not own.conditions <= theirs.conditions:
        return False
    if own.over is None:
        # Of `a ? x.name : y.name`, only one is scaled, unless only one exists.
        return theirs.over is None and (not rivals or bool(theirs.conditions))
    roots = {found.root for argument in scaling.naming for found in hcl.references(argument)}
    names_each_in_turn = not roots.isdisjoint({"each", "count"})
    if scope.matches(scaling.scaler, resource):
        return names_each_in_turn or own.over != theirs.over
    listed = theirs.over is None and not isinstance(own.over, Unknown)
    return listed and (not rivals or names_each_in_turn)
