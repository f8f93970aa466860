"""A resource's URN, built as the engine builds it."""

from __future__ import annotations

from typing import NamedTuple

STACK = "pulumi:pulumi:Stack"
_PREFIX = "urn:pulumi:"


class Urn(NamedTuple):
    stack: str
    project: str
    types: str
    """The types of its ancestors and its own, joined by `$`."""
    name: str

    @classmethod
    def parse(cls, text: str) -> Urn:
        """Text that is no URN gives one with empty parts, which matches no resource."""
        return cls(*[*text.removeprefix(_PREFIX).split("::", 3), "", "", ""][:4])

    @classmethod
    def of(cls, stack: str, project: str, parent: str, type_: str, name: str) -> Urn:
        above = cls.parse(parent).types
        return cls(stack, project, type_ if above in ("", STACK) else f"{above}${type_}", name)

    @property
    def type(self) -> str:
        return self.types.rpartition("$")[2]

    def __str__(self) -> str:
        return _PREFIX + "::".join(self)
