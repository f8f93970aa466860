"""The version constraints that a file spells out, and what each admits."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import reduce
from typing import NamedTuple
from urllib.parse import parse_qsl

import hcl_rewrite as hcl
from codemods.engine.source import Source
from codemods.engine.versions import TITLES, Versions, spans_of
from codemods.errors import FileError
from codemods.terraform.files import is_json, is_loaded, is_override, parse
from codemods.terraform.generated import generated_code, unread_code
from codemods.terraform.module import Module
from codemods.terraform.terragrunt import TerragruntUnit


class Constraint(NamedTuple):
    text: str
    path: str
    line: int | None
    expression: hcl.Node | None  # None where we can't edit it: in JSON or an override


def called_version(call: hcl.Block) -> Versions:
    """Of the module that a call names: by its `version`, or by a `ref` that is one."""
    source, pin = (x.string if x else None for x in map(call.value, ("source", "version")))
    found = module_version(source or "", call.document.path, pin)
    return found or Versions.newest("module", "no version")


def module_version(source: str, path: str, pin: str | None = None) -> Versions | None:
    query = dict(parse_qsl(source.partition("?")[2]))
    with suppress(FileError):
        if text := pin or query.get("ref") or query.get("version"):
            return admitted("module", Constraint(text, path, None, None))
    return None


def generated_constraints(unit: TerragruntUnit, name: str) -> list[Constraint]:
    """Those in a unit's `generate` blocks. One that is spelled out there has its expression.

    Contents that can't be read count as one, unless the module has its own: `init` would then
    refuse a second list of providers.
    """
    found = [Constraint("contents", x.document.path, x.line, None) for x in unread_code(unit, name)]
    if found and copied_constraints(unit, name):
        found = []
    for code in generated_code(unit):
        for each in filter(None, _constraint_expressions(code.document, name)):
            text = None if code.is_masked(each) else each.string
            place = None if text is None else code.place_of(each)
            text = text or code.written[each.start : each.end]
            found.append(Constraint(text, code.path, code.line_of(each), place))
    return found


def copied_constraints(unit: TerragruntUnit, name: str) -> list[Constraint]:
    """Those in the files of a unit and of its module."""
    with suppress(FileError):  # a broken module is reported by itself
        files = unit.files(is_loaded).items()
        return constraints_in(((x, y) for x, y in files if y and is_loaded(y.path)), name)
    return []


def constraints(module: Module, name: str) -> list[Constraint]:
    """The module's own constraints on "terraform" or a provider."""
    return constraints_in(zip(module.paths, module.sources, strict=True), name)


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


def range_of(found: list[Constraint], name: str) -> Versions | None:
    ranges = [admitted(name, constraint) for constraint in found if constraint.text.strip()]
    both = reduce(Versions.both, ranges) if ranges else None
    if both and not both.spans and len(spellings(name)) > 1:
        return reduce(Versions.either, ranges)  # each provider may have its own
    if both and not both.spans:
        cause = f"no version of {name} satisfies {both.origin}"
        raise FileError(found[0].path, found[0].line, cause)
    return both


def constraints_in(sources: Iterable[tuple[str, Source]], name: str) -> list[Constraint]:
    """An override's replace the others."""
    ordinary: list[Constraint] = []
    overriding: list[Constraint] = []
    for path, source in sources:
        if not _may_constrain(source.text, name):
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


def _may_constrain(text: str, name: str) -> bool:
    if name == "terraform":
        return "required_version" in text
    # The short form, `aws = "~> 4.0"`, has no word "version".
    return "required_providers" in text or ("provider" in text and "version" in text)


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
                if local_name in names or is_official(source.string if source else None, name):
                    yield entry.value.get("version")
    yield from (x.value("version") for each in names for x in document.blocks("provider", each))


def is_official(source: str | None, name: str) -> bool:
    parts = (source or "").lower().split("/")
    # Anyone may publish a provider named `aws`. Of users' other providers, we know no owner.
    is_owner = name not in TITLES or parts[-2:-1] in (["hashicorp"], ["opentofu"], ["-"])
    return is_owner and parts[-1] in spellings(name)


def spellings(name: str) -> tuple[str, ...]:
    """Google's two providers are released together."""
    return (name, "google-beta") if name == "google" else (name,)
