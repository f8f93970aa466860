"""Pairs each autoscaler with the resources of a module that it may scale."""

from collections.abc import Iterator
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.terraform.autoscaling.coverage import is_repeated, is_switched_off
from codemods.terraform.autoscaling.scalers import scalers
from codemods.terraform.autoscaling.targets import GROUP, referred, targets
from codemods.terraform.flow import references_behind, resolved
from codemods.terraform.module import Module

_CLUSTER_AUTOSCALER_TAG = "k8s.io/cluster-autoscaler/enabled"


class Scaling(NamedTuple):
    scaler: hcl.Block  # a resource, the call of a module that holds one, or a tagged group
    naming: list[hcl.Attribute]  # its arguments that name what it scales
    argument: str
    candidates: list[hcl.Block]  # the resources that it names, or chooses among
    doubt: str | None = None


def scalings(module: Module) -> Iterator[Scaling]:
    found = (*_own(module), *_in_local_modules(module), *_tagged_groups(module))
    return (scaling for scaling in found if not is_switched_off(module, scaling.scaler))


def _own(module: Module) -> Iterator[Scaling]:
    for block, naming, kind, argument, doubt in scalers(module):
        yield Scaling(block, [naming], argument, targets(module, block, naming, kind), doubt)


def _in_local_modules(module: Module) -> Iterator[Scaling]:
    for call in module.blocks("module"):
        if (child := module.child(call)) is None:
            continue
        for block, naming, kind, argument, doubt in scalers(child):
            # One that the call may have switched off is no evidence.
            if not doubt and not is_repeated(block):
                read = {reference.names[:2] for reference in references_behind(child, naming)}
                inputs = [a for name, a in call.attributes.items() if ("var", name) in read]
                yield Scaling(call, inputs, argument, referred(module, inputs, kind))


def _tagged_groups(module: Module) -> Iterator[Scaling]:
    for group in module.resources(GROUP):
        keys = (resolved(module, tag, "key") for tag in group.blocks("tag"))
        if any(key and key.string == _CLUSTER_AUTOSCALER_TAG for key in keys):
            yield Scaling(group, [], "desired_capacity", [group])
