"""The calls that look something up or make a resource, and the code that uses their results."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol

from codemods.engine.findings import Finding, Fix
from codemods.pulumi.blocks import BlockReader
from codemods.pulumi.dialect import Dialect
from codemods.pulumi.expressions import Expression
from codemods.pulumi.options import OwnOptions
from codemods.pulumi.spelling import snake


class Read(NamedTuple):
    """A read of an output, such as `bucket.arn`."""

    output: str
    at: Expression
    owner: Expression
    is_certain: bool  # whether `owner` can hold nothing else
    via: Expression | None  # the read of the resource's own variable that leads there
    is_unpacked: bool = False  # `at` is no expression, but one entry of a pattern


class Consumer(NamedTuple):
    """A resource that is given another one, or an output of it."""

    resource: Resource
    argument: str
    via: Expression | None = None


class Uses(NamedTuple):
    reads: list[Read]
    consumers: list[Consumer]


class Reach(NamedTuple):
    """All that may come to depend on a resource. Where the code leaves a doubt, it is listed."""

    inputs: list[Consumer]  # of the SDK's resources: a component of the project is looked into
    options: list[tuple[str, Expression]]  # each option that is given it
    escapes: list[Expression]  # where it goes to code that can't be followed


class Lookup(Protocol):
    """A call such as `aws.get_region()`. A resource can be asked all the same."""

    type: str  # for a class of the project, its bare name
    call: Expression
    dialect: Dialect

    @property
    def is_inherited(self) -> bool: ...  # it is a subclass's call of its base's constructor
    @property
    def address(self) -> str: ...
    @property
    def arguments(self) -> dict[str, Expression]: ...  # without the name and the options
    @property
    def unread_arguments(self) -> list[Expression]: ...  # unpacked; they may bring any
    @property
    def possible_arguments(self) -> dict[str, Expression]: ...  # with what those may bring
    @property
    def options(self) -> OwnOptions[Expression]: ...

    def uses(self, stands_in: Callable[[Resource, str], bool] | None = None) -> Uses:
        """Through variables, collections, calls and imports.

        `stands_in(consumer, argument)` says which consumers have that argument as their own id.
        """

    def finding(self, message: str, fix: Fix, argument: Expression | None = None) -> Finding:
        """At an argument if that is written in the call, else at the call."""


class Resource(Lookup, Protocol):
    name: Expression | None
    token: Expression | None  # the type, where the program gives it
    takes_options: bool
    options_argument: Expression | None

    @property
    def callers_options(self) -> list[OwnOptions[Expression]]: ...  # passed for an unread parameter
    @property
    def within(self) -> tuple[str, ...]: ...  # the functions and classes around it, inner first
    @property
    def function(self) -> Expression: ...  # the function or file around it
    @property
    def callers(self) -> list[Expression]: ...  # the calls that lead to this run, nearest first

    @property
    def in_any_run(self) -> Resource: ...  # the same call, read as an edit of it must be

    def reach(self) -> Reach: ...

    def block_reader(self) -> BlockReader: ...

    def named_by(self, expression: Expression) -> Iterator[Resource]:
        """The resources that a part of its arguments refers to."""


def listed_in(options: OwnOptions[Expression], name: str) -> list[Expression]:
    """The elements of a list option, which merging joins."""
    return [element for value in options.given.get(name, ()) for element in value.elements]


def properties_in(options: OwnOptions[Expression], name: str) -> list[str | None]:
    """The paths that an option such as `ignore_changes` lists; None for one that can't be read."""
    return [each.text and snake(each.text) for each in listed_in(options, name)]
