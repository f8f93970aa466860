"""Where code needs parentheses."""

from enum import IntEnum
from functools import lru_cache

from codemods.typescript.reading.syntax import ASSIGNMENTS, Node, parse_expression


class Binds(IntEnum):
    """How tightly an expression holds together."""

    LOOSELY = 0
    NULLISH = 1  # lowest of the three, as `??` mixes with neither `||` nor `&&`
    OR = 2
    AND = 3
    OPERATOR = 4
    UNARY = 5
    ATOM = 6


_LOGICAL = {"??": Binds.NULLISH, "||": Binds.OR, "&&": Binds.AND}
_LOOSE = (
    *("ternary_expression", "arrow_function", "yield_expression", "sequence_expression"),
    *("as_expression", "satisfies_expression", *ASSIGNMENTS),
)
_HOLDERS = (
    *("pair", "object", "array", "arguments", "variable_declarator", "return_statement"),
    *("parenthesized_expression", "template_substitution", "public_field_definition"),
)
_UNARY = ("unary_expression", "await_expression", "type_assertion", "update_expression", "number")


def operand(code: str, least: Binds) -> str:
    """The code, in parentheses if it would otherwise fall apart."""
    return code if binds(code) >= least else f"({code})"


def needed_at(place: Node) -> Binds:
    """Of what is to stand there."""
    around = place.parent.kind if place.parent else ""
    is_free = around in _HOLDERS or (place.field in ("right", "alternative") and around in _LOOSE)
    return Binds.LOOSELY if is_free else Binds.ATOM


def spread(code: str) -> str:
    return f"...{operand(code, Binds.UNARY)}"


@lru_cache(maxsize=1024)
def binds(code: str) -> Binds:
    if code.isidentifier():
        return Binds.ATOM
    node = parse_expression(code)
    if node is None or node.kind in _LOOSE:
        return Binds.LOOSELY
    if node.kind == "binary_expression":
        return _LOGICAL.get(node.tokens[0], Binds.OPERATOR)
    return Binds.UNARY if node.kind in _UNARY else Binds.ATOM
