"""An expression of the user's, and what can be asked about it."""

from __future__ import annotations

from collections.abc import Hashable
from enum import Enum, Flag, auto
from typing import NamedTuple, Protocol

from codemods.pulumi.dialect import Dialect
from codemods.renames.model import Form


class May(Flag):
    """What a value may be at run time. `EMPTY` is false, zero or nothing inside."""

    NONE = auto()
    EMPTY = auto()
    OUTPUT = auto()
    TEXT = auto()


FILLED = May(0)
FALSY = May.NONE | May.EMPTY


class Unread(Enum):
    """The answer where the code doesn't show a value."""

    UNREAD = auto()


UNREAD = Unread.UNREAD


class Edited(NamedTuple):
    """The piece of code, or the setting, that makes two values differ."""

    was: str
    now: str
    path: str
    line: int

    def __str__(self) -> str:
        return f"`{self.was}` became `{self.now}` at {self.path}:{self.line}"


class Expression(Protocol):
    """Within an `Instance` it is read in that one run of the code; elsewhere, in any run."""

    dialect: Dialect
    path: str
    line: int
    column: int
    position: tuple[str, int]  # its file and offset

    @property
    def code(self) -> str: ...
    @property
    def excerpt(self) -> str: ...  # on one line, cut short for a message
    @property
    def bare_code(self) -> str: ...  # without comments or white space, to compare
    @property
    def literal(self) -> object: ...  # the string, number, boolean or null as written, or UNREAD
    @property
    def constant(self) -> object: ...  # the same, also by way of a named constant
    @property
    def text(self) -> str | None: ...  # the string that it comes to, however it is put together
    @property
    def sketch(self) -> str: ...  # that string as far as it can be read, such as `logs-{env}`
    @property
    def opening(self) -> str: ...  # the plain text that a template string starts with
    @property
    def may(self) -> May: ...
    @property
    def is_null(self) -> bool: ...
    @property
    def is_list(self) -> bool: ...
    @property
    def is_typed_as_texts(self) -> bool | None: ...  # a list of plain strings; None if untyped
    @property
    def items(self) -> list[Expression] | None: ...  # of a list that is written out here
    @property
    def elements(self) -> list[Expression]: ...  # of any list; an unread part stands as one
    @property
    def fields(self) -> dict[str, Expression] | None: ...  # of an object, if all can be read
    @property
    def objects(self) -> list[tuple[Expression, dict[str, Expression], bool]]:
        """Each that it may be or list, as written: with its entries, and whether those are all."""

    @property
    def is_tested_for(self) -> bool: ...  # of a class: an object's type is compared with it
    @property
    def is_base_class(self) -> bool: ...
    @property
    def narrowed_variable(self) -> str | None:
        """Of an SDK's constant: one that takes its type from that, and meets other values."""

    @property
    def may_be_flag_or_number(self) -> bool: ...  # or an Output of one, as a compiler sees it
    @property
    def has_one_user(self) -> bool: ...  # it is in a variable that just one place reads
    @property
    def choice(self) -> tuple[Expression, Expression, Expression] | None: ...  # if, then, else
    @property
    def comparison(self) -> tuple[Expression, Expression, bool] | None: ...  # `==`, or else `!=`
    @property
    def logic(self) -> tuple[str, list[Expression]] | None: ...  # `not`, `and` or `or`
    @property
    def is_variable(self) -> bool: ...  # or an attribute of one
    @property
    def effects(self) -> list[Expression]: ...  # its parts that may do more than give a value
    @property
    def sdk_name(self) -> str: ...  # what it is or calls, such as `pulumi.Alias`
    @property
    def urn_parts(self) -> dict[str, Expression]: ...  # an alias's `name`, `type` and `parent`
    @property
    def looked_up(self) -> tuple[str, dict[str, Expression], str] | None:
        """Of an attribute of what the SDK looks up: the function, its arguments and the name."""

    @property
    def identity(self) -> Hashable: ...  # equal for two that surely hold one value
    @property
    def value(self) -> Form: ...  # free of layout and of variables' names
    @property
    def as_name(self) -> Form: ...  # likewise, with one `Code` for each unread piece

    @property
    def truth(self) -> bool | None: ...
    @property
    def is_flag(self) -> bool: ...  # whether it comes to true or false

    def edited_since(self, old: Expression) -> Edited | None:
        """What flows into it that is not as it was for an expression of the base."""

    def contains(self, other: Expression) -> bool: ...

    def is_portable(self, to: Expression) -> bool:
        """Whether a copy of it at another place gives the same value."""
