"""The versions of the engine and of providers that are in force in a module."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress
from functools import partial, reduce

import hcl_rewrite as hcl
from codemods.engine.project import Project
from codemods.engine.versions import END, OLDEST, Versions, in_force, segments
from codemods.errors import FileError
from codemods.gathering import reachable
from codemods.terraform.deployments import LOCK_FILE, deployments, is_showcase, terragrunt_units
from codemods.terraform.files import is_loaded, parse, unshadowed
from codemods.terraform.generated import templates_of
from codemods.terraform.module import Module, children_of
from codemods.terraform.terragrunt import UNREAD, TerragruntUnit, units
from codemods.terraform.version_constraints import (
    Constraint,
    admitted,
    constraints,
    constraints_in,
    copied_constraints,
    generated_constraints,
    is_official,
    range_of,
)


def versions(module: Module, name: str) -> Versions:
    """Those in force of "terraform" or of a provider, in any deployment of the module."""
    known = module.memo(_known)
    if name not in known:
        declared, held = _declared(module, name), partial(_held, module, name)
        known[name] = module.project.versions(name, declared, module.folder, held)
    return known[name]


def versions_before(module: Module, name: str) -> Versions:
    """Where --upgrade starts from. A lock says that best, even one that a new pin rules out."""
    deployed = module.project.as_deployed
    old = Module(deployed, module.folder)
    if not old.paths:
        old = Module(module.project.unpatched(), module.folder)
    with suppress(FileError):
        locked = None if old.callers else _locked(old, old.folder, name, None)
        assumed = module.settings.assume_version.get(name)
        return in_force(name, locked or _declared(old, name), assumed)
    return in_force(name, None, None)


def is_upgraded_alone(module: Module) -> bool:
    """Whether --upgrade moves every configuration that the module is in."""
    return not _left_behind(module)


def predates_hcl2(module: Module) -> bool:
    own = range_of(constraints(module, "terraform"), "terraform")
    return own is not None and not own.admits("0.12")


def can_raise(module: Module, constraint: Constraint) -> bool:
    project = module.project
    is_editable = constraint.expression is not None and project.may_patch(constraint.path)
    folders = {module.folder, *map(posixpath.dirname, project.names_of(constraint.path)[1:])}
    return is_editable and folders <= project.upgrading and not predates_hcl2(module)


def other_users(project: Project, path: str) -> list[TerragruntUnit]:
    """The units that take their settings from a file, and that --upgrade doesn't move."""
    left = (x for x in project.memo(units).values() if x.folder not in project.upgrading)
    return [unit for unit in left if path in (unit.path, *unit.included, *templates_of(unit))]


def _left_behind(module: Module) -> list[Module | TerragruntUnit]:
    above = list(module.with_callers())
    users: list[Module | TerragruntUnit] = [x for x in above if not is_showcase(x) or x is module]
    users += (unit for each in above for unit in terragrunt_units(each))
    return [each for each in users if each.folder not in module.project.upgrading]


def _stuck_in(root: Module, name: str) -> list[Versions | None]:
    """The ranges in a module and below it that can't be raised, which no fix changes."""
    known = root.project.memo(_stuck)
    if (root.folder, name) not in known:
        found = known[root.folder, name] = []
        with suppress(FileError):  # a broken module is reported by itself
            found.append(
                range_of([x for x in constraints(root, name) if not can_raise(root, x)], name)
            )
        for child in filter(None, children_of(root)):
            found += [each for each in _stuck_in(child, name) if each not in found]
    return known[root.folder, name]


def _stuck(project: Project) -> dict[tuple[str, str], list[Versions | None]]:
    return {}


def _held(module: Module, name: str) -> Versions | None:
    """The versions that stay in force: outside the run, or by a constraint that can't be raised."""
    project, major = module.project, str(segments(module.settings.upgrade[name])[0])
    outside = (
        _declared(x, name) if isinstance(x, Module) else _in_unit(x, name)
        for x in _left_behind(module)
    )
    fixed: list[Versions | None] = []
    hidden: list[Versions] = []
    for root in module.with_callers():
        fixed += _stuck_in(root, name)
        for unit in terragrunt_units(root):
            pins = generated_constraints(unit, name)
            unread = next((pin for pin in pins if not pin.expression), None)
            if unread or any(
                not project.may_patch(pin.path) or other_users(project, pin.path) for pin in pins
            ):
                fixed.append(_in_unit(unit, name))
            if unread and _is_hidden(unit, name):
                hidden.append(Versions(name, ((OLDEST, END),), f"what {unread.path} generates"))
    held = [*filter(None, outside), *hidden, *(x for x in fixed if x and not x.admits(major))]
    return reduce(Versions.either, held) if held else None


