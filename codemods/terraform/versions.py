"""The versions of the engine and of providers that a module declares."""

import posixpath
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial, reduce
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.engine.project import Project
from codemods.engine.source import Source
from codemods.engine.versions import TITLES, Versions, in_force, segments, spans_of
from codemods.errors import FileError
from codemods.gathering import reachable
from codemods.terraform.deployments import LOCK_FILE, deployments, is_showcase, terragrunt_units
from codemods.terraform.files import is_json, is_loaded, is_override, parse, unshadowed
from codemods.terraform.generated import generated_code
from codemods.terraform.module import Module, children_of
from codemods.terraform.terragrunt import UNREAD, TerragruntUnit, units


class Constraint(NamedTuple):
    text: str
    path: str
    line: int | None
    expression: hcl.Node | None  # None where we can't edit it: in JSON or an override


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


def called_version(call: hcl.Block) -> Versions:
    """Of the module that a call names: by its `version`, or by a `ref` that is one."""
    source, pin = call.value("source"), call.value("version")
    tag = ((source and source.string) or "").partition("ref=")[2].partition("&")[0]
    with suppress(FileError):
        if text := (pin and pin.string) or tag:
            return admitted("module", Constraint(text, call.document.path, None, None))
    return Versions.newest("module", "no version")


def is_upgraded_alone(module: Module) -> bool:
    """Whether --upgrade moves every configuration that the module is in."""
    return not _left_behind(module)


def predates_hcl2(module: Module) -> bool:
    own = _range(constraints(module, "terraform"), "terraform")
    return own is not None and not own.admits("0.12")


def can_raise(module: Module, constraint: Constraint) -> bool:
    project = module.project
    is_editable = constraint.expression is not None and project.may_patch(constraint.path)
    folders = {module.folder, *map(posixpath.dirname, project.names_of(constraint.path)[1:])}
    return is_editable and folders <= project.upgrading and not predates_hcl2(module)


def generated_constraints(unit: TerragruntUnit, name: str) -> list[Constraint]:
    """Those in a unit's `generate` blocks. One that is spelled out there has its expression."""
    found = []
    for code in generated_code(unit):
        for each in filter(None, _constraint_expressions(code.document, name)):
            place = code.place_of(each) if each.string is not None else None
            found.append(Constraint(each.string or each.text, code.path, code.line_of(each), place))
    return found


def other_users(project: Project, path: str) -> list[TerragruntUnit]:
    """The units that take their settings from a file, and that --upgrade doesn't move."""
    left = (x for x in project.memo(units).values() if x.folder not in project.upgrading)
    return [unit for unit in left if path in (unit.path, *unit.included)]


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
                _range([x for x in constraints(root, name) if not can_raise(root, x)], name)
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
    for root in module.with_callers():
        fixed += _stuck_in(root, name)
        for unit in terragrunt_units(root):
            pins = generated_constraints(unit, name)
            if not all(x.expression and project.may_patch(x.path) for x in pins) or any(
                other_users(project, pin.path) for pin in pins
            ):
                fixed.append(_in_unit(unit, name))
    held = [*filter(None, outside), *(x for x in fixed if x and not x.admits(major))]
    return reduce(Versions.either, held) if held else None


def constraints(module: Module, name: str) -> list[Constraint]:
    """The module's own constraints on "terraform" or a provider."""
    return _constraints(zip(module.paths, module.sources, strict=True), name)


def bare_name_caveat(module: Module, document: hcl.Document) -> str | None:
    """Terraform 0.11 can't read a name without quotes. A file that has one rules 0.11 out."""
    caveat = versions(module, "terraform").caveat("0.12")
    values = (item.value for item in document.walk() if isinstance(item, hcl.Attribute))
    return None if not caveat or any(isinstance(x, hcl.Traversal) for x in values) else caveat


def admitted(name: str, constraint: Constraint) -> Versions:
    origin = f'"{constraint.text}" in {constraint.path}'
    try:
        clauses = [_clause(name, text.strip(), origin) for text in constraint.text.split(",")]
    except ValueError as error:
        message = f"invalid version constraint {constraint.text!r}: {error}"
        raise FileError(constraint.path, constraint.line, message) from None
    return reduce(Versions.both, clauses)


