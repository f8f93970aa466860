"""Pairs each way in which a module is deployed with what that was at the base."""

from collections.abc import Iterator
from typing import NamedTuple

from codemods.engine.project import Project
from codemods.terraform.changes.applied import ReadingFiles
from codemods.terraform.changes.declared import DeclaredMove, declared
from codemods.terraform.changes.predecessors import predecessor
from codemods.terraform.deployments import (
    Deployment,
    by_default,
    deployments,
    is_library,
    is_showcase,
)
from codemods.terraform.module import Module
from codemods.terraform.scope import Scope
from codemods.terraform.terragrunt import TerragruntUnit, units
from codemods.terraform.values import Value, fixed, form_of, is_known


class View(NamedTuple):
    """A module's inputs, before and after. With no deployment they are left open."""

    name: str
    base: Module
    old: Deployment | None = None
    new: Deployment | None = None
    moves: tuple[DeclaredMove, ...] = ()  # that a caller makes in it


def called(deployment: str) -> str:
    return "the root module" if deployment == "." else deployment


def as_root(module: Module) -> list[View]:
    """Its deployments. A library that nothing here calls stands for its unseen callers."""
    if not module.paths:
        return []
    found = deployed(module)
    is_called = any(not is_showcase(parent) for parent, _ in module.callers)
    if is_library(module) and not is_called and (old := predecessor(module)):
        found = [x for x in found if x.name != by_default(module).name]
        return [*found, View("", old, by_default(old), by_default(module)), View("", old)]
    return found


def deployed(module: Module) -> list[View]:
    """Those with this module as their root."""
    return module.memo(_deployed)


def with_inputs(module: Module) -> list[View]:
    """Its deployments, unless no file gives it anything: then they may be set out of sight."""
    found = [view for view in deployed(module) if view.base is predecessor(module)]
    return found if any(x.inputs for view in found for x in (view.old, view.new) if x) else []


def from_callers(module: Module) -> list[View]:
    """What each instance of each call gives it, in the deployments that lead there."""
    old = predecessor(module)
    if old is None or is_library(module):
        return []
    found: dict[object, View] = {}
    for name, was, now in _calls(module, frozenset()):
        ends = [Deployment(name, (_inputs(scope),)) for scope in (was, now)]
        moves = tuple(_moves_inside(now))
        view = View(name, old, ends[0], ends[1], moves)
        found.setdefault((*(form_of(x.inputs[0]) for x in ends), moves), view)
    return list(found.values())


def old_unit(project: Project, unit: TerragruntUnit) -> TerragruntUnit | None:
    """The same unit at the base, or one that may have been moved here."""
    before = project.base.memo(units) if project.base else {}
    if unit.path in before:
        return before[unit.path]
    moved = before.get(project.renamed().get(unit.path, ""))
    return moved if moved and moved.source_name == unit.source_name else None


def _deployed(module: Module) -> list[View]:
    project, old, now = module.project, predecessor(module), deployments(module)
    before = {x.name: x for x in deployments(old) if not x.unit} if old else {}
    views = []
    for new in now:
        if new.unit:
            unit = old_unit(project, new.unit)
            if module.base and unit and unit.module_folder is not None:
                base = module.base.at(unit.module_folder)
                was = next((x for x in deployments(base) if x.name == unit.path), None)
                views += [View(new.name, base, was, new)] if was else []
        elif old:
            was = before.get(new.name)
            if new.name == by_default(module).name:
                is_new_root = not deployments(old) and not old.callers
                was = by_default(old) if is_new_root else before.get(by_default(old).name)
            was = was or before.get(project.renamed().get(new.name, ""))
            if was is None and len(now) == len(before) == 1:
                [was] = before.values()  # its inputs moved into a file, or out of one
            views += [View(new.name, old, was, new)] if was else []
    return views


def _calls(module: Module, below: frozenset[Module]) -> Iterator[tuple[str, Scope, Scope]]:
    for parent, call in module.callers if module not in below else ():
        own = (
            (x.name, ReadingFiles(x.base, x.old), ReadingFiles(parent, x.new))
            for x in deployed(parent)
        )
        outer = (*own, *_calls(parent, below | {module}))
        for name, was, now in outer if not is_showcase(parent) else ():
            earlier = was.module.block("module", *call.labels)
            for key in now.instances_or_any(call) if earlier else ():
                old, new = earlier and was.inside(earlier, key), now.inside(call, key)
                if old and new and old.module.folder == (predecessor(module) or module).folder:
                    yield name, old, new


def _inputs(scope: Scope) -> Value:
    return {name: _detached(scope.variable(name), name) for name in scope.module.variables}


def _detached(value: Value, variable: str, path: str = "") -> Value:
    """Without its references, which would be taken for the module's own."""
    if is_known(value):
        return value
    if isinstance(value, dict):
        return {key: _detached(item, variable, f"{path}.{key}") for key, item in value.items()}
    if isinstance(value, list):
        return [_detached(item, variable, f"{path}[{at}]") for at, item in enumerate(value)]
    return fixed(f"var.{variable} {path}")


def _moves_inside(scope: Scope) -> Iterator[DeclaredMove]:
    """Those that its callers make within one instance of it, by the module's own addresses."""
    for outer in scope.outwards():
        way = scope.prefix[len(outer.prefix) :]
        for source, target, _ in declared(outer.module).moves if way else ():
            if source[: len(way)] == target[: len(way)] == way != source:
                yield DeclaredMove(source[len(way) :], target[len(way) :], None)
