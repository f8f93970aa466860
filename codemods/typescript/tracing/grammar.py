"""What the tracer asks of TypeScript's syntax."""

from codemods.tracing.grammar import Grammar
from codemods.typescript.dialect import DIALECT
from codemods.typescript.reading import declarations
from codemods.typescript.reading.effects import effects
from codemods.typescript.reading.located import Located
from codemods.typescript.reading.mappings import value_of
from codemods.typescript.reading.syntax import CALLS, FUNCTIONS, WRAPPERS
from codemods.typescript.tracing import gates, made_up
from codemods.typescript.tracing.frames import Traced

_NO_VALUES = ("type_arguments", "optional_chain", "string_fragment", "escape_sequence")


def parts_of(code: Traced) -> list[Traced]:
    """Without types, keys and punctuation."""
    if code.kind in WRAPPERS:
        return [code.bare]
    if code.kind == "object":
        return [made_up.unheld(value_of(each)) for each in code.children]
    found = (each for each in made_up.parts(code) if each.kind not in _NO_VALUES)
    lists = ("arguments", "template_substitution")
    return [x for each in found for x in (each.children if each.kind in lists else [each])]


def _class_with(function: Located) -> Located | None:
    if function.kind == "class_body":
        return function.parent
    return declarations.class_with(function) if function.kind in FUNCTIONS else None


GRAMMAR = Grammar[Traced](
    dialect=DIALECT,
    traced=Traced,
    function_around=gates.function_around,
    gates_of=gates.gates_of,
    jumps_before=gates.jumps_before,
    name_of=declarations.name_of,
    class_with=_class_with,
    parameters_of=lambda function: [each.name for each in declarations.parameters_of(function)],
    calls_in=lambda code: code.within(*CALLS),
    called=lambda call: call.called,
    is_super_call=declarations.is_super_call,
    super_calls=declarations.super_calls,
    parts_of=parts_of,
    effects=effects,
    constructor="constructor",
    own="this",
)
