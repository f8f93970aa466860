"""Expressions as text: reading them back, nesting them and swapping the names in them."""

from collections.abc import Mapping
from functools import lru_cache

import hcl_rewrite as hcl
from codemods.engine.findings import Declined
from codemods.terraform.files import drop_resource_prefixes
from hcl_rewrite.new_code import ends_with_heredoc

Renames = Mapping[str, Mapping[str, str]]
"""Code to stand for `name.key`, `name.value` or `count.index`, by name and then by attribute."""


@lru_cache(maxsize=4096)
def read(code: str) -> hcl.Expression:
    expression = hcl.parse(f"value = {code}\n").attributes["value"].value
    drop_resource_prefixes(expression)
    return expression


def bare(expression: hcl.Expression) -> str:
    """Its text without outer parentheses or `"${}"`, unless line breaks need them."""
    inner = expression.unwrapped
    broken = "\n" in inner.text and isinstance(inner, hcl.Conditional | hcl.Operation)
    return expression.text if broken else inner.text


def operand(code: str, *loose: str) -> str:
    """In parentheses, unless it binds tightly or its operator is among `loose`."""
    expression = read(code)
    if ends_with_heredoc(expression):
        return f"({code}\n)"
    if isinstance(expression, hcl.Operation):
        tight = len(expression.operands) == 1 or expression.operator in loose
        return code if tight else f"({code})"
    return f"({code})" if isinstance(expression, hcl.Conditional) else code


def branch(code: str) -> str:
    """Fit to be a part of a conditional or of a `for` expression."""
    return code if isinstance(read(code), hcl.Operation) else operand(code)


def literal(value: str | int | bool | None) -> str:
    if isinstance(value, str):
        return hcl.quote(value)
    return "null" if value is None else str(value).lower()


def roots(code: str) -> set[str]:
    return {reference.root for reference in hcl.references(read(code))}


def renamed(expression: hcl.Expression, renames: Renames) -> str:
    edits = []
    for reference in hcl.references(expression) if renames else ():
        if reference.root in renames:
            code = renames[reference.root].get(".".join(reference.names[1:2]))
            if code is None:
                raise Declined(
                    f"`{reference.text}` uses the iterator as a whole. "
                    "Write its `.key` or `.value`, or move this setting by hand."
                )
            whole = reference is expression and len(reference.steps) == 1
            edits += hcl.replace(reference.prefix(1), code if whole else steppable(code))
    return expression.text_with(edits)


def steppable(code: str) -> str:
    """Fit to take further steps, which a splat would apply to each element."""
    expression = read(code)
    steps = expression.steps if isinstance(expression, hcl.Traversal | hcl.Access) else ()
    return f"({code})" if any(step.is_splat for step in steps) else operand(code)
