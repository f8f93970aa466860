"""The types of outputs and of functions' results, as an installed SDK's `.d.ts` files give them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import tree_sitter_typescript
from tree_sitter import Language, Node, Parser

_KINDS = {"string": "text", "number": "number", "boolean": "flag", "any": "any"}
_WRAPPERS = ("Output", "Promise", "Input")
_AROUND = ("export_statement", "ambient_declaration", "expression_statement")
_PLAIN = ("type_annotation", "parenthesized_type", "readonly_type")
_MEMBERS = ("property_signature", "public_field_definition")
_CLASSES = ("class_declaration", "abstract_class_declaration")
_MOST_STEPS = 20  # names may lead in a circle


class DeclaredType:
    """A type that can't be followed has no kind."""

    def __init__(self, scope: _Scope, node: Node) -> None:
        self._given = _Declared(scope, node)

    @cached_property
    def _meant(self) -> _Declared:
        meant = self._given
        for _ in range(_MOST_STEPS):
            meant = _step(meant) or meant
        return meant

    @property
    def kind(self) -> str:
        node = self._meant.node
        if node.type == "object_type":
            is_map = any(each.type == "index_signature" for each in node.named_children)
            return "map" if is_map else "object"
        if node.type == "generic_type":
            return {"Record": "map", "Array": "list"}.get(_text(node.named_children[0]), "")
        if node.type == "predefined_type":
            return _KINDS.get(_text(node), "")
        if node.type in ("lookup_type", "literal_type"):
            return "choice" if self.choices() else ""
        kinds = {"array_type": "list", "interface_declaration": "object"}
        return "resource" if node.type in _CLASSES else kinds.get(node.type, "")

    def item(self) -> DeclaredType:
        scope, node = self._meant
        inner = node.child_by_field_name("type_arguments") or node
        return DeclaredType(scope, inner.named_children[0])

    def fields(self) -> dict[str, DeclaredType]:
        scope, node = self._meant
        body = node.child_by_field_name("body") or node
        return {
            _name(member): DeclaredType(scope, type_)
            for member in body.named_children
            if member.type in _MEMBERS and (type_ := member.child_by_field_name("type"))
        }

    def choices(self) -> list[str | float]:
        """An enum is the type of the values of a constant that has its name."""
        scope, node = self._meant
        if node.type == "literal_type":
            value = node.named_children[0]
            if value.type == "number":
                return [float(_text(value))]
            return [_text(value)[1:-1]] if value.type == "string" else []
        name = next((x for x in _walk(node) if x.type == "identifier"), None)
        constant = name and scope.constants.get(_text(name))
        members = DeclaredType(scope, constant).fields().values() if constant else ()
        return [choice for member in members for choice in member.choices()]

    def token(self) -> str:
        """Only the compiled class has it."""
        scope, node = self._meant
        wanted = ("__pulumiType", f"{_name(node)}.__pulumiType")
        code = _tree(scope.path.with_name(scope.path.name.removesuffix(".d.ts") + ".js"))
        settings = ("assignment_expression", "public_field_definition")
        sides = (each.named_children for each in _walk(code) if each.type in settings)
        return next((_text(x[-1])[1:-1] for x in sides if _text(x[0]) in wanted), "")


def outputs_of(compiled: Path, name: str) -> dict[str, DeclaredType]:
    """Of the resource class with that name in a JavaScript file."""
    found = _follow(_module(compiled.with_suffix(".d.ts")), [name])
    return DeclaredType(*found).fields() if found else {}


def result_of(compiled: Path, name: str) -> dict[str, DeclaredType]:
    """Of the function or method with that name in a JavaScript file."""
    scope = _module(compiled.with_suffix(".d.ts"))
    for node in _walk(scope.body):
        if _name(node) == name and (returned := node.child_by_field_name("return_type")):
            return DeclaredType(scope, returned).fields()
    return {}


