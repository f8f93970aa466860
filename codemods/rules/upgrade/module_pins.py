"""The findings and the steps of --upgrade itself: the constraints, and what the user must run."""

from collections.abc import Iterator
from contextlib import suppress

import hcl_rewrite as hcl
from codemods.catalogue.upgrades.notices import goal
from codemods.engine.findings import Finding, Fix, Note, Step
from codemods.engine.pins import Goal, raised
from codemods.engine.project import Project
from codemods.errors import FileError
from codemods.rules.upgrade.wording import Needs, floor_for, pin_finding
from codemods.terraform.deployments import is_library, is_showcase
from codemods.terraform.findings import PROVIDERS
from codemods.terraform.module import Module
from codemods.terraform.terragrunt import unit_in
from codemods.terraform.version_constraints import (
    Constraint,
    admitted,
    constraints,
    generated_constraints,
)
from codemods.terraform.versions import is_upgraded_alone, other_users

INIT = Step(
    "Run `terraform init -upgrade` (or `tofu`, or `terragrunt`) in each root module, commit the "
    "lock files, and read the plan."
)


def pins(module: Module, name: str, needs: Needs) -> Iterator[Finding | Note]:
    target = goal(name, module.settings.upgrade[name])
    own = [each for each in constraints(module, name) if each.text.strip()]
    unit = unit_in(module.project, module.folder)
    generated = generated_constraints(unit, name) if unit else []
    is_remote = unit is not None and unit.module_folder is None
    if not (own or generated or is_remote or module.mentions((f"{name}_", f'"{name}"'))):
        return
    target = target._replace(is_shared=bool(own) and not is_upgraded_alone(module))
    for constraint in (*own, *generated):
        is_widened = constraint in own and (target.is_shared or _serves_others(module))
        floor = floor_for(name, needs, module.settings, *[target.floor] * (not is_widened))
        aim = target._replace(floor=floor, is_capped=target.is_capped and not is_widened)
        if len(module.project.names_of(constraint.path)) > 1:
            aim = goal(name, module.settings.upgrade[name])  # all that link to it must agree
        if found := _finding(module, name, constraint, aim):
            yield found
    yield Note(INIT)
    if remote := module.project.memo(_remote_modules):
        yield Note(
            Step(
                "Check that these remote modules take the new version, and raise them if not: "
                f"{', '.join(remote)}."
            )
        )


def _serves_others(module: Module) -> bool:
    """An example is a root, though nobody deploys it."""
    return is_library(module) and not (is_showcase(module) and not module.callers)


def _finding(module: Module, name: str, constraint: Constraint, aim: Goal) -> Finding | None:
    code, new = constraint.expression, None
    try:
        new = raised(constraint.text, lambda x: admitted(name, constraint._replace(text=x)), aim)
    except FileError:
        if code is not None:
            raise
    if new == constraint.text:
        return None
    if new is None:
        fix = Fix.declined("It is worked out from other values. Check it there.")
    elif code is None:
        fix = Fix.declined("It is in a JSON or an override file. Change it by hand.")
    elif others := other_users(module.project, constraint.path):
        fix = Fix.declined(f"{others[0].path} takes it too. Upgrade all that do in one run.")
    else:
        fix = Fix.of(hcl.replace(code, hcl.quote(new)))
    place = constraint.path, constraint.line or 1, code.column if code else 1
    return pin_finding(place, PROVIDERS, name, module.settings, constraint.text, new, fix)


def _remote_modules(project: Project) -> list[str]:
    found = set()
    for module in map(Module(project.unpatched(), "").at, project.upgrading):
        with suppress(FileError):  # a broken module is reported by itself
            for call in (each for each in module.calls if not module.child(each)):
                parts = (call.value(name) for name in ("source", "version"))
                found.add(" ".join(part.string or part.text for part in parts if part))
            if (unit := unit_in(project, module.folder)) and unit.module_folder is None:
                found.add(unit.source_name)
    return [f"`{name}`" for name in sorted(found) if name]