def bare_name_caveat(module: Module, document: hcl.Document) -> str | None:
    """Terraform 0.11 can't read a name without quotes. A file that has one rules 0.11 out."""
    caveat = versions(module, "terraform").caveat("0.12")
    values = (item.value for item in document.walk() if isinstance(item, hcl.Attribute))
    return None if not caveat or any(isinstance(x, hcl.Traversal) for x in values) else caveat


def _known(module: Module) -> dict[str, Versions]:
    return {}


def _declared(module: Module, name: str) -> Versions | None:
    ways = list(_ways(module, name, None, frozenset()))
    if not any(ways):
        return None
    newest = Versions.newest(name, "a caller with no constraint")
    return reduce(Versions.either, (way or newest for way in ways))


def _ways(
    module: Module, name: str, inner: Versions | None, below: frozenset[Module]
) -> Iterator[Versions | None]:
    """The versions in each way that it is run: by a Terragrunt unit, by a caller, or by itself.

    `inner` is the range of the modules below it that lead here.
    """
    own = range_of(constraints(module, name), name)
    own_units = terragrunt_units(module)
    for unit in own_units:
        allowed = _narrowed(inner, _in_unit(unit, name) or own)
        yield _as_root(module, name, allowed, unit.folder, module.folder)
    own = _narrowed(inner, own)
    parents = [] if module in below else list(dict.fromkeys(x for x, _ in module.callers))
    for parent in parents:
        try:
            yield from _ways(parent, name, own, below | {module})
        except FileError:
            yield own  # a broken caller narrows nothing, and is reported by itself
    # `init` reads the root's lock alone, so one that was left in a child says nothing.
    if not (parents or own_units) or any(x.unit is None for x in deployments(module)):
        yield _as_root(module, name, own, module.folder)
    elif module.broken_callers or (own and not own_units and all(map(is_showcase, parents))):
        yield own


def _as_root(module: Module, name: str, own: Versions | None, *folders: str) -> Versions | None:
    """One version serves a whole configuration, so the range of each child holds for all of it."""
    children = None
    for child in module.memo(_descendants):
        with suppress(FileError):  # a broken child narrows nothing, and is reported by itself
            children = _narrowed(children, range_of(constraints(child, name), name))
    allowed = _narrowed(own, children)
    locks = (_locked(module, folder, name, allowed) for folder in folders)
    # With no constraint of its own it is taken to use the newest that they allow.
    return next(filter(None, locks), allowed if own else children and children.ceiling())


def _descendants(module: Module) -> list[Module]:
    return reachable([module], children_of)[1:]


def _in_unit(unit: TerragruntUnit, name: str) -> Versions | None:
    with suppress(FileError):  # generated code that we can't read narrows nothing
        if (found := _filled_in(unit, name)) is None:
            spelled = (each for each in generated_constraints(unit, name) if each.expression)
            found = [*copied_constraints(unit, name), *spelled]
        if name == "terraform" and (text := unit.engine_constraint):
            found.append(Constraint(text, unit.path, None, None))
        return range_of([constraint for constraint in found if UNREAD not in constraint.text], name)
    return None


def _filled_in(unit: TerragruntUnit, name: str) -> list[Constraint] | None:
    """The constraints in the files that it runs among. None if a template can't be filled in."""
    with suppress(FileError):
        files = unit.files(is_loaded)
        if None not in files.values():
            return constraints_in(((x, s) for x in unshadowed(files) if (s := files[x])), name)
    return None


def _is_hidden(unit: TerragruntUnit, name: str) -> bool:
    found = _filled_in(unit, name)
    return found is None or any(UNREAD in each.text for each in found)


def _locked(module: Module, folder: str, name: str, allowed: Versions | None) -> Versions | None:
    source = module.project.find(posixpath.join(folder, LOCK_FILE))
    for block in parse(source).blocks("provider") if source else ():
        pin = block.value("version")
        if block.labels and is_official(block.labels[0], name) and pin and pin.string:
            lock = admitted(name, Constraint(pin.string, block.document.path, pin.line, None))
            # A lock that the constraints rule out is about to be upgraded: init refuses it.
            return lock if allowed is None or allowed.both(lock).spans else None
    return None


def _narrowed(own: Versions | None, caller: Versions | None) -> Versions | None:
    if own and caller:
        both = own.both(caller)
        return both if both.spans else own
    return own or caller
