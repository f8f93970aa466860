"""The ways in which a root module is deployed, each with its inputs."""

import posixpath
from collections.abc import Iterable
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.engine.project import Project
from codemods.engine.source import Source
from codemods.engine.tree import upward
from codemods.errors import FileError
from codemods.gathering import grouped
from codemods.terraform import files
from codemods.terraform.constraints import PRIMITIVES
from codemods.terraform.evaluator import Evaluator
from codemods.terraform.module import Module
from codemods.terraform.terragrunt import UNREAD, TerragruntUnit, is_unit_file, units_by_module
from codemods.terraform.values import Unknown, Value, fixed, text_or_none

LOCK_FILE = ".terraform.lock.hcl"
VARIABLE_FILES = (".tfvars", ".tfvars.json")

_SHARED = ("common", "global", "shared")
_BOOLS = ("true", "false")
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


def with_file(module: Module, path: str) -> Deployment:
    """With a file of variables, whether or not it fits."""
    inputs = (*by_default(module).inputs, *_shared(module, path), _read(module.project, path))
    return Deployment(path, inputs)


def loaded_unasked(module: Module) -> list[str]:
    return _in_order(filter(_is_loaded_unasked, module.project.files(module.folder)))


def is_library(module: Module) -> bool:
    """Nobody here deploys it, but to show or test it. Its variables may have any value."""
    return not any(
        _is_deployed(each) and (each is module or not is_showcase(each))
        for each in module.with_callers()
    )


def is_showcase(module: Module) -> bool:
    """An example or a test, which says nothing of how others use what it calls."""
    return not _SHOWCASES.isdisjoint(module.folder.split("/"))


def is_open_to_anyone(module: Module, variable: hcl.Block) -> bool:
    """Whether a caller out of sight may set this variable, of the module or of one above it."""
    homes = (x for x in module.with_callers() if x.variables.get(variable.labels[0]) is variable)
    home = next(homes, module)
    if not home.memo(is_library):
        return False
    # What runs as it stands may as well be a root: it gives its children their inputs, and its own
    # bools are taken for plain switches.
    if any(x is not home and x.memo(runs_as_it_stands) for x in home.with_callers()):
        return False
    kind, default = (home.argument(variable, name) for name in ("type", "default"))
    is_switch = kind.value.text == "bool" if kind else default and default.value.text in _BOOLS
    return not (is_switch and home.memo(runs_as_it_stands))


def terragrunt_units(module: Module) -> list[TerragruntUnit]:
    return module.project.memo(units_by_module).get(module.folder, [])


def _is_deployed(module: Module) -> bool:
    """Libraries too have inputs for their tests, a stray lock file or a provider with an alias."""
    defaults, found = by_default(module), deployments(module)
    others = (posixpath.relpath(x.name, defaults.name) for x in found if x.name != defaults.name)
    if defaults.inputs or any(_SHOWCASES.isdisjoint(path.split("/")) for path in others):
        return True
    is_configured = any("alias" not in x.attributes for x in _configured_providers(module))
    is_complete = _has_backend(module) or is_configured or _needs_no_input(module)
    return bool(found) and is_complete and _looks_like_a_root(module)


def runs_as_it_stands(module: Module) -> bool:
    return not module.callers and not is_showcase(module) and _needs_no_input(module)


def _needs_no_input(module: Module) -> bool:
    return all(module.argument(variable, "default") for variable in module.variables.values())


def _by_default(module: Module) -> Deployment:
    paths = loaded_unasked(module)
    return Deployment(module.folder or ".", tuple(_read(module.project, path) for path in paths))


def _deployments(module: Module) -> list[Deployment]:
    project, defaults = module.project, by_default(module)
    found = [
        with_file(module, path)
        for path, is_own in project.memo(variable_files).get(module.folder, {}).items()
        if _fits(module, path, _read(project, path), is_own)
    ]
    units = [Deployment(x.path, _inputs_of(module, x), x) for x in terragrunt_units(module)]
    lacks_inputs = any(
        not module.argument(variable, "default") and not defaults.given(name)
        for name, variable in (module.variables.items() if found else ())
    )
    if units or lacks_inputs or not (found or defaults.inputs or _looks_like_a_root(module)):
        return found + units
    return [defaults, *found]


def shared_files(project: Project, folder: str, path: str) -> list[str]:
    """`prod/common.tfvars` goes with `prod/rds.tfvars`, which is named after its module."""
    beside = project.files(posixpath.dirname(path)) if _is_named_after(path, folder) else []
    return [x for x in beside if x.endswith(VARIABLE_FILES) and _stem(x) in _SHARED and x != path]


