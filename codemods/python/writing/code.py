"""Builds new expressions as text. `formatting` lays them out afterwards."""

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import libcst as cst


class Binds(IntEnum):
    """How tightly an expression holds together."""

    LOOSELY = 0
    OR = 1
    AND = 2
    OPERATOR = 3
    ATOM = 4


class Item(NamedTuple):
    """An argument, element or dict entry, with its comments."""

    code: str
    above: Sequence[str] = ()
    beside: str = ""


def listed(opening: str, items: Sequence[Item], closing: str, *, exploded: bool = False) -> str:
    """Items between brackets. `exploded` keeps them one to a line even if they would fit."""
    if not any(item.above or item.beside for item in items):
        return opening + ", ".join(item.code for item in items) + "," * exploded + closing
    lines = (line for item in items for line in (*item.above, f"{item.code},  {item.beside}"))
    return "\n".join((opening, *lines, closing))


def operand(code: str, least: Binds) -> str:
    """The code, in parentheses if it would otherwise fall apart."""
    return code if _binds(code) >= least else f"({code})"


@lru_cache(maxsize=1024)
def _binds(code: str) -> Binds:
    if code.isidentifier():
        return Binds.ATOM
    try:
        node = cst.parse_expression(code)
    except cst.ParserSyntaxError:
        return Binds.LOOSELY  # It runs over several lines, and needs brackets around it.
    if node.lpar:
        return Binds.ATOM
    if isinstance(node, cst.BooleanOperation):
        return Binds.OR if isinstance(node.operator, cst.Or) else Binds.AND
    if isinstance(node, cst.Comparison | cst.BinaryOperation | cst.UnaryOperation | cst.Await):
        return Binds.OPERATOR
    return Binds.LOOSELY if isinstance(node, cst.IfExp | cst.Lambda | cst.NamedExpr) else Binds.ATOM
