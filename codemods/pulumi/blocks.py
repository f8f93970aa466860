"""An argument's value as nested blocks and fields, whichever way it is written.

What is written at the resource, or could be copied there, is taken apart. What can't be copied is
left in its variable and reached through it, as in `logging["target_bucket"]`.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import NamedTuple, Protocol

from codemods.catalogue.shapes import plural
from codemods.pulumi.dialect import Dialect
from codemods.pulumi.expressions import FILLED, UNREAD, Expression, May
from codemods.pulumi.new_code import ALWAYS, Condition, Loop, NewCode, Notation, Verbatim


@dataclass(frozen=True)
class Inline:
    values: tuple[Expression, ...]  # the expressions that it may hold
    path: Verbatim | None = None  # the code that reaches it, if it stays in a variable
    may_be_absent: bool = False
    condition: Condition = ALWAYS  # under which its block has it

    @property
    def code(self) -> NewCode:
        return self.path or Verbatim.of(self.values[0])

    @property
    def literal(self) -> object:
        return self._agreed([value.literal for value in self.values])

    @property
    def constant(self) -> object:
        return self._agreed([value.constant for value in self.values])

    @property
    def may(self) -> May:
        absent = May.NONE if self.may_be_absent else FILLED
        return reduce(or_, (value.may for value in self.values), absent)

    def _agreed(self, found: list[object]) -> object:
        return UNREAD if self.may_be_absent or any(x != found[0] for x in found) else found[0]


@dataclass(frozen=True)
class InlineBlock:
    fields: dict[str, Inline]
    form: Notation = "literal"
    is_camel: bool = False
    written: Expression | None = None  # the object, if it is taken apart
    condition: Condition = ALWAYS
    loops: tuple[Loop, ...] = ()
    is_counted: bool = True
    """Whether `condition` alone says that there is one: a loop may run no times."""

    def child(self, source: str) -> Inline | None:
        """The blocks of this name, which are plural where they are a list."""
        return self.fields.get(source) or self.fields.get(plural(source))

    @property
    def is_tall(self) -> bool:
        return self.written is not None and "\n" in self.written.code


class ListVariable(NamedTuple):
    """A variable that an argument gets its list from."""

    read: Expression
    assigned: list[Expression]  # none, if the code doesn't show all that goes into it
    added: dict[Expression, bool]  # each item that is added later, and whether in a loop
    has_one_reader: bool
    declared_types: list[Expression]  # where its declaration names a type of the provider


class BlockReader(Protocol):
    """Reads for code that will run beside one resource."""

    dialect: Dialect
    copied: list[Expression]  # the statements elsewhere whose values it has taken apart

    def blocks(self, inline: Inline | None) -> list[InlineBlock]:
        """Raises Declined where the code doesn't show their shape."""

    def list_variable(self, argument: Expression) -> ListVariable | None: ...

    def has_entries(self, code: NewCode, may: May, *, is_map: bool = False) -> Condition:
        """The test that a list or a map is neither null nor empty."""

    def may_equal(self, value: Expression, constant: object) -> bool:
        """False where a type checker would refuse to compare them."""

    def may_resolve_to_null(self, inline: Inline) -> bool:
        """Whether a type checker takes it for an Output of null, which no test can rule out."""

    def needs_variable(self, part: Expression) -> bool:
        """Whether it can't well be written twice, though it has no effects."""

    def loop_name(self, wish: str) -> str:
        """For a loop's variable, which must hide nothing that is read inside it."""

    def early_name(self, part: Expression, argument: Expression) -> str | None:
        """A word, perhaps empty, for a part of an argument that always runs and may run first."""
