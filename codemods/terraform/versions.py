"""The versions of the engine and of providers that a module declares."""

import posixpath
from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.engine.source import Source
from codemods.engine.versions import Versions, spans_of
from codemods.errors import FileError
from codemods.terraform.files import is_json, is_override
from codemods.terraform.module import Module, parse

LOCK_FILE = ".terraform.lock.hcl"


class Constraint(NamedTuple):
    text: str
    path: str
    line: int | None
    expression: hcl.Expression | None  # None where we can't edit it: in JSON or an override


def declared(module: Module, name: str) -> Versions | None:
    """The lock's version, or else the module's own range narrowed by its callers'."""
    return _declared(module, name, frozenset())


def constraints(module: Module, name: str) -> list[Constraint]:
    """The module's own constraints on "terraform" or a provider. An override's replace them."""
    ordinary: list[Constraint] = []
    overriding: list[Constraint] = []
    for path, source in zip(module.paths, module.sources, strict=True):
        if ("required_version" if name == "terraform" else "provider") not in source.text:
            continue
        found = list(_in_json(source, name) if is_json(path) else _in_hcl(source, name))
        if not is_override(path):
            ordinary += found
        elif found:
            overriding = [constraint._replace(expression=None) for constraint in found]
    return overriding or ordinary


def locked(module: Module, name: str) -> Versions | None:
    source = module.project.find(posixpath.join(module.folder, LOCK_FILE))
    for block in parse(source).blocks("provider") if source else ():
        pin = block.value("version")
        if block.labels and _is_official(block.labels[0], name) and pin and pin.string:
            return admitted(name, Constraint(pin.string, block.document.path, pin.line, None))
    return None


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


def _declared(module: Module, name: str, below: frozenset[str]) -> Versions | None:
    own = constraints(module, name)
    ranges = [admitted(name, constraint) for constraint in own if constraint.text.strip()]
    versions = reduce(Versions.both, ranges) if ranges else None
    if versions and not versions.spans:
        message = f"no version of {name} satisfies {versions.origin}"
        raise FileError(own[0].path, own[0].line, message)
    if lock := locked(module, name):
        # A lock that the constraints rule out is about to be upgraded: init refuses it.
        return lock if versions is None or versions.both(lock).spans else versions
    if module.folder in below:
        return versions
    try:
        parents = {parent.folder: parent for parent, _ in module.callers}
        above = [_declared(parent, name, below | {module.folder}) for parent in parents.values()]
    except FileError:
        return versions  # a broken caller narrows nothing, and is reported by itself
    narrowed = [_narrowed(versions, caller) for caller in above]
    known = [range_ for range_ in narrowed if range_]
    if not known:
        return versions
    if len(known) < len(narrowed):  # a caller with no constraint gets the newest
        known.append(Versions.newest(name, "a caller with no constraint"))
    return reduce(Versions.either, known)


def _narrowed(own: Versions | None, caller: Versions | None) -> Versions | None:
    if own and caller:
        both = own.both(caller)
        return both if both.spans else own
    return own or caller


def _in_hcl(source: Source, name: str) -> Iterator[Constraint]:
    for expression in _constraint_expressions(parse(source), name):
        if expression and (text := expression.string) is not None:
            yield Constraint(text, source.path, expression.line, expression)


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


def _in_json(source: Source, name: str) -> Iterator[Constraint]:
    from codemods.terraform.side_files import json_values, read_json

    places = [
        ("terraform", "required_providers", name),
        ("terraform", "required_providers", name, "version"),
        ("provider", name, "version"),
    ]
    document = read_json(source)
    for keys in [("terraform", "required_version")] if name == "terraform" else places:
        for text in json_values(document, *keys):
            if isinstance(text, str):
                yield Constraint(text, source.path, None, None)


def _is_official(source: str | None, name: str) -> bool:
    parts = (source or "").lower().split("/")
    return parts[-2:] in (["hashicorp", name], ["opentofu", name], ["-", name])
