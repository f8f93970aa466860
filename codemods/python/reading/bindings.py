"""Every place in a file that gives a name a value."""

from collections.abc import Iterator
from dataclasses import dataclass

import libcst as cst
from libcst.helpers import get_full_name_for_node

from codemods.python.reading.syntax import Syntax


@dataclass(frozen=True, eq=False)
class Binding:
    name: str
    """A plain name, `self.x` for an attribute of the instance, or `*` for a star import."""
    node: cst.CSTNode
    """What binds it: an Assign, Param, For, Import, FunctionDef, ClassDef and so on."""
    value: cst.BaseExpression | None = None
    """The expression, if the name is simply assigned one."""
    imported: str | None = None
    """The dotted path, if it is imported. A relative one starts with its dots."""


def find_bindings(syntax: Syntax) -> Iterator[Binding]:
    for assign in syntax.nodes(cst.Assign):
        for target in assign.targets:
            yield from _targets(target.target, assign, assign.value)
    for annotated in syntax.nodes(cst.AnnAssign):
        if annotated.value:
            yield from _targets(annotated.target, annotated, annotated.value)
    for walrus in syntax.nodes(cst.NamedExpr):
        yield from _targets(walrus.target, walrus, walrus.value)
    for other in (
        *syntax.nodes(cst.AugAssign),
        *syntax.nodes(cst.For),
        *syntax.nodes(cst.CompFor),
        *syntax.nodes(cst.Del),
    ):
        yield from _targets(other.target, other)  # type: ignore[attr-defined]
    for as_name in syntax.nodes(cst.AsName):
        if not isinstance(syntax.parent(as_name), cst.ImportAlias):
            yield from _targets(as_name.name, as_name)
    for kind in (cst.Param, cst.FunctionDef, cst.ClassDef, cst.MatchAs, cst.MatchStar):
        for named in syntax.nodes(kind):
            yield from _targets(named.name, named)  # type: ignore[attr-defined]
    for mapping in syntax.nodes(cst.MatchMapping):
        yield from _targets(mapping.rest, mapping)
    yield from _imports(syntax)


def dotted(node: cst.CSTNode | None) -> str | None:
    """`a.b.c` for a plain chain of names, else None."""
    if isinstance(node, cst.Name):
        return node.value
    if isinstance(node, cst.Attribute) and (base := dotted(node.value)):
        return f"{base}.{node.attr.value}"
    return None


def imported_module(statement: cst.ImportFrom) -> str:
    name = get_full_name_for_node(statement.module) if statement.module else ""
    return "." * len(statement.relative) + (name or "")


def _targets(
    target: cst.CSTNode | None, node: cst.CSTNode, value: cst.BaseExpression | None = None
) -> Iterator[Binding]:
    if isinstance(target, cst.Tuple | cst.List):
        for element in target.elements:
            yield from _targets(element.value, node)
    elif (name := dotted(target)) and "." not in name.removeprefix("self."):
        yield Binding(name, node, value)


def _imports(syntax: Syntax) -> Iterator[Binding]:
    for plain in syntax.nodes(cst.Import):
        for alias in plain.names:
            path = alias.evaluated_name if alias.asname else alias.evaluated_name.split(".")[0]
            yield Binding(alias.evaluated_alias or path, plain, imported=path)
    for statement in syntax.nodes(cst.ImportFrom):
        module = imported_module(statement)
        if isinstance(statement.names, cst.ImportStar):
            yield Binding("*", statement, imported=module)
            continue
        prefix = module if module.endswith(".") else f"{module}."
        for alias in statement.names:
            name = alias.evaluated_name
            yield Binding(alias.evaluated_alias or name, statement, imported=prefix + name)
