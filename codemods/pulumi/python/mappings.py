"""Keyword arguments and dictionaries, read alike."""

from dataclasses import dataclass, field

import libcst as cst

from codemods.pulumi.python.values import Value

_MAX_SPREADS = 8


@dataclass
class Mapping:
    entries: dict[str, Value] = field(default_factory=dict)
    """By key. An entry's parent node is its Arg or DictElement."""
    unread: list[Value] = field(default_factory=list)
    """Spreads such as `**extra`, and computed keys, which may hold any key."""


def keywords(call: Value) -> Mapping:
    """A call's keyword arguments, with those of each `**mapping` that can be read."""
    return _read(call, _MAX_SPREADS)


def dictionary(value: Value) -> Mapping | None:
    """The entries of `{...}` or `dict(...)`, or of a variable that holds one."""
    value = value.resolved()
    return _read(value, _MAX_SPREADS) if is_dictionary(value) else None


def is_dictionary(value: Value) -> bool:
    return isinstance(value.node, cst.Dict) or value.callee == "builtins.dict"


def positional(call: cst.Call) -> list[cst.Arg]:
    return [arg for arg in call.args if not arg.keyword and arg.star != "**"]


def keyword_argument(call: cst.Call, name: str) -> cst.Arg | None:
    return next((arg for arg in call.args if arg.keyword and arg.keyword.value == name), None)


def _read(value: Value, spreads: int) -> Mapping:
    mapping = Mapping()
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
