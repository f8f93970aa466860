"""What an expression stands for in one run. An adapter says what each construct does."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from codemods.pulumi.stacks import Stack
from codemods.tracing.frames import Frame, Place, T, caller_in
from codemods.tracing.grammar import Grammar
from codemods.tracing.runs import Runs

_MAX_HOPS = 500
_MAX_PIECES = 1000


class Binding(Protocol):
    """A piece of code that gives a variable or a field a value."""

    @property
    def place(self) -> Place: ...
    @property
    def value(self) -> Place | None: ...  # the expression, if it is simply assigned one


B = TypeVar("B", bound=Binding)


class Choice(NamedTuple, Generic[T]):
    values: list[T]
    deciders: list[T]  # what picks one


class BaseTracer(Runs[T]):
    def __init__(self, grammar: Grammar[T], stack: Stack) -> None:
        super().__init__(grammar)
        self.stack = stack

    @abstractmethod
    def step(self, traced: T) -> list[T] | None:
        """All that it may stand for, one step further; None if it stands for itself."""

    @abstractmethod
    def choice(self, value: T) -> Choice[T] | None:
        """For a resolved value that is one of several, such as a field of some row of a table."""

    @abstractmethod
    def truth(self, traced: T) -> bool | None: ...

    @abstractmethod
    def is_null(self, traced: T) -> bool: ...

    @abstractmethod
    def plain(self, traced: T) -> Any:
        """Text, a number, a truth value, None or a list of those; else UNREAD."""

    @abstractmethod
    def template(self, traced: T) -> list[str | T] | None:
        """The text and the expressions that a string is put together from; None for other code."""

    @abstractmethod
    def key_read_by(self, call: T) -> str | None:
        """The full key, for a call such as `config.require("size")`."""

    @abstractmethod
    def _split(self, traced: T) -> list[str | T] | None:
        """The pieces of a resolved value."""

    @abstractmethod
    def _came_before_in_run(self, run: T, read: T) -> bool | None:
        """Of two pieces of code in one run of a function."""

    def resolve(self, traced: T) -> T:
        """The expression that it comes down to, for as long as there is just one."""
        for _ in range(_MAX_HOPS):
            further = self.step(traced)
            if not further or len(further) > 1:
                break
            traced = further[0]
        return traced

    def pieces(self, traced: T) -> list[str | T]:
        """A string as its literal text, and between that the expressions that can't be read."""
        found = self._split(traced := self.resolve(traced))
        return [traced] if found is None or len(found) > _MAX_PIECES else found

    def text(self, traced: T) -> str | None:
        pieces = self.pieces(traced)
        return "".join(map(str, pieces)) if all(isinstance(x, str) for x in pieces) else None

    def among(self, alternatives: list[T]) -> Choice[T]:
        """Those that a step leads to, with the tests that they depend on."""
        return Choice(alternatives, [x for each in alternatives for x, _ in self.doubts(each)])

    def came_before(self, run: T, read: T) -> bool | None:
        """None where it is in a function that may or may not have been called by then."""
        if (caller := caller_in(run, read)) is None:
            function = run.frame.function
            return True if function.call or function.outer is None else None
        return self._came_before_in_run(run, caller)

    def last_given(
        self, read: T, sources: Sequence[tuple[B, Frame[T]]]
    ) -> tuple[list[tuple[B, Frame[T]]], bool]:
        """Those that nothing surely overwrites before the read; and whether one surely ran."""
        if len(sources) == 1 and not sources[0][0].value:
            return list(sources), True
        found: list[tuple[B, Frame[T]]] = []
        for binding, frame in reversed(sources):
            runs = self.runs_of(binding.place, frame)
            if not runs or (came := self.came_before(runs[-1], read)) is False:
                continue
            found.insert(0, (binding, frame))
            if came and len(runs) == 1 and not self.doubts(runs[0], caller_in(runs[0], read)):
                return found, True
        return found, False

    def moment(self, place: Place, method: Frame[T]) -> list[int]:
        """When code in it runs: by the method that was called from outside, then by each call."""
        way, run = [place.start], method
        while run.call and run.call.frame.function.owner == method.owner:
            way.append(run.call.start)
            run = run.call.frame.function
        assert method.owner
        return [[each.frame for each in self.methods[method.owner]].index(run), *reversed(way)]
