"""Deployments that would look for their state in another place than where it is."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.errors import FileError
from codemods.terraform import state
from codemods.terraform.changes.differences import Difference, difference
from codemods.terraform.changes.predecessors import predecessor
from codemods.terraform.changes.views import old_unit
from codemods.terraform.files import parse
from codemods.terraform.module import Module
from codemods.terraform.reach import home_of, is_backend_file
from codemods.terraform.state import Location
from codemods.terraform.terragrunt import TerragruntUnit, unit_in


class Stranded(NamedTuple):
    deployment: str
    was_called: str  # another name if its folder was renamed
    setting: str
    difference: Difference
    at: hcl.Node  # in the deployment's own folder
    source: str  # the file that gives the setting


def stranded(module: Module) -> Iterator[Stranded]:
    project = module.project
    if (unit := unit_in(project, module.folder)) and (was := old_unit(project, unit)):
        if was.path == unit.path or _is_the_same_unit(was, unit):
            now = state.of_unit(unit)
            source = now.code.document.path if now and now.code else unit.path
            at = now.code if now and now.code and source == unit.path else unit.document
            for name, found in _moved(state.of_unit(was), now):
                yield Stranded(unit.folder or ".", was.folder or ".", name, found, at, source)
    elif module.mentions(("backend", "cloud")) and (old := predecessor(module)):
        now = state.of_module(module)
        for name, found in _moved(state.of_module(old), now):
            assert now and now.code
            names = module.folder or ".", old.folder or "."
            yield Stranded(*names, name, found, now.code, now.code.document.path)
    yield from _by_settings_files(module)


def _by_settings_files(module: Module) -> Iterator[Stranded]:
    project = module.project
    for path in sorted(filter(is_backend_file, project.changed)):
        is_ours = home_of(project, path) == module.folder and not unit_in(project, module.folder)
        with suppress(FileError):  # it may be any kind of file
            was, now = (side and side.find(path) for side in (project.base, project))
            if (
                is_ours
                and was
                and now
                and state.of_module(module)
                and _is_no_input(module, parse(now))
            ):
                locations = (state.of_settings(parse(source)) for source in (was, now))
                for name, found in _moved(*locations):
                    yield Stranded(path, path, name, found, parse(now).attributes[name], path)


def _is_no_input(module: Module, settings: hcl.Document) -> bool:
    """The variables of a module that is called `backend` may have any names."""
    return not settings.attributes.keys() <= module.variables.keys()


def _is_the_same_unit(old: TerragruntUnit, new: TerragruntUnit) -> bool:
    """One that is deleted and another that is added may share most of their lines, too."""
    if old.document.content.split() == new.document.content.split():
        return True
    was, now = (
        {name: x for layer in unit.inputs if isinstance(layer, dict) for name, x in layer.items()}
        for unit in (old, new)
    )
    changed = [
        x for x in was.keys() & now.keys() if (d := difference(was[x], now[x])) and d.is_sure
    ]
    return len(changed) <= len(was) // 4


def _moved(old: Location | None, new: Location | None) -> list[tuple[str, Difference]]:
    """The surest difference, if any. A setting that one lacks may be given to `init`."""
    if old is None or new is None:
        return []
    if old.backend != new.backend and {old.backend, new.backend} != {"remote", "cloud"}:
        return [("type", Difference(old.backend, new.backend, old.backend != "local"))]
    shared = [name for name in new.settings if name in old.settings]
    found = [(x, d) for x in shared if (d := difference(old.settings[x], new.settings[x]))]
    return sorted(found, key=lambda each: not each[1].is_sure)[:1]
