"""How a fix changes a program. An adapter keeps imports, comments and style right."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from codemods.engine.findings import Declined, Edit, Fix
from codemods.pulumi.dialect import Dialect
from codemods.pulumi.expressions import Expression
from codemods.pulumi.new_code import (
    Condition,
    Constant,
    ListOf,
    NewCode,
    Ternary,
    Unpacked,
    Verbatim,
)
from codemods.pulumi.resources import Read, Resource, listed_in
from codemods.pulumi.spelling import camel


class Reference(NamedTuple):
    """How code at one place can name a resource that is made at another."""

    code: Verbatim
    may_be_null: bool = False

    @property
    def element(self) -> NewCode:
        """As an element of `depends_on`, which takes no null."""
        optional = Unpacked(Ternary(self.code, ListOf([self.code]), ListOf([])))
        return optional if self.may_be_null else self.code


class Placement(Protocol):
    """The place below a resource where a fix writes statements."""

    dialect: Dialect
    holder: Verbatim  # the resource, which gets a variable if it has none
    exists: Condition

    def variable(self, word: str, *, is_public: bool = False) -> Verbatim:
        """A free name after the holder's. A public one is within reach of all that that is."""

    def condition_of(self, argument: Expression) -> Condition:
        """When the resource gets it. One that it may lack can only be moved after asking."""

    def is_spoilt(self, values: Sequence[Expression]) -> bool:
        """Whether one of them reads the variable that the resource is then assigned to."""

    def move_below(
        self, other: Resource, users: Sequence[Resource], values: Sequence[Expression]
    ) -> None:
        """Go further down, if that is still above the users and leaves the values the same."""

    def reference_to(self, other: Resource) -> Reference | None:
        """From here, naming the other if need be."""

    def reference_from(
        self, at: Expression, via: Expression | None, variable: Verbatim
    ) -> Reference | None:
        """To a variable made here, from code that reaches the resource by way of `via`."""

    def run_first(self, argument: Expression, variable: Verbatim) -> None:
        """Put an argument of the resource in a variable above it."""

    def write(self, statements: Sequence[NewCode]) -> None:
        """Statements that don't refer to the holder."""

    def move(
        self,
        argument: Expression,
        statements: Sequence[NewCode],
        rewrites: Mapping[Expression, NewCode],
        copied: Sequence[Expression],
        flag: str | None,
    ) -> None:
        """Take an argument out, or set a `flag` in its place, and write statements here.

        No comment of the argument, or of what was rewritten or copied for it, gets lost.
        """


class Editor(Protocol):
    """Gathers the changes of one fix. Each method may raise Declined."""

    def add_option(self, resource: Resource, name: str, value: NewCode | list[NewCode]) -> None:
        """Set a scalar option unless the user's own options do, or add to a list option."""

    def add_to_argument(self, call: Resource, name: str, elements: list[NewCode]) -> None: ...

    def hand_on_aliases(self, resource: Resource) -> None:
        """Give it the aliases in the options of the function or class that makes it.

        One that took no options does from then on, so `add_option` works on its call.
        """

    def spelled(self, code: NewCode, at: Expression) -> str:
        """As a person would paste it there."""

    def replace(self, expression: Expression, code: NewCode) -> None: ...

    def rename_entry(self, value: Expression, name: str) -> None:
        """Give an argument, or an entry of an object, another name. Names are in snake case."""

    def remove_entries(self, values: Sequence[Expression]) -> None: ...

    def add_entries(
        self, holder: Expression, entries: Mapping[str, NewCode], after: Expression | None = None
    ) -> None:
        """To a call's arguments or to an object: at their end, or after the one with that value."""

    def give_alias_type(self, alias: Expression, token: str) -> None: ...

    def rename_read(self, read: Read, name: str) -> None: ...

    def rename_sdk_name(self, name: Expression, path: str) -> None: ...

    def below(self, resource: Resource, kind: str) -> Placement:
        """`kind` is a word for the resource, in messages and in a new variable's name."""

    def edits(self) -> list[Edit]: ...


def ignore_entries(resource: Resource, keywords: Sequence[str]) -> list[NewCode]:
    """For its `ignore_changes`, spelled like those that are there."""
    present = listed_in(resource.options, "ignore_changes")
    is_snake = any("_" in (each.text or "") for each in present)
    return [
        Constant(each if is_snake else ".".join(map(camel, each.split(".")))) for each in keywords
    ]


def adding_option(
    editor: Editor,
    resource: Resource,
    name: str,
    value: NewCode | list[NewCode],
    *caveats: str | None,
) -> Fix:
    try:
        editor.add_option(resource, name, value)
    except Declined as reason:
        return Fix.declined(str(reason))
    return Fix.of(editor.edits(), *caveats)
