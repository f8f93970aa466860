"""Whether the user has said that a loss is meant."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from codemods.engine.allowance import allows, in_comments
from codemods.engine.project import Project
from codemods.engine.source import Source
from codemods.errors import FileError
from codemods.terraform.addresses import Address, names_for
from codemods.terraform.changes.forecast import Forecast
from codemods.terraform.deployments import loaded_unasked
from codemods.terraform.module import Module


def is_allowed(module: Module, address: Address, deployments: Sequence[str] = ()) -> bool:
    """By an option, by a comment in the module, or by one in the file of each deployment."""
    names = names_for(address)
    own = (allows(in_comments(_readable(module.project, [path])), names) for path in deployments)
    patterns = (*module.settings.allow_delete, *module.memo(_comments))
    return allows(patterns, names) or (bool(deployments) and all(own))


def is_allowed_in(forecast: Forecast, address: Address) -> bool:
    """Also by a comment in a module that the deployment calls."""
    deployment = forecast.view.new
    return is_allowed(forecast.module, address, [deployment.name] if deployment else []) or any(
        allows(module.memo(_comments), names_for(rest)) for module, rest in forecast.levels(address)
    )


def _comments(module: Module) -> list[str]:
    return list(in_comments((*module.sources, *_readable(module.project, loaded_unasked(module)))))


def _readable(project: Project, paths: Iterable[str]) -> Iterator[Source]:
    """A file of inputs may be encrypted, or a link to one that each user makes."""
    for path in paths:
        with suppress(FileError):
            yield project.source(path)
