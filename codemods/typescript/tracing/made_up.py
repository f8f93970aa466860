"""Code that no file has, for a value that the tracer has worked out."""

from collections.abc import Iterable
from typing import Any

from codemods.tracing.tracer import Choice
from codemods.typescript.reading.syntax import Node
from codemods.typescript.tracing.frames import Traced

# The kinds that the grammar lacks.
HELD = "held"  # stands for code of another place or run
ONE_OF = "one of"  # holds alternatives, as a step gives them
CHOICE = "choice"  # holds a `Choice`
DEFAULTED = "defaulted"  # its first part, or the second in place of `undefined`
REST = "rest"  # its part, without the keys that it holds
COLLECTION = "collection"  # a `Map` or a `Set`, as its text says, made from its part
PARAMETER = "parameter"  # of the function that it holds, whose callers aren't known
UNKNOWN = "unknown"  # made from its parts, in a way that its text names

_CONSTANTS = {True: "true", False: "false", None: "null"}


def made(at: Traced, kind: str, *parts: Traced, text: str = "", held: Any = None) -> Traced:
    node = _node(at.node, kind, text=text, held=held)
    node.children = [_node(node, HELD, held=each) for each in parts]
    return Traced(at.file, node, at.frame)


def shown_as(word: Traced, value: Traced) -> Traced:
    """Gives a made-up value the code of the variable that takes it, for messages."""
    if value.file is word.file and value.start == value.end:
        value.node.start, value.node.end = word.start, word.end
    return value


def unheld(value: Traced) -> Traced:
    while value.kind == HELD:
        value = value.node.held
    return value


def parts(value: Traced) -> list[Traced]:
    return list(map(unheld, value.children))


def undefined(at: Traced) -> Traced:
    return made(at, "undefined", text="undefined")


def member_of(owner: Traced, name: str, at: Traced | None = None) -> Traced:
    found = made(at or owner, "member_expression", owner)
    found.node.children.append(_node(found.node, "property_identifier", text=name))
    return found


def operated(at: Traced, sign: str, *operands: Traced) -> Traced:
    """It has the code of `at`, for messages."""
    found = made(at, "binary_expression" if operands[1:] else "unary_expression", *operands)
    found.node.tokens, found.node.end = (sign,), at.end
    fields = ("left", "right") if operands[1:] else ("argument",)
    for child, field in zip(found.node.children, fields, strict=True):
        child.field = field
    return found


def spread(value: Traced) -> Traced:
    return made(value, "spread_element", value)


def maybe(value: Traced, deciders: Iterable[Traced]) -> Traced:
    """To be spread."""
    return made(value, CHOICE, held=Choice([value, undefined(value)], list(deciders)))


def array_of(at: Traced, items: Iterable[Traced]) -> Traced:
    return made(at, "array", *items)


def object_of(at: Traced, entries: dict[str, Traced], *below: Traced) -> Traced:
    """`{...below, ...entries}`"""
    node = _node(at.node, "object")
    for each in below:
        node.children.append(spread(each).node)
    for key, value in entries.items():
        pair = _node(node, "pair")
        pair.children = [written_out(at, key).node, _node(pair, HELD, held=value)]
        pair.children[0].field, pair.children[1].field = "key", "value"
        node.children.append(pair)
    return Traced(at.file, node, at.frame)


def written_out(at: Traced, value: Any) -> Traced:
    """A part that is UNREAD is unknown."""
    if isinstance(value, str):
        found = made(at, "string")
        found.node.children = [_node(found.node, "string_fragment", text=value)]
        return found
    if isinstance(value, list | tuple):
        return array_of(at, (written_out(at, each) for each in value))
    if isinstance(value, dict):
        return object_of(at, {str(key): written_out(at, each) for key, each in value.items()})
    if value is None or isinstance(value, bool):
        return made(at, _CONSTANTS[value])
    is_number = isinstance(value, int | float)
    return made(at, "number", text=repr(value)) if is_number else made(at, UNKNOWN, text="...")


def _node(parent: Node, kind: str, text: str = "", held: Any = None) -> Node:
    node = Node(kind, parent.start, parent.start)
    node.parent, node.text, node.held = parent, text, held
    return node
