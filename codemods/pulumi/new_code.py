"""Code that a fix writes, described in no language. An adapter spells it out."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeVar, cast, dataclass_transform

from codemods.pulumi.expressions import Expression

T = TypeVar("T")
Notation = Literal["literal", "typed", "call"]
"""How an object is written: in braces, with the SDK's class for it, or as a plain call."""


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class _Frozen:
    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


class NewCode(_Frozen):
    """An expression or a statement."""


class Constant(NewCode):
    value: object


class Verbatim(NewCode):
    """A variable, or code of the user's, which is then its `source`."""

    text: str
    source: Expression | None = field(default=None, compare=False)

    @staticmethod
    def of(source: Expression) -> Verbatim:
        return Verbatim(source.code, source)


class SdkName(NewCode):
    path: str


class TypeOf(NewCode):
    """The name of the type of a `Record`."""

    type: str


class Property(NewCode):
    owner: NewCode
    name: str


class Interpolation(NewCode):
    parts: tuple[str | NewCode, ...]


class Suffixed(NewCode):
    """A string with more text at its end. A user's own string is extended in its own style."""

    start: NewCode | Expression
    ending: str


class Cut(NewCode):
    """What comes after a separator, or else all; or what comes before it, or else null."""

    text: NewCode
    separator: str
    keeps_start: bool


class Joined(NewCode):
    """The texts in a list, as one. Where types are checked, it takes a text of any type too."""

    items: NewCode


class Length(NewCode):
    items: NewCode


class HasItems(NewCode):
    """Whether a list is there, and not empty."""

    items: NewCode
    may_be_null: bool = False


class Either(NewCode):
    """The first, unless that is null, false or empty."""

    first: NewCode
    second: NewCode


class Differs(NewCode):
    first: NewCode
    second: NewCode


class IsGiven(NewCode):
    """Whether it is not null."""

    value: NewCode


class Ternary(NewCode):
    test: NewCode
    then: NewCode
    otherwise: NewCode


class Chosen(NewCode):
    """The list for the text that `key` has, or an empty one."""

    key: NewCode
    lists: Mapping[str, Sequence[NewCode]]


class Applied(NewCode):
    """`body`, where `parameter` is what a value that may be an Output comes to."""

    value: NewCode
    parameter: str
    body: NewCode


class Record(NewCode):
    """A nested object. `is_tall` keeps its entries one to a line."""

    type: str
    entries: Mapping[str, NewCode]
    form: Notation = "literal"
    is_camel: bool = False
    is_tall: bool = False


class ListOf(NewCode):
    items: Sequence[NewCode]
    is_tall: bool = False


class Unpacked(NewCode):
    """A list whose items go into the list around it."""

    items: NewCode


class Loop(NewCode):
    target: str
    source: NewCode
    tests: tuple[NewCode, ...] = ()
    counter: str | None = None  # a variable that counts its turns from 1
    index: str | None = None  # the user's own, which counts them from 0


class Repeated(NewCode):
    """A list with an item for each turn of the loops."""

    item: NewCode
    loops: tuple[Loop, ...]


class Commented(NewCode):
    """An entry or an item that takes over the comments of those that it was made from."""

    code: NewCode
    origins: tuple[Expression, ...] = field(compare=False)


class NewAlias(NewCode):
    parts: Mapping[str, NewCode]  # any of `name`, `type` and `parent`


class Invocation(NewCode):
    """A call of a function of the SDK. A look-up uses the provider of its `parent`."""

    function: str
    arguments: tuple[NewCode, ...] = ()
    parent: NewCode | None = None


class NewResource(NewCode):
    type: str
    name: NewCode
    arguments: Mapping[str, NewCode]
    options: Mapping[str, NewCode]
    heir: str | None = None  # the argument that takes over a linter's comments on a moved one


class Assignment(NewCode):
    variable: Verbatim
    value: NewCode


class Guarded(NewCode):
    """Statements that run only if the test holds."""

    test: NewCode
    body: Sequence[NewCode]


class ForEach(NewCode):
    """Statements that run in each turn of a loop."""

    loop: Loop
    body: Sequence[NewCode]


NULL = Constant(None)


def substituted(code: T, change: Callable[[Verbatim], NewCode]) -> T:
    """Code, or a collection of it, with each `Verbatim` put through a function."""
    result: Any = code
    if isinstance(code, Verbatim):
        result = change(code)
    elif isinstance(code, NewCode):
        result = replace(code, **substituted(vars(code), change))
    elif isinstance(code, dict):
        result = {key: substituted(each, change) for key, each in code.items()}
    elif isinstance(code, list | tuple):
        result = type(code)(substituted(each, change) for each in code)
    return cast(T, result)


class Condition(NewCode):
    """One that is known while we write, or left for the program to test."""

    terms: tuple[tuple[NewCode, bool], ...] | None
    """Each expression and the truth that it must have. None if the condition never holds."""

    @staticmethod
    def of(test: NewCode | bool) -> Condition:
        if isinstance(test, bool):
            return ALWAYS if test else NEVER
        return Condition(((test, True),))

    def __and__(self, other: Condition) -> Condition:
        if self.terms is None or other.terms is None:
            return NEVER
        terms = tuple(dict.fromkeys(self.terms + other.terms))
        return Condition(terms) if len(dict(terms)) == len(terms) else NEVER

    def __or__(self, other: Condition) -> Condition:
        if self.terms is None or other.terms is None:
            return other if self.terms is None else self
        shared = Condition(tuple(term for term in self.terms if term in other.terms))
        left, right = self.given(shared), other.given(shared)
        if ALWAYS in (left, right) or left == ~right:
            return shared
        return shared & Condition.of(Either(left, right))

    def __invert__(self) -> Condition:
        if not self.terms:
            return NEVER if self.terms == () else ALWAYS
        (code, truth), *others = self.terms
        return Condition(((self, False),) if others else ((code, not truth),))

    def given(self, known: Condition) -> Condition:
        """What is left to test where `known` holds."""
        if self.terms is None or self & known == NEVER:
            return NEVER
        return Condition(tuple(term for term in self.terms if term not in (known.terms or ())))

    def choose(self, then: NewCode | None, otherwise: NewCode | None = None) -> NewCode | None:
        """An expression for one of two values. None stands for leaving the argument out."""
        if self in (ALWAYS, NEVER) or then == otherwise:
            return otherwise if self == NEVER else then
        if self.terms and len(self.terms) == 1 and not self.terms[0][1]:
            return (~self).choose(otherwise, then)
        return Ternary(self, then or NULL, otherwise or NULL)

    def guard(self, statements: list[NewCode]) -> list[NewCode]:
        return statements if self == ALWAYS else [Guarded(self, statements)]


ALWAYS, NEVER = Condition(()), Condition(None)
