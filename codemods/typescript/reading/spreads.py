"""What a spread brings into an object: which keys it may, and under which test."""

from typing import NamedTuple

from codemods.typescript.reading.annotations import declared_type, lacks
from codemods.typescript.reading.literals import key_of
from codemods.typescript.reading.located import Located
from codemods.typescript.reading.mappings import is_spread

_MAX_DEPTH = 8


class Optional(NamedTuple):
    """`...(test && { key: value })`, or the same with `?` and `:`."""

    spread: Located
    test: Located
    truth: bool  # that the test has where the object is spread
    is_alone: bool  # whether the spread brings nothing otherwise


def optional_around(listing: Located) -> Optional | None:
    choice, side = listing.outer.parent, listing.outer.node.field
    if not is_spread(spread := choice.outer.parent):
        return None
    if choice.kind == "ternary_expression" and side != "condition":
        other = next(each for each in choice.sides if each != listing.outer).bare
        is_empty = other.is_null or (other.kind == "object" and not other.members)
        return Optional(spread, choice["condition"], side == "consequence", is_empty)
    is_second = choice.operator == "&&" and side == "right"
    return Optional(spread, choice["left"], True, True) if is_second else None


def rival_of(entry: Located, whole: Located, depth: int = _MAX_DEPTH) -> Located | None:
    """Another part of the whole that may have the entry's key. The last of them wins."""
    held, key = whole.resolved(), key_of(entry.node) or ""
    if held.is_null:
        return None
    if depth and held.kind == "object":
        for member in (each for each in held.members if each.node is not entry.node):
            if not is_spread(member):
                if key_of(member.node) in (key, None):
                    return member
            elif found := rival_of(entry, member.children[0], depth - 1):
                return found
        return None
    if depth and (held.kind == "ternary_expression" or held.operator in ("&&", "||", "??")):
        sides = held.sides[held.operator == "&&" :]
        return next(filter(None, (rival_of(entry, each, depth - 1) for each in sides)), None)
    typed = declared_type(held)
    is_typed_out = typed and typed.options and all(lacks(each, key) for each in typed.options)
    return None if is_typed_out or _is_rest_without(held, key) else whole


def _is_rest_without(variable: Located, key: str) -> bool:
    """As `rest` is in `{ key, ...rest }`."""
    if not (found := variable.definition) or found.mutations:
        return False
    around = found.place.at(found.binding.word).parent
    taken = (key_of(each.node) for each in around.parent.children)
    return around.kind == "rest_pattern" and key in taken
