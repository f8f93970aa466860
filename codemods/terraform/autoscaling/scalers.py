"""The autoscalers in a module, and the arguments that each one drives."""

from collections.abc import Iterator
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.terraform.autoscaling.coverage import is_switched_off
from codemods.terraform.autoscaling.targets import GROUP, SERVICE, TABLE, spelling, targets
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
_CLUSTER_AUTOSCALER_TAG = "k8s.io/cluster-autoscaler/enabled"


class Scaling(NamedTuple):
    scaler: hcl.Block
    argument: str
    candidates: list[hcl.Block]  # the resources that the scaler names, or chooses among
    doubt: str | None = None  # why it may not drive the argument after all


def scalings(module: Module) -> Iterator[Scaling]:
    found = (*_application_scalings(module), *_group_scalings(module))
    return (scaling for scaling in found if not is_switched_off(module, scaling.scaler))


def _application_scalings(module: Module) -> Iterator[Scaling]:
    for scaler in module.resources("aws_appautoscaling_target"):
        resource_id = scaler.attributes.get("resource_id")
        dimension = resolved(module, scaler, "scalable_dimension")
        if resource_id is None or dimension is None:
            continue
        written = spelling(module, scaler, dimension)
        if written in _DIMENSIONS:
            kind, argument = _DIMENSIONS[written]
            yield Scaling(scaler, argument, targets(module, resource_id, kind))
        elif dimension.string is None:
            yield from _of_computed_dimension(module, scaler, resource_id)


def _of_computed_dimension(
    module: Module, scaler: hcl.Block, resource_id: hcl.Attribute
) -> Iterator[Scaling]:
    # A service has only one dimension.
    yield Scaling(scaler, "desired_count", targets(module, resource_id, SERVICE))
    doubt = (
        f"The scalable_dimension of {address(scaler)} is computed, so it may not scale all of "
        "this. Ignore only the capacity that it scales."
    )
    is_index = "/index/" in spelling(module, scaler, resource_id.value)
    for argument in [INDEXES] if is_index else ["read_capacity", "write_capacity"]:
        yield Scaling(scaler, argument, targets(module, resource_id, TABLE), doubt)


def _group_scalings(module: Module) -> Iterator[Scaling]:
    for scaler, group, switch in _group_scalers(module):
        if group and not (switch and (switch.string or switch.text) in ("false", "DISABLED")):
            doubt = None
            if switch and (switch.string or switch.text) not in ("true", "ENABLED"):
                doubt = (
                    f"{address(scaler)} can be switched off, and then edits to desired_capacity "
                    "would do nothing. Ignore it only if the autoscaler is always on."
                )
            yield Scaling(scaler, "desired_capacity", targets(module, group, GROUP), doubt)
    for tagged in module.resources(GROUP):
        keys = (resolved(module, tag, "key") for tag in tagged.blocks("tag"))
        if any(key and key.string == _CLUSTER_AUTOSCALER_TAG for key in keys):
            yield Scaling(tagged, "desired_capacity", [tagged])


def _group_scalers(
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
