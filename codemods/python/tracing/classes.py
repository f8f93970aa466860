"""The project's own classes: their bases, methods and fields."""

import libcst as cst

from codemods.python.reading.bindings import dotted
from codemods.python.reading.values import Value

_MAX_BASES = 10


def ancestry(cls: Value, depth: int = _MAX_BASES) -> list[Value]:
    """A class of the project, then those of its bases that the project defines too."""
    cls = cls.resolved()
    if not isinstance(cls.node, cst.ClassDef) or not depth:
        return []
    bases = (ancestry(cls.at(base.value), depth - 1) for base in cls.node.bases)
    return [cls, *(each for base in bases for each in base)]


def method_of(classes: list[Value], name: str) -> Value | None:
    for cls in classes:
        for binding in cls.file.scopes.in_scope(cls.node, name):
            return cls.at(binding.node) if isinstance(binding.node, cst.FunctionDef) else None
    return None


def fields_of(classes: list[Value]) -> list[str]:
    """The annotated names, in the order that a dataclass takes them."""
    return [
        cls.file.code(field.target)
        for cls in reversed(classes)
        for field in cls.file.within(cls.node, cst.AnnAssign)
        if cls.file.scopes.scope(field) is cls.node
    ]


def is_super_call(node: cst.CSTNode) -> bool:
    return isinstance(node, cst.Call) and dotted(node.func) == "super"
