"""Whether the user has said that a loss is meant."""

from codemods.engine.allowance import allows, in_comments
from codemods.terraform.addresses import Address, names_for
from codemods.terraform.changes.forecast import Forecast
from codemods.terraform.deployments import loaded_unasked
from codemods.terraform.module import Module


def is_allowed(module: Module, address: Address) -> bool:
    """By an option, or by a comment in the module."""
    return allows((*module.settings.allow_delete, *module.memo(_comments)), names_for(address))


def is_allowed_in(forecast: Forecast, address: Address) -> bool:
    """Also by a comment among the deployment's inputs, or in a module that it calls."""
    deployment, project = forecast.view.new, forecast.module.project
    inputs = [x for x in [deployment and project.find(deployment.name)] if x]
    return (
        is_allowed(forecast.module, address)
        or allows(in_comments(inputs), names_for(address))
        or any(allows(x.memo(_comments), names_for(rest)) for x, rest in forecast.levels(address))
    )


def _comments(module: Module) -> list[str]:
    return list(in_comments((*module.sources, *map(module.project.source, loaded_unasked(module)))))
