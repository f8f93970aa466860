"""What `pulumi.resources.Resource` and `Lookup` answer alike in every language."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Generic, Protocol, Self, TypeVar

from codemods.engine.findings import Finding, Fix
from codemods.pulumi.expressions import Expression
from codemods.pulumi.options import OwnOptions
from codemods.tracing.forms import BaseForms
from codemods.tracing.frames import Frame, Place, T


class CallSignature(Protocol):
    @property
    def options(self) -> str | None: ...


class Arguments(Protocol):
    @property
    def entries(self) -> Mapping[str, Place]: ...
    @property
    def unread(self) -> Sequence[Place]: ...


class Call(Protocol):
    """A call of a resource's class or of a look-up, as it is written."""

    @property
    def call(self) -> Place: ...
    @property
    def type(self) -> str: ...
    @property
    def signature(self) -> CallSignature: ...
    @property
    def name(self) -> Place | None: ...
    @property
    def token(self) -> Place | None: ...
    @property
    def opts(self) -> Place | None: ...
    @property
    def arguments(self) -> Arguments: ...


C = TypeVar("C", bound=Call)


class BaseResource(ABC, Generic[T, C]):
    """A call in one of its runs."""

    def __init__(self, forms: BaseForms[T], syntax: C, frame: Frame[T]) -> None:
        self.forms, self.syntax, self.frame = forms, syntax, frame
        self.call = self._here(syntax.call)
        self.dialect, self._grammar = self.call.dialect, forms.tracer.grammar
        is_class = not syntax.type.rpartition(".")[2].startswith("get_")
        self.type = syntax.type if is_class else syntax.type.removesuffix("_output")
        self.name, self.token, self.options_argument = (
            self._here(each) if each else None for each in (syntax.name, syntax.token, syntax.opts)
        )
        self.takes_options = syntax.signature.options is not None

    def __eq__(self, other: object) -> bool:
        key = (other.syntax, other.frame) if isinstance(other, BaseResource) else None
        return key == (self.syntax, self.frame)

    def __hash__(self) -> int:
        return id(self.syntax) + id(self.frame)

    @abstractmethod
    def _expression(self, traced: T) -> Expression: ...

    @abstractmethod
    def _possible_entries(self, unread: T) -> Mapping[str, Place]:
        """What it brings on some runs, by the model's names."""

    @abstractmethod
    def _read_options(self, given: T) -> OwnOptions[T]: ...

    @abstractmethod
    def _entry_of(self, argument: Expression) -> Place:
        """With its name."""

    @abstractmethod
    def _statement(self) -> Place:
        """That of the call, if it has no block; else the call."""

    @cached_property
    def address(self) -> str:
        name = self.frame.trace(self.syntax.name) if self.syntax.name else None
        text = name and (name.string or " ".join(name.code.split()))
        return f"{self.dialect.sdk_name(self.type)}({text or '...'})"

    @cached_property
    def arguments(self) -> dict[str, Expression]:
        return self._each_here(self.syntax.arguments.entries)

    @cached_property
    def unread_arguments(self) -> list[Expression]:
        return list(map(self._here, self.syntax.arguments.unread))

    @cached_property
    def possible_arguments(self) -> dict[str, Expression]:
        found = self.arguments
        for part in map(self.frame.trace, self.syntax.arguments.unread):
            found = self._each_here(self._possible_entries(part)) | found
        return found

    @property
    def function(self) -> Expression:
        return self._here(self._grammar.function_around(self.frame.trace(self.syntax.call)))

    @cached_property
    def callers(self) -> list[Expression]:
        return [self._expression(run.call) for run in self.frame.stack() if run.call]

    @property
    def in_any_run(self) -> Self:
        return self._other(self.syntax)

    def finding(self, message: str, fix: Fix, argument: Expression | None = None) -> Finding:
        is_inside = argument is not None and self.call.contains(argument)
        place = self._entry_of(argument) if argument and is_inside else self.syntax.call
        at, last = self._here(place), place.file.line(place.end)
        anchors = tuple(sorted({self.call.line, self._here(self._statement()).line}))
        return Finding(at.path, at.line, at.column, self.address, message, fix, anchors, last)

    def _other(self, call: C) -> Self:
        """In any run."""
        return type(self)(self.forms, call, self.forms.tracer.anywhere(call.call).frame)

    def _here(self, code: Place) -> Expression:
        return self._expression(self.frame.trace(code))

    def _anywhere(self, code: Place) -> Expression:
        return self._expression(self.forms.tracer.anywhere(code))

    def _each_here(self, entries: Mapping[str, Place]) -> dict[str, Expression]:
        return {name: self._here(each) for name, each in entries.items()}

    def _options_in(self, given: T) -> OwnOptions[Expression]:
        return self._read_options(given).mapped(self._expression)

    def _options_of_callers(self, values: Iterable[Place]) -> list[OwnOptions[Expression]]:
        return [self._options_in(self.forms.tracer.anywhere(each)) for each in values]
