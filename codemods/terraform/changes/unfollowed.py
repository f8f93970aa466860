"""Changes to a deployment as a whole, whose outcome the code doesn't show."""

from collections.abc import Iterator

from codemods.engine.project import Project
from codemods.errors import FileError
from codemods.terraform.changes.views import old_unit
from codemods.terraform.deployments import (
    VARIABLE_FILES,
    by_default,
    deployments,
    is_library,
    is_showcase,
    loaded_unasked,
)
from codemods.terraform.files import parse
from codemods.terraform.module import Module
from codemods.terraform.terragrunt import unit_in
from codemods.terraform.values import form_of


def unfollowed(module: Module) -> Iterator[str]:
    project, base = module.project, module.base
    if base is None or is_showcase(module):
        return
    for path in _edited_inputs(module):
        if error := _error(project, path):
            yield f"{path} changed, and can't be read ({error.message}). Check the plan."
    unit, was = unit_in(project, module.folder), unit_in(base.project, module.folder)
    gone = [was.path] if was and not unit else []
    if base.paths and not base.errors(needed=True) and not is_library(base) and not base.callers:
        own = (x.name for x in deployments(base) if not x.unit and x.name != by_default(base).name)
        if module.paths:
            gone += [name for name in own if not project.find(name)]
        elif any(not x.unit for x in deployments(base)):
            gone += base.paths[:1]
    for path in gone if gone and not _was_moved(module, gone) else ():
        name = path if module.paths or was else module.folder or "The root module"
        yield f"{name} is gone. What it deployed stays live, and nothing manages it any more."
    if unit and unit.module_folder is None and (earlier := old_unit(project, unit)):
        is_same = (unit.source_name, form_of(unit.inputs)) == (
            earlier.source_name,
            form_of(earlier.inputs),
        )
        if not is_same:
            yield f"{unit.path} gives other inputs to a module that we can't read. Check the plan."


def broken_inputs(module: Module) -> list[FileError]:
    """A tfvars file may be a template, or encrypted. One that used to parse is neither."""
    base = module.project.base
    sound = (path for path in _edited_inputs(module) if base and not _error(base, path))
    return [error for path in sound if (error := _error(module.project, path))]


def _edited_inputs(module: Module) -> list[str]:
    if not any(path.endswith(VARIABLE_FILES) for path in module.project.changed):
        return []
    paths = (*loaded_unasked(module), *(each.name for each in deployments(module)))
    return [x for x in paths if x in module.project.changed and x.endswith(VARIABLE_FILES)]


def _error(project: Project, path: str) -> FileError | None:
    try:
        parse(project.source(path))
    except FileError as error:
        return error
    return None


def _was_moved(module: Module, paths: list[str]) -> bool:
    return set(paths) <= set(module.project.renamed().values())
