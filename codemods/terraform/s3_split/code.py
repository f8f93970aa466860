"""Expressions as text: reading them back, nesting them and swapping the names in them."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import count

import hcl_rewrite as hcl
from hcl_rewrite.new_code import ends_with_heredoc

Renames = Mapping[str, Mapping[str, str]]
"""Code to stand for `name.key`, `name.value` or `count.index`, by name and then by attribute."""


class CannotMove(Exception):
    """The setting stays inline. The message is the reason."""


@lru_cache(maxsize=4096)
def read(code: str) -> hcl.Expression:
    return hcl.parse(f"value = {code}\n").attributes["value"].value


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
                raise CannotMove(
                    f"`{reference.text}` uses the iterator as a whole. "
                    "Write its `.key` or `.value`, or move this setting by hand."
                )
            whole = reference is expression and len(reference.steps) == 1
            edits += hcl.replace(reference.prefix(1), code if whole else _steppable(code))
    return expression.text_with(edits)


def _steppable(code: str) -> str:
    """Fit to take further steps, which a splat would apply to each element."""
    expression = read(code)
    steps = expression.steps if isinstance(expression, hcl.Traversal | hcl.Access) else ()
    return f"({code})" if any(step.is_splat for step in steps) else operand(code)


def names_in(nodes: Iterable[hcl.Attribute | hcl.Block | hcl.Expression]) -> set[str]:
    """Every first name in some code, free or bound. A new variable must be none of them."""
    names = set()
    for node in nodes:
        if isinstance(node, hcl.Block):
            names |= names_in(node.items)
            continue
        for part in (node.value if isinstance(node, hcl.Attribute) else node).walk():
            if isinstance(part, hcl.Traversal):
                names.add(part.root)
            elif isinstance(part, hcl.ForExpr | hcl.Directive):
                names.update(part.variables)
    return names


def candidates(wish: str) -> Iterator[str]:
    return (f"{wish}_{number}" if number > 1 else wish for number in count(1))


def unused(wish: str, taken: set[str]) -> str:
    return next(name for name in candidates(wish) if name not in taken)
