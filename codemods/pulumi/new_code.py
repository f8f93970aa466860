"""Code that a fix writes, described in no language. An adapter spells it out."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeVar, cast

from codemods.pulumi.expressions import Expression

T = TypeVar("T")
Form = Literal["literal", "typed", "call"]
"""How an object is written: in braces, with the SDK's class for it, or as a plain call."""


@dataclass(frozen=True)
class NewCode:
    """An expression or a statement."""


@dataclass(frozen=True)
class Constant(NewCode):
    value: object


@dataclass(frozen=True)
class Verbatim(NewCode):
    """A variable, or code of the user's, which is then its `source`."""

    text: str
    source: Expression | None = field(default=None, compare=False)

    @staticmethod
    def of(source: Expression) -> Verbatim:
        return Verbatim(source.code, source)


@dataclass(frozen=True)
class SdkName(NewCode):
    path: str


@dataclass(frozen=True)
class TypeOf(NewCode):
    """The name of the type of a `Record`."""

    type: str


@dataclass(frozen=True)
class Property(NewCode):
    owner: NewCode
    name: str


@dataclass(frozen=True)
class Interpolation(NewCode):
    parts: tuple[str | NewCode, ...]


@dataclass(frozen=True)
class Suffixed(NewCode):
    """A string with more text at its end. A user's own string is extended in its own style."""

    start: NewCode | Expression
    ending: str


@dataclass(frozen=True)
class Cut(NewCode):
    """What comes after a separator, or else all; or what comes before it, or else null."""

    text: NewCode
    separator: str
    keeps_start: bool


@dataclass(frozen=True)
class Length(NewCode):
    items: NewCode


@dataclass(frozen=True)
class Either(NewCode):
    """The first, unless that is null, false or empty."""

    first: NewCode
    second: NewCode


@dataclass(frozen=True)
class Ternary(NewCode):
    test: NewCode
    then: NewCode
    otherwise: NewCode


@dataclass(frozen=True)
class Applied(NewCode):
    """`body`, where `parameter` is what a value that may be an Output comes to."""

    value: NewCode
    parameter: str
    body: NewCode


@dataclass(frozen=True)
class Record(NewCode):
    """A nested object. `is_tall` keeps its entries one to a line."""

    type: str
    entries: Mapping[str, NewCode]
    form: Form = "literal"
    is_camel: bool = False
    is_tall: bool = False


@dataclass(frozen=True)
class ListOf(NewCode):
    items: Sequence[NewCode]
    is_tall: bool = False


@dataclass(frozen=True)
class Unpacked(NewCode):
    """A list whose items go into the list around it."""

    items: NewCode


@dataclass(frozen=True)
class Loop(NewCode):
    target: str
    source: NewCode
    tests: tuple[NewCode, ...] = ()
    counter: str | None = None  # a variable that counts its turns from 1


@dataclass(frozen=True)
class Repeated(NewCode):
    """A list with an item for each turn of the loops."""

    item: NewCode
    loops: tuple[Loop, ...]


@dataclass(frozen=True)
class Commented(NewCode):
    """An entry or an item that takes over the comments of those that it was made from."""

    code: NewCode
    origins: tuple[Expression, ...] = field(compare=False)


@dataclass(frozen=True)
class NewAlias(NewCode):
    parts: Mapping[str, NewCode]  # any of `name`, `type` and `parent`


@dataclass(frozen=True)
class Invocation(NewCode):
    """A call of a function of the SDK. A look-up uses the provider of its `parent`."""

    function: str
    arguments: tuple[NewCode, ...] = ()
    parent: NewCode | None = None


@dataclass(frozen=True)
class NewResource(NewCode):
    type: str
    name: NewCode
    arguments: Mapping[str, NewCode]
    options: Mapping[str, NewCode]


@dataclass(frozen=True)
class Assignment(NewCode):
    variable: Verbatim
    value: NewCode


@dataclass(frozen=True)
class Guarded(NewCode):
    """Statements that run only if the test holds."""

    test: NewCode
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
