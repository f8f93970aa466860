"""The autoscalers in a module, and the arguments that each one drives."""

from collections.abc import Iterator
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.terraform.autoscaling.targets import GROUP, SERVICE, TABLE, spelling
from codemods.terraform.flow import resolved
from codemods.terraform.module import Module, address

INDEXES = "global_secondary_index"
_DIMENSIONS = {
    "ecs:service:DesiredCount": (SERVICE, "desired_count"),
    "dynamodb:table:ReadCapacityUnits": (TABLE, "read_capacity"),
    "dynamodb:table:WriteCapacityUnits": (TABLE, "write_capacity"),
    "dynamodb:index:ReadCapacityUnits": (TABLE, INDEXES),
    "dynamodb:index:WriteCapacityUnits": (TABLE, INDEXES),
}


class Scaler(NamedTuple):
    block: hcl.Block
    naming: hcl.Attribute  # the argument that names what it scales
    kind: str  # the type of that resource
    argument: str
    doubt: str | None = None  # why it may not drive the argument after all


def scalers(module: Module) -> Iterator[Scaler]:
    for target in module.resources("aws_appautoscaling_target"):
        if not _is_pinned(module, target):
            yield from _of_target(module, target)
    for block, group, switch in _of_groups(module):
        state = (switch.string or switch.text) if switch else "true"
        doubt = (
            f"{address(block)} can be switched off, and then edits to desired_capacity would do "
            "nothing. Ignore it only if the autoscaler is always on."
        )
        if group and state not in ("false", "DISABLED"):
            is_on = state in ("true", "ENABLED")
            yield Scaler(block, group, GROUP, "desired_capacity", None if is_on else doubt)


def _is_pinned(module: Module, target: hcl.Block) -> bool:
    """Equal bounds leave nothing to scale, unless a schedule moves them."""
    low, high = (resolved(module, target, bound) for bound in ("min_capacity", "max_capacity"))
    is_equal = bool(low and high and low.text == high.text)
    return is_equal and not module.resources("aws_appautoscaling_scheduled_action")


def _of_target(module: Module, target: hcl.Block) -> Iterator[Scaler]:
    resource_id = target.attributes.get("resource_id")
    dimension = resolved(module, target, "scalable_dimension")
    if resource_id is None or dimension is None:
        return
    if known := _DIMENSIONS.get(spelling(module, target, dimension)):
        yield Scaler(target, resource_id, *known)
    elif dimension.string is None:
        yield Scaler(target, resource_id, SERVICE, "desired_count")  # its only dimension
        doubt = (
            f"The scalable_dimension of {address(target)} is computed, so it may not scale all of "
            "this. Ignore only the capacity that it scales."
        )
        is_index = "/index/" in spelling(module, target, resource_id.value)
        for argument in [INDEXES] if is_index else ["read_capacity", "write_capacity"]:
            yield Scaler(target, resource_id, TABLE, argument, doubt)


def _of_groups(
    module: Module,
) -> Iterator[tuple[hcl.Block, hcl.Attribute | None, hcl.Expression | None]]:
    """Each with the argument that names its group, and the value that turns it on or off."""
    for policy in module.resources("aws_autoscaling_policy"):
        group = policy.attributes.get("autoscaling_group_name")
        yield policy, group, resolved(module, policy, "enabled")
    for schedule in module.resources("aws_autoscaling_schedule"):
        capacity = resolved(module, schedule, "desired_capacity")
        if not (capacity and (capacity.string or capacity.text) == "-1"):  # -1 leaves it alone
            yield schedule, schedule.attributes.get("autoscaling_group_name"), None
    for provider in module.resources("aws_ecs_capacity_provider"):
        for settings in provider.blocks("auto_scaling_group_provider"):
            for managed in settings.blocks("managed_scaling"):
                if status := resolved(module, managed, "status"):
                    yield provider, settings.attributes.get("auto_scaling_group_arn"), status
