"""The versions of the engine and of providers that a module declares."""

import posixpath
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import reduce
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.engine.source import Source
from codemods.engine.versions import Versions, spans_of
from codemods.errors import FileError
from codemods.terraform.deployments import LOCK_FILE, terragrunt_units
from codemods.terraform.files import is_json, is_loaded, is_override, parse, unshadowed
from codemods.terraform.module import Module
from codemods.terraform.terragrunt import UNREAD, TerragruntUnit


class Constraint(NamedTuple):
    text: str
    path: str
    line: int | None
    expression: hcl.Expression | None  # None where we can't edit it: in JSON or an override


def versions(module: Module, name: str) -> Versions:
    """Those in force of "terraform" or of a provider, in any deployment of the module."""
    known = module.memo(_known)
    if name not in known:
        declared = _declared(module, name, frozenset())
        known[name] = module.project.versions(name, declared, module.folder)
    return known[name]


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


def _declared(module: Module, name: str, below: frozenset[Module]) -> Versions | None:
    """The lock's version, or else its own range narrowed by each caller and Terragrunt unit."""
    own = _range(constraints(module, name), name)
    units = [_in_unit(module, unit, name) for unit in terragrunt_units(module)]
    if lock := _locked(module, module.folder, name, own):
        return reduce(Versions.either, filter(None, units), lock) if units else lock
    if module in below:
        return own
    try:
        parents = dict.fromkeys(parent for parent, _ in module.callers)
        above = [_declared(parent, name, below | {module}) for parent in parents]
    except FileError:
        return own  # a broken caller narrows nothing, and is reported by itself
    narrowed = [*units, *(_narrowed(own, caller) for caller in above)]
    known = [range_ for range_ in narrowed if range_]
    if not known or module.broken_callers:
        return own
    if len(known) < len(narrowed):  # a caller with no constraint gets the newest
        known.append(Versions.newest(name, "a caller with no constraint"))
    return reduce(Versions.either, known)


def _in_unit(module: Module, unit: TerragruntUnit, name: str) -> Versions | None:
    own = None
    with suppress(FileError):  # generated code that we can't read narrows nothing
        sources = unit.files(is_loaded)
        found = _constraints(((x, s) for x in unshadowed(sources) if (s := sources[x])), name)
        own = _range([constraint for constraint in found if UNREAD not in constraint.text], name)
    own = own or _range(constraints(module, name), name)
    locks = (_locked(module, folder, name, own) for folder in (unit.folder, module.folder))
    return next(filter(None, locks), own)


def _range(found: list[Constraint], name: str) -> Versions | None:
    ranges = [admitted(name, constraint) for constraint in found if constraint.text.strip()]
    both = reduce(Versions.both, ranges) if ranges else None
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
        if ("required_version" if name == "terraform" else "provider") not in source.text:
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
    for settings in document.blocks("terraform"):
        if name == "terraform":
            yield settings.value("required_version")
        for providers in settings.blocks("required_providers"):
            for local_name, entry in providers.attributes.items():
                if not isinstance(entry.value, hcl.ObjectExpr):
                    yield entry.value if local_name == name else None
                    continue
                source = entry.value.get("source")
                if local_name == name or _is_official(source.string if source else None, name):
                    yield entry.value.get("version")
    yield from (provider.value("version") for provider in document.blocks("provider", name))


def _is_official(source: str | None, name: str) -> bool:
    parts = (source or "").lower().split("/")
    return parts[-2:] in (["hashicorp", name], ["opentofu", name], ["-", name])
