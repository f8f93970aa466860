"""Which provider block a resource gets its settings from."""

from collections.abc import Iterator

import hcl_rewrite as hcl
from codemods.terraform.scope import Instance, Scope
from codemods.terraform.values import Value, text_or_none


def provider_name(resource: hcl.Block) -> str:
    """In its own module, such as `aws` or `aws.east`."""
    chosen = resource.value("provider")
    return chosen.string or chosen.text if chosen else resource.labels[0].partition("_")[0]


def provider_blocks(instance: Instance) -> Iterator[tuple[Scope, hcl.Block]]:
    """The nearest first."""
    wanted = provider_name(instance.block)
    for scope in instance.scope.outwards():
        kind, _, alias = wanted.partition(".")
        for block in scope.module.blocks("provider", kind):
            if (text_or_none(scope.argument(block, "alias")) or "") == alias:
                yield scope, block
        wanted = scope.passed_as(wanted)


def place_of(instance: Instance, name: str) -> Value:
    """An argument that the provider's block gives where the resource doesn't."""
    if (own := instance.argument(name)) is not None:
        return own
    given = (scope.argument(block, name) for scope, block in provider_blocks(instance))
    return next((value for value in given if value is not None), None)
