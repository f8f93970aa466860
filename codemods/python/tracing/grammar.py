"""What the tracer asks of Python's syntax."""

import dataclasses
from collections.abc import Iterator
from functools import cache

import libcst as cst

from codemods.python.dialect import DIALECT
from codemods.python.reading import declarations
from codemods.python.reading.effects import effects
from codemods.python.reading.located import Located
from codemods.python.tracing import gates
from codemods.python.tracing.frames import Traced
from codemods.tracing.grammar import Grammar

_LAYOUT = ("whitespace", "lpar", "rpar", "comma", "lbracket", "rbracket", "lbrace", "rbrace")


def parts_of(traced: Traced) -> list[Traced]:
    return list(map(traced.at, _children(traced.node)))


def _children(node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    """Without punctuation, and without the wrappers that only hold a comma."""
    for value in (getattr(node, field) for field in _fields(type(node))):
        for child in value if isinstance(value, list | tuple) else [value]:
            if isinstance(child, cst.CSTNode):
                yield child.value if type(child) is cst.Element or type(child) is cst.Arg else child


@cache
def _fields(kind: type) -> list[str]:
    return [field.name for field in dataclasses.fields(kind) if not field.name.startswith(_LAYOUT)]


def _class_with(function: Located) -> Located | None:
    return function.scope if isinstance(function.scope.node, cst.ClassDef) else None


def _effects(code: Traced) -> list[Traced]:
    return effects(code.at(code.node.body) if isinstance(code.node, cst.FunctionDef) else code)


GRAMMAR = Grammar[Traced](
    dialect=DIALECT,
    traced=Traced,
    function_around=gates.function_around,
    gates_of=gates.gates_of,
    jumps_before=gates.jumps_before,
    name_of=declarations.name_of,
    class_with=_class_with,
    parameters_of=lambda function: list(declarations.parameters_of(function)[1]),
    calls_in=lambda code: code.within(cst.Call),
    called=lambda call: call.at(call.node.func) if isinstance(call.node, cst.Call) else None,
    is_super_call=lambda call: declarations.is_super_call(call.method[0].node),
    super_calls=declarations.super_calls,
    parts_of=parts_of,
    effects=_effects,
    constructor="__init__",
    own="self",
)
