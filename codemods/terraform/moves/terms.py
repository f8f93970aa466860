"""As much of a value as the code shows: its structure and its literals, around unknown parts."""

from collections.abc import Iterator
from typing import TypeAlias

from codemods.renames import Code, Value, joined

# Numbers and bools are text, as Terraform converts them freely. A set maps each member to itself.
Term: TypeAlias = "Value | list[Term] | dict[str, Term] | None"

FAILED: Value = (Code("error"),)  # an index that doesn't exist, which `try` passes over
TRUE: Value = ("true",)
FALSE: Value = ("false",)


def literal(value: str | float | bool) -> Value:
    return joined(str(value).lower() if isinstance(value, bool) else str(value))


def text_of(term: Term) -> str | None:
    if term == ():
        return ""
    only = term[0] if isinstance(term, tuple) and len(term) == 1 else None
    return only if isinstance(only, str) else None


def number_of(term: Term) -> int | None:
    text = text_of(term)
    return int(text) if text and text.isdecimal() and len(text) < 20 else None


def entries(term: Term) -> list[tuple[Value, Term]] | None:
    """The keys and values of a collection, in the order that Terraform visits them."""
    if isinstance(term, list):
        return [(literal(index), item) for index, item in enumerate(term)]
    if isinstance(term, dict):
        return [(literal(key), term[key]) for key in sorted(term)]
    return None


def index(term: Term, key: Term) -> Term:
    name, position = text_of(key), number_of(key)
    if isinstance(term, dict) and name is not None:
        return term.get(name, FAILED)
    if isinstance(term, list) and position is not None:
        return term[position] if position < len(term) else FAILED
    if term is None or term == FAILED:
        return FAILED
    return joined(*flat(term), Code("["), *flat(key), Code("]"))


def attribute(term: Term, name: str) -> Term:
    if isinstance(term, dict) or term is None or term == FAILED:
        return index(term, literal(name))
    return (*flat(term), Code(f".{name}"))


def unknown(name: str, *operands: Term) -> Value:
    """The result of something that we can't work out, by what it is and what goes into it."""
    parts = (part for operand in operands for part in (*flat(operand), Code(",")))
    return joined(Code(f"{name}("), *parts, Code(")"))


def flat(term: Term) -> Value:
    if isinstance(term, tuple):
        return term
    if isinstance(term, dict):
        return unknown("map", *(part for key in sorted(term) for part in (literal(key), term[key])))
    return (Code("null"),) if term is None else unknown("list", *term)


def leaves(path: str, term: Term) -> Iterator[tuple[str, Value]]:
    """An argument as the matcher wants it: a path for each value in a map, and no nulls."""
    if isinstance(term, dict) and term:
        for key, item in term.items():
            yield from leaves(f"{path}.{key}", item)
    elif term is not None:
        yield path, flat(term)
