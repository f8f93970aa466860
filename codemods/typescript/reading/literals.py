"""What a string, a number, a key or a chain of names spells."""

from contextlib import suppress

from codemods.typescript.reading.syntax import Node

WORDS = ("identifier", "shorthand_property_identifier", "type_identifier")
_CHAINS = ("member_expression", "nested_identifier", "nested_type_identifier")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v", "0": "\0", "\n": ""}


def dotted(node: Node | None) -> str:
    """`a.b.c` for a plain chain of names, which may start with `this`; else nothing."""
    if node is None:
        return ""
    if (node := node.bare).kind in _CHAINS:
        return f"{base}.{node.children[-1].text}" if (base := dotted(node.children[0])) else ""
    return node.text if node.kind in WORDS or node.kind in ("this", "super", "undefined") else ""


def access(node: Node) -> tuple[Node, str] | None:
    """The owner and the name in `owner.name` or `owner["name"]`."""
    if node.kind in _CHAINS:
        return node.children[0], node.children[-1].text
    key = string_in(node.children[-1]) if node.kind == "subscript_expression" else None
    return None if key is None else (node.children[0], key)


def string_in(node: Node) -> str | None:
    """Of a string, or of a template with no fields."""
    if (node := node.bare).kind not in ("string", "template_string"):
        return None
    is_plain = all(each.kind != "template_substitution" for each in node.children)
    return "".join(map(text_of, node.children)) if is_plain else None


def text_of(part: Node) -> str:
    """Of a fragment of a string, or of an escape."""
    if part.kind != "escape_sequence":
        return part.text
    letter, digits = part.text[1:2], part.text[2:].strip("{}")
    if letter in "ux" and digits and (point := int(digits, 16)) < 0x110000:
        return chr(point)
    return _ESCAPES.get(letter, letter)


def number_in(node: Node) -> int | float | None:
    text = node.text.replace("_", "") if node.kind == "number" else ""
    with suppress(ValueError):
        return int(text, 0)
    with suppress(ValueError):
        return int(number) if (number := float(text)).is_integer() and number < 1e21 else number
    return None


def key_of(entry: Node) -> str | None:
    """Of a pair, a shorthand, a member of a class or a part of a pattern. None if computed."""
    key = entry.get("key") or entry.get("name") or entry.get("left") or entry
    if key.kind == "computed_property_name":
        return string_in(key.children[0])
    return string_in(key) if key.kind == "string" else key.text or None
