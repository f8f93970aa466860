"""The project's own classes: their bases, methods, fields and parameters."""

import libcst as cst

from codemods.python.reading.located import Located
from codemods.python.reading.scopes import dotted

_MAX_BASES = 10


def ancestry(cls: Located, depth: int = _MAX_BASES) -> list[Located]:
    """A class of the project, then those of its bases that the project defines too."""
    cls = cls.resolved()
    if not isinstance(cls.node, cst.ClassDef) or not depth:
        return []
    bases = (ancestry(cls.at(base.value), depth - 1) for base in cls.node.bases)
    return [cls, *(each for base in bases for each in base)]


def method_of(classes: list[Located], name: str) -> Located | None:
    for cls in classes:
        if bindings := cls.file.scopes.in_scope(cls.node, name):
            # Overloads come before a constructor, and a setter after its property.
            node = bindings[-1 if name == "__init__" else 0].node
            return cls.at(node) if isinstance(node, cst.FunctionDef) else None
    return None


def fields_of(classes: list[Located]) -> dict[str, str]:
    """The annotated names and their types, in the order that a dataclass takes them."""
    return {
        cls.file.code(field.target): cls.file.code(field.annotation.annotation)
        for cls in reversed(classes)
        for field in cls.file.within(cls.node, cst.AnnAssign)
        if cls.file.scopes.scope(field) is cls.node
    }


def is_super_call(node: cst.CSTNode) -> bool:
    return isinstance(node, cst.Call) and dotted(node.func) == "super"


def parameters_of(function: Located) -> tuple[list[cst.Param], list[cst.Param]]:
    """Those that can be passed by position, and all that have a name."""
    declared = getattr(function.node, "params", cst.Parameters())
    in_order = [*declared.posonly_params, *declared.params]
    return in_order, [*in_order, *declared.kwonly_params]