def _shared(module: Module, path: str) -> list[Value]:
    return [_read(module.project, x) for x in shared_files(module.project, module.folder, path)]


def _is_named_after(path: str, folder: str) -> bool:
    return _stem(path) == posixpath.basename(folder)


def _stem(path: str) -> str:
    return posixpath.basename(path).partition(".")[0]


def _looks_like_a_root(module: Module) -> bool:
    if _has_backend(module):
        return True
    if module.callers:
        return False
    locked = posixpath.join(module.folder, LOCK_FILE) in module.project.files(module.folder)
    return bool(_configured_providers(module)) or locked or not module.variables


def _has_backend(module: Module) -> bool:
    return any(x.block("backend") or x.block("cloud") for x in module.blocks("terraform"))


def _configured_providers(module: Module) -> list[hcl.Block]:
    return [each for each in module.blocks("provider") if each.attributes.keys() - {"alias"}]


def _fits(module: Module, path: str, inputs: Value, is_own: bool) -> bool:
    """Terraform only warns of an undeclared name, but a backend's settings aren't inputs."""
    if not isinstance(inputs, dict):
        return is_own
    declared = len(inputs.keys() & module.variables.keys())
    is_named = _is_named_after(path, module.folder) and not module.callers
    if is_named and not inputs:
        return bool(shared_files(module.project, module.folder, path))
    if is_own or is_named:
        return 2 * declared >= len(inputs) > 0
    return declared == len(inputs) > 0 and not module.callers


def variable_files(project: Project) -> dict[str, dict[str, bool]]:
    """By the folder of each module that they may be for, with whether they lie in or below it."""
    paths = [path for path in project.code_files if path.endswith(VARIABLE_FILES)]
    code = (p for p in project.code_files if paths and (files.is_loaded(p) or is_unit_file(p)))
    modules = dict.fromkeys(map(posixpath.dirname, code))
    by_name = grouped((posixpath.basename(folder), folder) for folder in modules)
    found: dict[str, dict[str, bool]] = {}
    for path in paths:
        above = list(upward(posixpath.dirname(path)))
        if above[0] in modules and _is_loaded_unasked(path):
            continue
        for folder in by_name.get(_stem(path), ()):
            found.setdefault(folder, {})[path] = False
        if (home := next((folder for folder in above if folder in modules), None)) is not None:
            found.setdefault(home, {})[path] = True
            continue
        # `envs/prod.tfvars` beside `infra/`: the modules that share the longest path with it.
        near = ([m for m in modules if m.startswith(posixpath.join(x, ""))] for x in above)
        for folder in next(filter(None, near), []):
            found.setdefault(folder, {})[path] = False
    return found


def _is_loaded_unasked(path: str) -> bool:
    name = posixpath.basename(path).removesuffix(".json")
    return name == "terraform.tfvars" or name.endswith(".auto.tfvars")


def _in_order(paths: Iterable[str]) -> list[str]:
    return sorted(paths, key=lambda path: (".auto.tfvars" in path, path))


def _read(project: Project, path: str) -> Value:
    try:
        return _settings(project.source(path))
    except FileError:
        return fixed(path)  # often a template, or encrypted


def _settings(source: Source) -> Value:
    settings = files.parse(source).attributes
    return {name: Evaluator().evaluate(setting.value) for name, setting in settings.items()}


def _inputs_of(module: Module, unit: TerragruntUnit) -> tuple[Value, ...]:
    """Terragrunt passes its inputs in the environment, which any tfvars file overrides."""
    unread = fixed(unit.path)
    try:
        code = (x for x in unit.files(files.is_override).values() if x and "variable" in x.text)
        redeclares = any(source not in module.sources for source in code)
        given = unit.files(_is_loaded_unasked)
        in_files = (
            _settings(source) if source and UNREAD not in source.text else unread
            for source in map(given.get, _in_order(given))
        )
        return (*[unread] * redeclares, *(_received(module, x) for x in unit.inputs), *in_files)
    except FileError:
        return (unread,)


def _received(module: Module, inputs: Value) -> Value:
    """The environment holds text, which Terraform parses only for a type that is not primitive."""

    def parsed(name: str, value: Value) -> Value:
        kind = name in module.variables and module.argument(module.variables[name], "type")
        if not kind or kind.value.text in PRIMITIVES:
            return text_or_none(value)
        return None if isinstance(value, str) else value

    if not isinstance(inputs, dict):
        return inputs
    return {
        name: Unknown("TF_VAR", value) if (got := parsed(name, value)) is None else got
        for name, value in inputs.items()
    }
