"""The project's own classes and functions: their bases, members, parameters and results."""

from collections.abc import Iterator

import libcst as cst

from codemods.python.reading.located import Located, per_node
from codemods.python.reading.scopes import dotted

_MAX_BASES = 10


@per_node
def ancestry(cls: Located) -> list[Located]:
    """A class of the project, then those of its bases that the project defines too."""
    found = _ancestry(cls, _MAX_BASES)
    return list(dict.fromkeys(reversed(found)))[::-1]  # a shared base comes after all its heirs


def _ancestry(cls: Located, depth: int) -> list[Located]:
    cls = cls.resolved()
    if not isinstance(cls.node, cst.ClassDef) or not depth:
        return []
    bases = (_ancestry(base, depth - 1) for base in cls.members)
    return [cls, *(each for base in bases for each in base)]


def method_of(classes: list[Located], name: str) -> Located | None:
    for cls in classes:
        if found := cls.own(name):
            # Overloads come before a constructor, and a setter after its property.
            method = found[-1 if name == "__init__" else 0]
            return method.place if isinstance(method.node, cst.FunctionDef) else None
    return None


def fields_of(classes: list[Located]) -> dict[str, str]:
    """The annotated names and their types, in the order that a dataclass takes them."""
    return {name: note for cls in reversed(classes) for name, note in _own_fields(cls).items()}


@per_node
def _own_fields(cls: Located) -> dict[str, str]:
    return {
        cls.file.code(field.target): cls.file.code(field.annotation.annotation)
        for field in cls.file.within(cls.node, cst.AnnAssign)
        if cls.file.scopes.scope(field) is cls.node
    }


def is_super_call(node: cst.CSTNode) -> bool:
    return isinstance(node, cst.Call) and dotted(node.func) == "super"


def super_calls(constructor: Located) -> Iterator[Located]:
    for call in constructor.within(cst.Call):
        if call.method[1] == "__init__" and is_super_call(call.method[0].node):
            yield call


@per_node
def is_enum(cls: Located) -> bool:
    return any(base.qualified_name.startswith("enum.") for base in cls.members)


def is_enum_member(value: Located) -> bool:
    """Whether it is what an enum's class assigns to a member."""
    return type(value.parent.node) is cst.Assign and is_enum(value.scope)


def prints_unlike_its_value(value: Located) -> bool:
    bases = value.scope.members if is_enum_member(value) else ()
    return any(base.qualified_name == "enum.Enum" for base in bases)


def name_of(definition: Located) -> str:
    """Of a function, class or parameter."""
    return dotted(getattr(definition.node, "name", None))


def decorators_of(function: Located) -> list[str]:
    return [function.file.code(x.decorator) for x in getattr(function.node, "decorators", ())]


def is_property(function: Located) -> bool:
    return any(code.endswith("property") for code in decorators_of(function))


def results_of(function: Located) -> list[Located]:
    """The expressions that a function returns."""
    file = function.file
    returns = file.within(function.node, cst.Return)
    own = (each for each in returns if file.scopes.scope(each) is function.node)
    return [function.at(each.value) for each in own if each.value]


def parameters_of(function: Located) -> tuple[list[str], dict[str, cst.Param]]:
    """Those that can be passed by position, and all that have a name."""
    declared = getattr(function.node, "params", cst.Parameters())
    in_order = [*declared.posonly_params, *declared.params]
    named = {each.name.value: each for each in (*in_order, *declared.kwonly_params)}
    return list(named)[: len(in_order)], named
