"""Whether the user has said that a loss is meant."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from codemods.engine.allowance import allows, in_comments
from codemods.engine.project import Project
from codemods.engine.source import Source
from codemods.errors import FileError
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
    inputs = _readable(project, [deployment.name] if deployment else [])
    return (
        is_allowed(forecast.module, address)
        or allows(in_comments(inputs), names_for(address))
        or any(allows(x.memo(_comments), names_for(rest)) for x, rest in forecast.levels(address))
    )


def _comments(module: Module) -> list[str]:
    return list(in_comments((*module.sources, *_readable(module.project, loaded_unasked(module)))))


def _readable(project: Project, paths: Iterable[str]) -> Iterator[Source]:
    """A file of inputs may be encrypted, or a link to one that each user makes."""
    for path in paths:
        with suppress(FileError):
            yield project.source(path)
