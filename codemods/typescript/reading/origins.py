"""Where a name comes from: through imports, re-exports and namespaces."""

from __future__ import annotations

from typing import NamedTuple

from codemods.typescript.reading.exports import WHOLE
from codemods.typescript.reading.file import TypeScriptFile
from codemods.typescript.reading.literals import WORDS, access, dotted, string_in
from codemods.typescript.reading.scopes import Binding, Import, required
from codemods.typescript.reading.syntax import Node

# Enough for any real chain of re-exports, and the end of a circle of them.
_MAX_HOPS = 24


class Own(NamedTuple):
    """A variable, field, function or class of the project."""

    file: TypeScriptFile
    bindings: list[Binding]


class Foreign(NamedTuple):
    specifier: str  # empty for a global
    parts: tuple[str, ...]


Origin = Own | Foreign | TypeScriptFile | None
"""A file stands for the object of its exports."""


def origin(file: TypeScriptFile, node: Node, hops: int = _MAX_HOPS) -> Origin:
    node = node.bare
    if hops <= 0:
        return None
    if node.parent and node.parent.kind == "export_specifier":
        sources = (x.get("source") for x in node.ancestors if x.kind == "export_statement")
        if given := next(sources, None):
            return brought_by(file, Import(string_in(given) or "", (node.text,)), hops - 1)
    if node.kind in WORDS:
        bindings = file.scopes.lookup(node.text, node)
        return _bound(file, bindings, hops) if bindings else Foreign("", (node.text,))
    if (found := access(node)) is None:
        return brought_by(file, module, hops) if (module := required(node)) else None
    owner, name = found
    if dotted(owner) == "this":
        return Own(file, fields) if (fields := file.scopes.lookup(f"this.{name}", node)) else None
    return _member(origin(file, owner, hops), name, hops)


def exported(file: TypeScriptFile, name: str, hops: int = _MAX_HOPS) -> Origin:
    return _exported(file, name, hops, set())


def library_behind(found: Origin, hops: int = _MAX_HOPS) -> Origin:
    """Goes on through `const s3 = aws.s3` and `const { s3 } = aws`."""
    if not isinstance(found, Own) or len(found.bindings) != 1:
        return found
    binding = found.bindings[0]
    if binding.source is None or not dotted(binding.source) or binding.keys is None:
        return found
    further = library_behind(origin(found.file, binding.source, hops - 1), hops - 1)
    for key in binding.keys:
        further = _member(further, key, hops - 1)
    return further if isinstance(further, Foreign | TypeScriptFile) else found


def _bound(file: TypeScriptFile, bindings: list[Binding], hops: int) -> Origin:
    # `let aws; try { aws = require(...) } ...` doesn't make `aws` something else.
    given = {each.imported for each in bindings if each.source or each.imported}
    if len(given) == 1 and (module := given.pop()):
        return brought_by(file, module, hops - 1)
    return Own(file, bindings)


def brought_by(file: TypeScriptFile, module: Import, hops: int = _MAX_HOPS) -> Origin:
    if file.module_path(module.specifier) is None:
        return Foreign(module.specifier, module.parts)
    found: Origin = file.imported_file(module.specifier)
    if isinstance(found, TypeScriptFile) and WHOLE in found.exports.named:
        found = exported(found, WHOLE, hops)
    for part in module.parts:
        found = _member(found, part, hops) or (found if part == "default" else None)
    return found


def _member(owner: Origin, name: str, hops: int) -> Origin:
    match owner := library_behind(owner, hops - 1):
        case Foreign(specifier, parts):
            return Foreign(specifier, (*parts, name))
        case TypeScriptFile():
            return exported(owner, name, hops - 1)
        case Own(file, bindings):
            spaces = (x for x in file.nodes("internal_module") if x.children[1:])
            bodies = (x.children[-1] for x in spaces if x.children[0].text == bindings[0].name)
            inner = [each for body in bodies for each in file.scopes.in_scope(body, name)]
            return _bound(file, inner, hops) if inner else None
    return None


def _exported(file: TypeScriptFile, name: str, hops: int, seen: set[TypeScriptFile]) -> Origin:
    if hops <= 0 or file in seen:
        return None
    seen.add(file)
    if bindings := file.exports.named.get(name):
        first = bindings[0]
        is_passed_on = first not in file.scopes.made_by(first.node)
        if is_passed_on and first.value and first.value.bare.kind in WORDS:
            return origin(file, first.value, hops - 1)
        return _bound(file, bindings, hops)
    stars = [] if name == "default" else file.exports.stars
    for other in filter(None, map(file.imported_file, stars)):
        if found := _exported(other, name, hops - 1, seen):
            return found
    packages = [each for each in stars if file.module_path(each) is None]
    return Foreign(packages[0], (name,)) if len(packages) == 1 else None
