"""Arguments and dictionaries, read alike."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Generic

import libcst as cst

from codemods.python.reading.located import L, Located

_MAX_DEPTH = 8


@dataclass
class Keywords(Generic[L]):
    entries: dict[str, L] = field(default_factory=dict)
    """By key. An entry's parent node is its Arg or DictElement."""
    unread: list[L] = field(default_factory=list)
    """Unpacked mappings such as `**extra`, and computed keys, which may hold any key."""


def read_keywords(
    listing: L,
    names: Iterable[str],
    text_of: Callable[[L], str | None],
    unpack: Callable[[L], Keywords[L] | None],
) -> Keywords[L]:
    """A dictionary's entries or a call's arguments, with `names` for the positional ones."""
    found, node, left = Keywords[L](), listing.node, iter(names)
    assert isinstance(node, cst.Call | cst.Dict)
    for item in node.args if isinstance(node, cst.Call) else node.elements:
        value = listing.at(item.value)
        if isinstance(item, cst.DictElement):
            if (key := text_of(listing.at(item.key))) is None:
                found.unread.append(listing.at(item.key))
            else:
                found.entries[key] = value
        elif isinstance(item, cst.Arg) and item.keyword:
            found.entries[item.keyword.value] = value
        elif not isinstance(item, cst.Arg) or item.star == "**" or is_dictionary(listing):
            more = unpack(value) or Keywords(unread=[value])
            found.entries |= more.entries
            found.unread += more.unread
        elif (name := next(left, None)) and item.star:
            found.unread.append(value)
            left = iter(())
        elif name:
            found.entries[name] = value
    return found


def keywords(
    listing: Located, names: Iterable[str] = (), depth: int = _MAX_DEPTH
) -> Keywords[Located]:
    """Those that hold in every run."""

    def unpack(value: Located) -> Keywords[Located] | None:
        held = value.resolved()
        return keywords(held, (), depth - 1) if depth and is_dictionary(held) else None

    return read_keywords(listing, names, lambda key: key.string, unpack)


def possible_entries(value: Located, depth: int = _MAX_DEPTH) -> dict[str, Located]:
    """What a dictionary holds on some runs: by a branch, `d[key] = ...` or `d.update(...)`."""
    entries = keywords(value).entries if is_dictionary(value) else {}
    parts = value.sides if isinstance(value.node, cst.IfExp) else []
    for definition in value.lookup(value.dotted):
        parts += filter(None, [definition.value])
        for change in definition.mutations:
            match change.node, assigned_by(change):
                case cst.Subscript(_, [cst.SubscriptElement(cst.Index(key))]), Located() as given:
                    entries[value.at(key).string or ""] = given
                case _ if change.parent.method[1] == "update":
                    entries |= keywords(change.parent).entries
                    parts += positional(change.parent)
    for part in parts if depth else ():
        entries = possible_entries(part, depth - 1) | entries
    return entries


def assigned_by(target: Located) -> Located | None:
    """The value of the assignment that a target such as `x[key]` is in."""
    statement = target.file.enclosing(target.node, cst.Assign)
    return target.at(statement.value) if statement else None


def assignment_target(statement: L) -> L | None:
    """The first thing that it assigns to, if it is an assignment."""
    node = statement.node
    if isinstance(node, cst.Assign):
        return statement.at(node.targets[0].target)
    return statement.at(node.target) if isinstance(node, cst.AnnAssign) else None


def is_dictionary(value: Located) -> bool:
    return isinstance(value.node, cst.Dict) or value.callee == "builtins.dict"


def positional(call: L) -> list[L]:
    args = getattr(call.node, "args", ())
    return [call.at(arg.value) for arg in args if not arg.keyword and arg.star != "**"]


def is_starred(member: Located) -> bool:
    """Of an argument or element: whether it is unpacked."""
    item = member.parent.node
    is_element = isinstance(item, cst.StarredElement | cst.StarredDictElement)
    return is_element or (isinstance(item, cst.Arg) and bool(item.star))
