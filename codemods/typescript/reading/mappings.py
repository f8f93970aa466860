"""The entries of an object, in which a later one overwrites an earlier."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic

from codemods.typescript.reading.literals import key_of
from codemods.typescript.reading.located import L, Located

_MAX_DEPTH = 8


@dataclass
class Keywords(Generic[L]):
    entries: dict[str, L] = field(default_factory=dict)
    """By key, as it is written. A value is that of a pair, or a shorthand or a method itself."""
    unread: list[L] = field(default_factory=list)
    """What is spread, and computed keys, which may hold any key."""
    overridable: set[str] = field(default_factory=set)  # the keys that stand before an unread part


def read_keywords(
    listing: L, text_of: Callable[[L], str | None], unpack: Callable[[L], Keywords[L] | None]
) -> Keywords[L]:
    found = Keywords[L]()
    for entry in listing.members:
        key = key_of(entry.node)
        if is_spread(entry):
            more = unpack(entry.children[0]) or Keywords(unread=entry.children)
        elif key is None and (key := text_of(computed := entry.children[0].children[0])) is None:
            more = Keywords(unread=[computed])
        else:
            more = Keywords({key: value_of(entry)})
        found.overridable |= found.entries.keys() if more.unread else set()
        found.overridable = found.overridable - more.entries.keys() | more.overridable
        found.entries |= more.entries
        found.unread += more.unread
    return found


def keywords(listing: Located, depth: int = _MAX_DEPTH) -> Keywords[Located]:
    """Those of an object that hold in every run."""

    def unpack(value: Located) -> Keywords[Located] | None:
        held = value.resolved()
        return keywords(held, depth - 1) if depth and held.kind == "object" else None

    return read_keywords(listing.bare, lambda key: key.string, unpack)


def possible_entries(value: Located, depth: int = _MAX_DEPTH) -> dict[str, Located]:
    """What an object holds on some runs: by a branch, `x.key = ...` or `Object.assign`."""
    value = value.bare
    found = keywords(value) if value.kind == "object" else Keywords()
    entries, parts = found.entries, found.unread
    if value.kind in ("ternary_expression", "binary_expression"):
        parts = value.sides
    for definition in value.definitions:
        parts += filter(None, [definition.value])
        for change in definition.mutations:
            named, given = change.access, assigned_by(change)
            if given and named and named[0].dotted == definition.name:
                entries[named[1]] = given
            elif change.dotted == "Object.assign":
                parts += change.parent.members[1:]
    for part in parts if depth else ():
        entries = possible_entries(part, depth - 1) | entries
    return entries


def value_of(entry: L) -> L:
    return entry.get("value") or entry


def entry_of(value: L) -> L:
    """The pair that it is the value of; else, as for a shorthand, itself."""
    return value.parent if value.node.field == "value" and value.parent.kind == "pair" else value


def assigned_by(target: L) -> L | None:
    """The value of the assignment that `x[key]` or the like is the target of."""
    is_target = target.parent.kind == "assignment_expression" and target.node.field == "left"
    return target.parent["right"] if is_target else None


def position_of(item: Located) -> int | None:
    """In an array, a pattern or a call. It counts the holes, as in `[, second]`."""
    listing = item.parent
    before = [each for each in listing.children if each.end <= item.start]
    if any(each.kind == "spread_element" for each in before):
        return None
    file, starts = item.file, [*(each.start for each in before), item.start]
    gaps = zip([listing.start, *(each.end for each in before)], starts, strict=True)
    return sum(
        file.text.count(",", *gap) - sum(text.count(",") for _, text in file.comments(*gap))
        for gap in gaps
    )


def is_spread(member: Located) -> bool:
    return member.kind == "spread_element"