class _Scope:
    """A file, or a namespace in one."""

    def __init__(self, path: Path, body: Node, outer: _Scope | None = None) -> None:
        self.path, self.body, self.outer = path, body, outer
        self.types: dict[str, Node] = {}
        self.constants: dict[str, Node] = {}  # the type of each
        self.namespaces: dict[str, _Scope] = {}
        self.borrowed: dict[str, tuple[str, list[str]]] = {}  # from which module, and as what
        self.passed_on: list[str] = []  # the modules of `export *`
        for statement in body.named_children:
            self._note(statement)

    def _note(self, node: Node) -> None:
        if source := node.child_by_field_name("source"):
            self._borrow(node, _text(source)[1:-1])
        elif node.type in (*_AROUND, "lexical_declaration"):
            for child in node.named_children:
                self._note(child)
        elif node.type == "internal_module" and (body := node.child_by_field_name("body")):
            self.namespaces[_name(node)] = _Scope(self.path, body, self)
        elif node.type == "variable_declarator" and (type_ := node.child_by_field_name("type")):
            self.constants[_name(node)] = type_
        elif node.type in (*_CLASSES, "interface_declaration", "type_alias_declaration"):
            self.types[_name(node)] = node

    def _borrow(self, statement: Node, module: str) -> None:
        if any(child.type == "*" for child in statement.children):
            self.passed_on.append(module)
        for node in _walk(statement):
            if node.type in ("namespace_import", "namespace_export"):
                self.borrowed[_text(node.named_children[0])] = module, []
            elif node.type in ("import_specifier", "export_specifier"):
                self.borrowed[_text(node.named_children[-1])] = module, [_name(node)]


class _Declared(NamedTuple):
    scope: _Scope
    node: Node


def _step(declared: _Declared) -> _Declared | None:
    """What it stands for, if it is a name, a wrapper or one of several."""
    scope, node = declared
    parts = [each for each in node.named_children if each.type != "comment"]
    if node.type in _PLAIN:
        return _Declared(scope, parts[0])
    if node.type == "type_alias_declaration":
        return _Declared(scope, parts[-1])
    if node.type == "union_type":
        return _Declared(scope, parts[-1 if _text(parts[0]) in ("undefined", "null") else 0])
    if node.type == "generic_type" and _text(parts[0]).rpartition(".")[2] in _WRAPPERS:
        return _Declared(scope, parts[1].named_children[0])
    if node.type == "member_expression":  # import("./key").Key
        source = next((x for x in _walk(node) if x.type == "string"), None)
        return source and _follow(_imported(scope, _text(source)[1:-1]), [_text(parts[-1])])
    if node.type in ("type_identifier", "nested_type_identifier"):
        return _follow(scope, _text(node).split("."))
    return None


def _follow(scope: _Scope, names: Sequence[str], left: int = _MOST_STEPS) -> _Declared | None:
    if not names or not left:
        return None
    first, *rest = names
    if not rest and first in scope.types:
        return _Declared(scope, scope.types[first])
    if rest and first in scope.namespaces:
        return _follow(scope.namespaces[first], rest, left - 1)
    if first in scope.borrowed:
        module, inside = scope.borrowed[first]
        return _follow(_imported(scope, module), [*inside, *rest], left - 1)
    others = (scope.outer,) if scope.outer else (_imported(scope, x) for x in scope.passed_on)
    return next(filter(None, (_follow(other, names, left - 1) for other in others)), None)


def _imported(scope: _Scope, module: str) -> _Scope:
    folders = scope.path.parents
    is_relative = module.startswith(".")
    places = (
        [folders[0] / module] if is_relative else [x / "node_modules" / module for x in folders]
    )
    files = (x for place in places for x in (Path(f"{place}.d.ts"), place / "index.d.ts"))
    return _module(next((file.resolve() for file in files if file.is_file()), Path()))


def _module(path: Path) -> _Scope:
    return _read_module(path, path.stat().st_mtime_ns if path.is_file() else 0)


@lru_cache(256)
def _read_module(path: Path, modified: int) -> _Scope:
    return _Scope(path, _tree(path))


def _tree(path: Path) -> Node:
    data = b""
    with suppress(OSError):
        data = path.read_bytes()
    return Parser(Language(tree_sitter_typescript.language_typescript())).parse(data).root_node


def _walk(node: Node) -> Iterator[Node]:
    yield node
    for child in node.named_children:
        yield from _walk(child)


def _text(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def _name(node: Node) -> str:
    return _text(node.child_by_field_name("name")).strip("\"'")
