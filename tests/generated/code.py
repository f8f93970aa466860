"""Python values as Terraform code."""

import json
from textwrap import indent
from typing import NamedTuple


class Code(NamedTuple):
    """An expression that stands for a string."""

    text: str


def block(header, *items):
    """Items are lines, blocks, or lists of them."""
    flat = (x for item in items for x in (item if isinstance(item, list) else [item]))
    body = indent("".join(f"{item}\n" for item in flat if item), "  ")
    return f"{header} {{\n{body}}}"


def arguments(given):
    return [f"{name} = {code}" for name, code in given.items()]


def literal(value, leaf=json.dumps):
    """`leaf` writes each string, number, bool and null."""
    if isinstance(value, Code):
        return value.text
    if isinstance(value, dict):
        pairs = ", ".join(f"{key} = {literal(item, leaf)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(literal(item, leaf) for item in value)}]"
    return leaf(value)


def type_of(samples):
    """A type that fits them all. In objects, each attribute is optional."""
    samples = [sample for sample in samples if sample is not None]
    match samples[0] if samples else "":
        case bool():
            return "bool"
        case int():
            return "number"
        case list():
            return f"list({type_of([item for sample in samples for item in sample])})"
        case Tags():
            return "map(string)"
        case dict():
            kinds = {name: type_of(values) for name, values in columns(samples).items()}
            fields = (f"{name} = {_optional(kind)}" for name, kind in kinds.items())
            return f"object({{ {', '.join(fields)} }})"
    return "string"


class Tags(dict):
    """A map of strings. Any other dict is an object, or the body of a block."""


def columns(objects):
    """The values that each attribute has, None where it is absent."""
    names = dict.fromkeys(name for each in objects for name in each)
    return {name: [each.get(name) for each in objects] for name in names}


def _optional(kind):
    return f"optional({kind}, [])" if kind.startswith("list(object") else f"optional({kind})"
