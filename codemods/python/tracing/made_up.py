"""Code that no file has, for a value that the tracer has worked out."""

from typing import Any, cast

import libcst as cst

from codemods.python.reading.located import Located


def written_out(value: Any) -> cst.BaseExpression:
    """Made-up code for a value. A part that is UNREAD becomes `...`."""
    if isinstance(value, str):
        return cst.SimpleString(repr(value))
    if isinstance(value, list | tuple):
        return cst.List([cst.Element(written_out(each)) for each in value])
    if isinstance(value, dict):
        pairs = ((written_out(str(key)), written_out(each)) for key, each in value.items())
        return cst.Dict([cst.DictElement(*pair) for pair in pairs])
    is_plain = value is None or isinstance(value, int | float)
    return cst.parse_expression(repr(value) if is_plain else "...")


def item_of(mapping: Located, key: str) -> cst.CSTNode:
    return cst.Subscript(_operand(mapping), [cst.SubscriptElement(cst.Index(written_out(key)))])


def attribute_of(owner: Located, name: str) -> cst.CSTNode:
    return cst.Attribute(_operand(owner), cst.Name(name))


def result_of(function: Located) -> cst.CSTNode:
    return cst.Call(_operand(function))


def _operand(code: Located) -> cst.BaseExpression:
    return cast(cst.BaseExpression, code.node)
