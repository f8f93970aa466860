"""The ways in which a root module is deployed, each with its inputs."""

import posixpath
from typing import NamedTuple

from codemods.engine.project import Project
from codemods.engine.tree import upward
from codemods.errors import FileError
from codemods.gathering import reachable
from codemods.terraform import files
from codemods.terraform.evaluator import Evaluator
from codemods.terraform.module import Module
from codemods.terraform.terragrunt import TerragruntUnit, is_unit_file, units_by_module
from codemods.terraform.values import Value, fixed

LOCK_FILE = ".terraform.lock.hcl"

_VARIABLE_FILES = (".tfvars", ".tfvars.json")
_SHOWCASES = frozenset({"example", "examples", "test", "tests", "fixtures"})


class Deployment(NamedTuple):
    """A root module with one set of inputs."""

    name: str  # its tfvars file or Terragrunt unit; for the defaults, its folder
    inputs: tuple[Value, ...]  # each is a map, or else may set any variable; the later ones win
    unit: TerragruntUnit | None = None

    def given(self, variable: str) -> list[Value]:
        """What it sets a variable to, if it does."""
        for layer in reversed(self.inputs):
            if not isinstance(layer, dict):
                return [fixed(f"var.{variable} in {self.name}")]
            if variable in layer:
                return [layer[variable]]
        return []


def deployments(module: Module) -> list[Deployment]:
    """Those that have this module as their root."""
    return module.memo(_deployments)


def by_default(module: Module) -> Deployment:
    """With only what Terraform loads unasked, whether or not anyone deploys it so."""
    return module.memo(_by_default)


def is_library(module: Module) -> bool:
    """Nobody here deploys it, but to show or test it. Its variables may have any value."""
    return not any(
        deployments(each) and (each is module or _SHOWCASES.isdisjoint(each.folder.split("/")))
        for each in reachable([module], lambda child: (parent for parent, _ in child.callers))
    )


def terragrunt_units(module: Module) -> list[TerragruntUnit]:
    return module.project.memo(units_by_module).get(module.folder, [])


def _by_default(module: Module) -> Deployment:
    return Deployment(module.folder or ".", _loaded_unasked(module.project, module.folder))


def _deployments(module: Module) -> list[Deployment]:
    project, defaults = module.project, by_default(module)
    found = [
        Deployment(path, (*defaults.inputs, inputs))
        for path, is_own in project.memo(_variable_files).get(module.folder, ())
        if _fits(module, inputs := _read(project, path), is_own)
    ]
    units = [
        # Terragrunt passes its inputs in the environment, which any tfvars file overrides.
        Deployment(unit.path, (*_inputs_of(unit), *defaults.inputs, *beside), unit)
        for unit in terragrunt_units(module)
        for beside in [_loaded_unasked(project, unit.folder)]
    ]
    lacks_inputs = any(
        not module.argument(variable, "default") and not defaults.given(name)
        for name, variable in (module.variables.items() if found else ())
    )
    if units or lacks_inputs or not (found or defaults.inputs or _looks_like_a_root(module)):
        return found + units
    return [defaults, *found]


def _looks_like_a_root(module: Module) -> bool:
    if any(x.block("backend") or x.block("cloud") for x in module.blocks("terraform")):
        return True
    if module.callers:
        return False
    configures = any(each.attributes.keys() - {"alias"} for each in module.blocks("provider"))
    locked = posixpath.join(module.folder, LOCK_FILE) in module.project.files(module.folder)
    return configures or locked or not module.variables


def _fits(module: Module, inputs: Value, is_own: bool) -> bool:
    """Terraform only warns of an undeclared name, but a backend's settings aren't inputs."""
    if not isinstance(inputs, dict):
        return is_own
    declared = len(inputs.keys() & module.variables.keys())
    if is_own:
        return 2 * declared >= len(inputs) > 0
    return declared == len(inputs) > 0 and not module.callers


def _variable_files(project: Project) -> dict[str, list[tuple[str, bool]]]:
    """By the folder of each module that they may be for, with whether they lie in or below it."""
    paths = [path for path in project.code_files if path.endswith(_VARIABLE_FILES)]
    code = (p for p in project.code_files if paths and (files.is_loaded(p) or is_unit_file(p)))
    modules = dict.fromkeys(map(posixpath.dirname, code))
    found: dict[str, list[tuple[str, bool]]] = {}
    for path in paths:
        above = list(upward(posixpath.dirname(path)))
        if above[0] in modules and _is_loaded_unasked(path):
            continue
        if (home := next((folder for folder in above if folder in modules), None)) is not None:
            found.setdefault(home, []).append((path, True))
            continue
        # `envs/prod.tfvars` beside `infra/`: the modules that share the longest path with it.
        near = ([m for m in modules if m.startswith(posixpath.join(x, ""))] for x in above)
        for folder in next(filter(None, near), []):
            found.setdefault(folder, []).append((path, False))
    return found


def _is_loaded_unasked(path: str) -> bool:
    name = posixpath.basename(path).removesuffix(".json")
    return name == "terraform.tfvars" or name.endswith(".auto.tfvars")


def _loaded_unasked(project: Project, folder: str) -> tuple[Value, ...]:
    paths = filter(_is_loaded_unasked, project.files(folder))
    return tuple(_read(project, p) for p in sorted(paths, key=lambda p: (".auto.tfvars" in p, p)))


def _read(project: Project, path: str) -> Value:
    try:
        settings = files.parse(project.source(path)).attributes
    except FileError:
        return fixed(path)  # often a template, or encrypted
    return {name: Evaluator().evaluate(setting.value) for name, setting in settings.items()}


def _inputs_of(unit: TerragruntUnit) -> list[Value]:
    try:
        return unit.inputs
    except FileError:
        return [fixed(unit.path)]
