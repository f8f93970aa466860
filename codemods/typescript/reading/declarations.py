"""The project's own classes and functions: their bases, members, parameters and results."""

from itertools import count
from typing import NamedTuple

from codemods.typescript.reading.literals import dotted, key_of
from codemods.typescript.reading.located import L, Located, per_node
from codemods.typescript.reading.syntax import CLASSES, FUNCTIONS, PARAMETERS

_MAX_BASES = 10


class Parameter(NamedTuple):
    name: str  # `#1` for the second pattern, so that a new parameter renames none
    place: Located
    target: Located  # its name or pattern
    default: Located | None
    annotation: Located | None

    @property
    def is_rest(self) -> bool:
        return self.target.kind == "rest_pattern"

    @property
    def is_optional(self) -> bool:
        return self.place.kind == "optional_parameter" or bool(self.default) or self.is_rest


@per_node
def parameters_of(function: Located) -> list[Parameter]:
    if only := function.get("parameter"):
        return [Parameter(only.dotted, only, only, None, None)]
    listed = function.get("parameters")
    places = (x for x in (listed.children if listed else ()) if x.kind in PARAMETERS)
    patterns = count()
    return [
        Parameter(
            place["pattern"].dotted or f"#{next(patterns)}",
            place,
            place["pattern"],
            place.get("value"),
            note.children[0] if (note := place.get("type")) else None,
        )
        for place in places
        if place["pattern"].kind != "this"
    ]


def base_of(cls: L) -> L | None:
    """The expression after `extends`."""
    heritage = next((x for x in cls.children if x.kind == "class_heritage"), None)
    return heritage.children[0].get("value") if heritage and cls.kind in CLASSES else None


@per_node
def ancestry(cls: Located) -> list[Located]:
    """A class of the project, then those of its bases that the project defines too."""
    found: list[Located] = []
    each: Located | None = cls
    while each and (each := each.resolved()).kind in CLASSES and len(found) < _MAX_BASES:
        found.append(Located(each.file, each.node))
        each = base_of(each)
    return found


@per_node
def _methods(cls: Located) -> dict[str | None, Located]:
    found = {}
    for member in cls["body"].children:
        value = member["value"].bare if member.get("value") else member
        if value.kind in FUNCTIONS and "set" not in member.node.tokens:
            found[key_of(member.node)] = value
    return found


def method_of(classes: list[Located], name: str) -> Located | None:
    """Also a field that is given a function. A constructor's name is `constructor`."""
    return next((_methods(cls)[name] for cls in classes if name in _methods(cls)), None)


def class_with(method: L) -> L | None:
    """The class that a function is a member of."""
    holder = method if method.kind == "method_definition" else method.outer.parent
    return holder.parent.parent if holder.parent.kind == "class_body" else None


def is_super_call(code: Located) -> bool:
    return code.kind == "call_expression" and code.node.children[0].kind == "super"


def super_calls(constructor: L) -> list[L]:
    calls = filter(is_super_call, constructor.within("call_expression"))
    return [each for each in calls if each.function.node is constructor.node]


def name_of(definition: Located) -> str:
    """Of a function or a class: its own, or that of the variable or property that is given it."""
    if definition.kind not in (*FUNCTIONS, *CLASSES):
        return ""
    if definition.get("name"):
        return key_of(definition.node) or ""
    holder = definition.outer.parent
    if holder.kind in ("variable_declarator", "pair", "public_field_definition"):
        return key_of(holder.node) or ""
    if holder.kind == "assignment_expression":
        return dotted(holder.node.children[0]).rpartition(".")[2]
    return "default" if holder.kind == "export_statement" else ""


def is_getter(function: Located) -> bool:
    return function.kind == "method_definition" and "get" in function.node.tokens


def results_of(function: L) -> list[L]:
    """The expressions that a function returns."""
    if (body := function["body"]).kind != "statement_block":
        return [body]
    own = (x for x in body.within("return_statement") if x.function.node is function.node)
    return [value for each in own for value in each.children]
