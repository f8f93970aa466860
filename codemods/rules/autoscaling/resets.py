"""The arguments that each apply takes back from an autoscaler."""

from itertools import product
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.rules.autoscaling.activity import covers
from codemods.rules.autoscaling.scalers import SCALED, Scaling, is_pinned, scalings
from codemods.terraform.instances import repetition
from codemods.terraform.lifecycle import ignores_part
from codemods.terraform.module import Module, address, items_setting
from codemods.terraform.origins import bare
from codemods.terraform.scope import Scope, deployed_scopes, open_scope
from codemods.terraform.values import Unknown

_IF_IDLE = (
    "Where nothing scales it, later edits to the capacity would do nothing. Ignore it if "
    "autoscaling is always on; otherwise split the resource into a scaled one and a fixed one."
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
    for scaling, resource, candidates in scalings(scope):
        key = resource, scaling.argument
        best_so_far = key in evidence and evidence[key][1] is None
        if _is_reset(scope, resource, scaling, candidates) and not best_so_far:
            evidence[key] = scaling.scaler, _caveat(scope, resource, scaling, len(candidates) - 1)
    found: dict[tuple[hcl.Block, bool, bool], Reset] = {}
    for (resource, argument), (scaler, caveat) in evidence.items():
        group = resource, caveat is None, argument in SCALED[resource.labels[0]].blocks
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
    if scaling.argument in row.blocks:
        return bool(items_setting(resource, scaling.argument))
    value = bare(scope.argument(resource, scaling.argument))
    left_to_it = isinstance(value, Unknown) and value.operation == "if" and None in value.operands
    return scaling.argument in row.reset_if_absent or (value is not None and not left_to_it)


def _caveat(scope: Scope, resource: hcl.Block, scaling: Scaling, rivals: int) -> str | None:
    scaler, naming, kind, argument, doubt, _ = scaling
    if argument in SCALED[kind].blocks:
        return (
            f"The capacity in a {argument} can't be ignored alone: with all of it ignored, "
            "Terraform no longer adds, changes or removes any of those blocks."
        )
    for block, deployed in product((resource, scaler), deployed_scopes(scope.module)):
        if is_pinned(deployed, block) and not deployed.extent(block).is_nothing:
            doubt = f"{address(block)} has equal bounds in a deployment"
    if scaler is not resource and not covers(scope, scaler, naming, resource, rivals):
        doubt = f"{address(scaler)} may not exist for every instance or deployment of it"
    return doubt and f"{doubt}. {_IF_IDLE}"
