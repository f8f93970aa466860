"""Keyword arguments and dictionaries, read alike."""

from dataclasses import dataclass, field

import libcst as cst

from codemods.python.reading.located import Located
from codemods.python.reading.scopes import dotted

_MAX_SPREADS = 8


@dataclass
class Keywords:
    entries: dict[str, Located] = field(default_factory=dict)
    """By key. An entry's parent node is its Arg or DictElement."""
    unread: list[Located] = field(default_factory=list)
    """Spreads such as `**extra`, and computed keys, which may hold any key."""


def keywords(call: Located) -> Keywords:
    """A call's keyword arguments, with those of each `**mapping` that can be read."""
    return _read(call, _MAX_SPREADS)


def dictionary(value: Located) -> Keywords | None:
    """The entries of `{...}` or `dict(...)`, or of a variable that holds one."""
    value = value.resolved()
    return _read(value, _MAX_SPREADS) if is_dictionary(value) else None


def possible_entries(value: Located, depth: int = _MAX_SPREADS) -> dict[str, Located]:
    """What a dictionary holds on some runs: by a branch, `d[key] = ...` or `d.update(...)`."""
    file, node = value.file, value.node
    entries: dict[str, Located] = {}
    parts: list[cst.CSTNode] = []
    if isinstance(node, cst.IfExp):
        parts = [node.body, node.orelse]
    elif isinstance(node, cst.Call | cst.Dict):
        entries = _read(value, depth).entries if is_dictionary(value) else {}
    for binding in file.scopes.lookup(dotted(node) or "", node):
        parts += filter(None, [binding.value])
        for change in file.scopes.mutations(binding):
            match change, file.enclosing(change, cst.Assign), file.parent(change):
                case cst.Subscript(
                    _, [cst.SubscriptElement(cst.Index(key))]
                ), cst.Assign() as it, _:
                    entries[value.at(key).string or ""] = value.at(it.value)
                case cst.Attribute(_, cst.Name("update")), _, cst.Call() as call:
                    entries |= keywords(value.at(call)).entries
                    parts += [arg.value for arg in positional(call)]
    for part in parts if depth else ():
        entries = possible_entries(value.at(part), depth - 1) | entries
    return entries


def is_dictionary(value: Located) -> bool:
    return isinstance(value.node, cst.Dict) or value.callee == "builtins.dict"


def positional(call: cst.Call) -> list[cst.Arg]:
    return [arg for arg in call.args if not arg.keyword and arg.star != "**"]


def keyword_argument(call: cst.Call, name: str) -> cst.Arg | None:
    return next((arg for arg in call.args if arg.keyword and arg.keyword.value == name), None)


def _read(value: Located, spreads: int) -> Keywords:
    mapping = Keywords()
    node = value.node
    assert isinstance(node, cst.Call | cst.Dict)
    for item in node.args if isinstance(node, cst.Call) else node.elements:
        inner = value.at(item.value)
        if isinstance(item, cst.Arg) and item.keyword:
            mapping.entries[item.keyword.value] = inner
        elif isinstance(item, cst.DictElement):
            if (key := value.at(item.key).string) is None:
                mapping.unread.append(value.at(item.key))
            else:
                mapping.entries[key] = inner
        elif not isinstance(item, cst.Arg) or item.star == "**" or is_dictionary(value):
            spread = inner.resolved()
            if spreads and is_dictionary(spread):
                more = _read(spread, spreads - 1)
                mapping.entries |= more.entries
                mapping.unread += more.unread
            else:
                mapping.unread.append(inner)
    return mapping
