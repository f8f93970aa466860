"""Whether the type that a literal is cast to surely takes what a fix would write into it."""

from collections.abc import Sequence

from codemods.typescript.reading.annotations import (
    Typed,
    admits,
    expanded,
    key_type,
    type_name,
    types_in,
)
from codemods.typescript.reading.located import Located
from codemods.typescript.reading.syntax import parse_expression

_OPEN = ("any", "unknown", "object", "any[]", "unknown[]")
_OF_OPTIONS = {"pulumi.Alias", "pulumi.Resource"}
_PLAIN = {"true": "boolean", "false": "boolean", "string": "string"}


def has_room(cast: Located, name: str, code: str | Sequence[str]) -> bool:
    """For an entry, in an object."""

    def fits(type_: Located) -> bool:
        declared = key_type(type_, name)
        return admits(type_, name) and (declared is None or takes(declared, code))

    return all(each.code in _OPEN or fits(each) for each in expanded(cast).options)


def takes(declared: Typed, code: str | Sequence[str]) -> bool:
    """A scalar, or more elements."""
    plain = {_plain(code)} if isinstance(code, str) else {f"{_plain(x)}[]" for x in code}
    return declared.is_sdks or any(
        each.code in _OPEN
        or plain == {each.code}
        or not _OF_OPTIONS.isdisjoint(map(type_name, types_in(each)))
        for each in declared.options
    )


def _plain(code: str) -> str:
    return _PLAIN.get(node.kind, "") if (node := parse_expression(code)) else ""