def _clause(name: str, text: str, origin: str) -> Versions:
    number = text.lstrip("<>=!~ ")
    operator = text.removesuffix(number).strip()
    if operator == "~>" and "." not in number and name == "terraform":
        operator = ">="  # the engine's own version is read by another library than providers'
    return Versions(name, spans_of(operator, number), origin)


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
    own = _range(constraints(module, name), name)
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
            children = _narrowed(children, _range(constraints(child, name), name))
    allowed = _narrowed(own, children)
    locks = (_locked(module, folder, name, allowed) for folder in folders)
    # With no constraint of its own it is taken to use the newest that they allow.
    return next(filter(None, locks), allowed if own else children and children.ceiling())


def _descendants(module: Module) -> list[Module]:
    return reachable([module], children_of)[1:]


def _in_unit(unit: TerragruntUnit, name: str) -> Versions | None:
    with suppress(FileError):  # generated code that we can't read narrows nothing
        sources = unit.files(is_loaded)
        found = _constraints(((x, s) for x in unshadowed(sources) if (s := sources[x])), name)
        if name == "terraform" and (text := unit.engine_constraint):
            found.append(Constraint(text, unit.path, None, None))
        return _range([constraint for constraint in found if UNREAD not in constraint.text], name)
    return None


def _range(found: list[Constraint], name: str) -> Versions | None:
    ranges = [admitted(name, constraint) for constraint in found if constraint.text.strip()]
    both = reduce(Versions.both, ranges) if ranges else None
    if both and not both.spans and len(spellings(name)) > 1:
        return reduce(Versions.either, ranges)  # each provider may have its own
    if both and not both.spans:
        cause = f"no version of {name} satisfies {both.origin}"
        raise FileError(found[0].path, found[0].line, cause)
    return both


def _locked(module: Module, folder: str, name: str, allowed: Versions | None) -> Versions | None:
    source = module.project.find(posixpath.join(folder, LOCK_FILE))
    for block in parse(source).blocks("provider") if source else ():
        pin = block.value("version")
        if block.labels and _is_official(block.labels[0], name) and pin and pin.string:
            lock = admitted(name, Constraint(pin.string, block.document.path, pin.line, None))
            # A lock that the constraints rule out is about to be upgraded: init refuses it.
            return lock if allowed is None or allowed.both(lock).spans else None
    return None


def _constraints(sources: Iterable[tuple[str, Source]], name: str) -> list[Constraint]:
    """An override's replace the others."""
    ordinary: list[Constraint] = []
    overriding: list[Constraint] = []
    for path, source in sources:
        words = ("required_version",) if name == "terraform" else ("provider", "version")
        if not all(word in source.text for word in words):
            continue
        editable = not is_json(path) and not is_override(path)
        found = [
            Constraint(
                text, source.path, None if is_json(path) else code.line, code if editable else None
            )
            for code in _constraint_expressions(parse(source), name)
            if code and (text := code.string) is not None
        ]
        if is_override(path):
            overriding = found or overriding
        else:
            ordinary += found
    return overriding or ordinary


def _narrowed(own: Versions | None, caller: Versions | None) -> Versions | None:
    if own and caller:
        both = own.both(caller)
        return both if both.spans else own
    return own or caller


def _constraint_expressions(document: hcl.Document, name: str) -> Iterator[hcl.Expression | None]:
    names = spellings(name)
    for settings in document.blocks("terraform"):
        if name == "terraform":
            yield settings.value("required_version")
        for providers in settings.blocks("required_providers"):
            for local_name, entry in providers.attributes.items():
                if not isinstance(entry.value, hcl.ObjectExpr):
                    yield entry.value if local_name in names else None
                    continue
                source = entry.value.get("source")
                if local_name in names or _is_official(source.string if source else None, name):
                    yield entry.value.get("version")
    yield from (x.value("version") for each in names for x in document.blocks("provider", each))


def _is_official(source: str | None, name: str) -> bool:
    parts = (source or "").lower().split("/")
    # Anyone may publish a provider named `aws`. Of users' other providers, we know no owner.
    is_owner = name not in TITLES or parts[-2:-1] in (["hashicorp"], ["opentofu"], ["-"])
    return is_owner and parts[-1] in spellings(name)


def spellings(name: str) -> tuple[str, ...]:
    """Google's two providers are released together."""
    return (name, "google-beta") if name == "google" else (name,)
