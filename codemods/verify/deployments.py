"""The deployments that a change touches, each with what it was at the base."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from codemods.engine.allowance import in_comments
from codemods.engine.project import Project
from codemods.errors import FileError
from codemods.terraform.changes.predecessors import predecessor
from codemods.terraform.deployments import (
    VARIABLE_FILES,
    Deployment,
    by_default,
    deployments,
    loaded_unasked,
    shared_files,
    with_file,
)
from codemods.terraform.module import Module
from codemods.terraform.terragrunt import unit_in
from codemods.verify.change import Change
from codemods.verify.offline.target import Target
from codemods.verify.result import Check


class Job(NamedTuple):
    subject: str
    old: Target | None  # None for a new deployment
    new: Target
    allowed: tuple[str, ...] = ()  # by comments in its files of inputs
    is_called: bool = False  # a library, which needs no plan of its own if a caller has one
    has_resources: bool = True  # at the base


def jobs(change: Change) -> Iterator[Job | Check]:
    """A check is for what can't be planned at all."""
    affected, project = change.affected, change.project
    changed = affected.modules()
    changed += _callers_elsewhere(change, changed)
    for folder in sorted({*changed, *affected.modules_given_inputs()}):
        module = Module(project, folder)
        try:
            if module.paths:
                yield from _of_module(change, module, folder in changed)
            elif folder in changed:
                yield _unplanned(
                    _subject(folder), "it is gone, and whatever it deployed is no longer managed"
                )
            unit = unit_in(project, folder) or unit_in(affected.before, folder)
            is_remote = unit and not (
                unit.module_folder is not None and Module(project, unit.module_folder).paths
            )
            if unit and is_remote and affected.touches(unit.files_read()):
                yield _unplanned(
                    f"unit {unit.path}",
                    "its module is not in this project, and Terragrunt is not run here",
                )
        except FileError:  # the engine says better what is wrong with the file
            bare = Target(folder, Deployment(folder, ()), {}, {})
            yield Job(
                _subject(folder), bare if Module(affected.before, folder).paths else None, bare
            )


def _callers_elsewhere(change: Change, changed: list[str]) -> list[str]:
    """A library that is asked for by itself is still planned through what calls it."""
    found: set[str] = set()
    for folder in changed:
        with suppress(FileError):
            _, *callers = Module(change.project, folder).with_callers()
            if not any(caller.folder in changed for caller in callers):
                found |= {x.folder for x in callers if not change.affected.is_excluded(x)}
    return sorted(found)


def _of_module(change: Change, module: Module, is_changed: bool) -> list[Job | Check]:
    before = change.affected.before
    was = predecessor(module) or Module(before, module.folder)
    olds = {each.name: each for each in deployments(was)} if was.paths else {}
    found: list[Job | Check] = []
    own = deployments(module)
    if was.paths:
        # A file that fits one side is still passed on the other, where Terraform only warns.
        names = {x.name for x in (*own, *olds.values()) if x.name.endswith(VARIABLE_FILES)}
        both = sorted(x for x in names if _exists(before, x) and _exists(module.project, x))
        own = own + [with_file(module, x) for x in both if all(x != each.name for each in own)]
        olds |= {x: with_file(was, x) for x in both if x not in olds}
    for new in own or [by_default(module)]:
        name = module.project.renamed().get(new.name, new.name)
        old, home = olds.pop(name, None), was
        if _is_default(module, new):
            old = by_default(was) if was.paths else None
        elif old is None and (unit := unit_in(before, name.rpartition("/")[0])) and new.unit:
            home = Module(before, unit.module_folder or unit.folder)  # it had another source
            old = next((x for x in deployments(home) if x.name == name), None)
            if old is None:
                found.append(
                    _unplanned(
                        _subject(module.folder, new), "its old module is not in this project"
                    )
                )
                continue
        files = _files(module, new)
        if is_changed or change.affected.touches([*files, *(_files(home, old) if old else ())]):
            sources = filter(None, map(module.project.find, files if _is_readable(new) else ()))
            subject = _subject(module.folder, None if _is_default(module, new) else new)
            targets = Target.of(home, old) if old else None, Target.of(module, new)
            allowed, is_called = tuple(in_comments(sources)), not own and bool(module.callers)
            found.append(Job(subject, *targets, allowed, is_called, bool(was.resources())))
    gone = (
        x for x in olds.values() if not _is_default(was, x) and not _exists(module.project, x.name)
    )
    reason = "that file is gone, and whatever it deployed is no longer managed"
    return found + [_unplanned(_subject(module.folder, each), reason) for each in gone]


def _exists(project: Project, path: str) -> bool:
    return path in project.files(posixpath.dirname(path))


def _is_readable(deployment: Deployment) -> bool:
    """A file of inputs may be encrypted."""
    return deployment.unit is not None or all(isinstance(x, dict) for x in deployment.inputs)


def _is_default(module: Module, deployment: Deployment) -> bool:
    return deployment.name == by_default(module).name


def _files(module: Module, deployment: Deployment) -> list[str]:
    if unit := deployment.unit:
        own = [*unit.files_read(), *(x for x in module.project.files(unit.folder) if ".tf" in x)]
    elif _is_default(module, deployment):
        own = []
    else:
        own = [deployment.name, *shared_files(module.project, module.folder, deployment.name)]
    return [*loaded_unasked(module), *own]


def _subject(folder: str, deployment: Deployment | None = None) -> str:
    return f"module {folder or '.'}" + (f", with {deployment.name}" if deployment else "")


def _unplanned(subject: str, reason: str) -> Check:
    return Check(subject, unchecked=[reason])
