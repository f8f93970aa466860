"""The arguments that each apply takes back from an autoscaler."""

from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.terraform.autoscaling.coverage import covers, is_repeated
from codemods.terraform.autoscaling.scalers import INDEXES
from codemods.terraform.autoscaling.scalings import Scaling, scalings
from codemods.terraform.flow import resolved
from codemods.terraform.lifecycle import ignores_part
from codemods.terraform.module import Module, address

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
    for scaling in scalings(module):
        for resource in scaling.candidates:
            key = resource, scaling.argument
            best_so_far = key in evidence and evidence[key][1] is None
            if _is_reset(module, resource, scaling) and not best_so_far:
                evidence[key] = scaling.scaler, _caveat(module, resource, scaling)
    found: dict[tuple[hcl.Block, bool, bool], Reset] = {}
    for (resource, argument), (scaler, caveat) in evidence.items():
        group = resource, caveat is None, argument == INDEXES
        found.setdefault(group, Reset(resource, [], scaler, caveat)).arguments.append(argument)
    return list(found.values())


def _is_reset(module: Module, resource: hcl.Block, scaling: Scaling) -> bool:
    def setting(name: str) -> str | None:
        value = resolved(module, resource, name)
        return value.string if value else None

    # `ignore_changes` can't be conditional, so modules offer a twin that has it, and a switch.
    twins = filter(is_repeated, scaling.candidates) if is_repeated(resource) else [resource]
    if any(ignores_part(twin, scaling.argument) for twin in twins):
        return False
    if setting("billing_mode") == "PAY_PER_REQUEST" or setting("scheduling_strategy") == "DAEMON":
        return False
    if scaling.argument == INDEXES:
        return bool(resource.block(INDEXES) or resource.block("dynamic", INDEXES))
    if scaling.argument == "desired_count":
        return True  # left out, it is reset to 0
    value = resolved(module, resource, scaling.argument)
    branches = (value.if_true, value.if_false) if isinstance(value, hcl.Conditional) else ()
    return value is not None and not any(branch.text == "null" for branch in branches)


def _caveat(module: Module, resource: hcl.Block, scaling: Scaling) -> str | None:
    if scaling.argument == INDEXES:
        return _WHOLE_INDEXES
    rivals = len(scaling.candidates) - 1
    scaler = scaling.scaler
    if scaler is resource or covers(module, scaler, scaling.naming, resource, rivals):
        return scaling.doubt
    return (
        f"{address(scaler)} may not exist for every instance or deployment of it. Where "
        "it doesn't, later edits to the capacity would do nothing. Ignore it if autoscaling is "
        "always on; otherwise split the resource into a scaled one and a fixed one."
    )
