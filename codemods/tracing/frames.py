"""One run of a module, of a function or of a loop's body, and an expression in such a run."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Generic, Protocol, Self, TypeVar


class Place(Protocol):
    """A piece of code. Only its adapter knows what its file and its node are."""

    @property
    def file(self) -> Any: ...
    @property
    def node(self) -> Any: ...
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


class Running(Place, Protocol):
    """A piece of code, in the run that gives its names their values."""

    @property
    def frame(self) -> Frame[Any]: ...
    @property
    def code(self) -> str: ...  # empty for what is made up
    @property
    def excerpt(self) -> str: ...
    @property
    def dotted(self) -> str: ...  # if it is a name, or a chain of them
    @property
    def string(self) -> str | None: ...
    @property
    def qualified_name(self) -> str: ...
    @property
    def callee(self) -> str: ...
    @property
    def members(self) -> Sequence[Self]: ...
    @property
    def method(self) -> tuple[Self, str]: ...

    def at(self, node: Any) -> Self: ...


T = TypeVar("T", bound=Running)
S = TypeVar("S")
A = TypeVar("A")


@dataclass(frozen=True, eq=False)
class Frame(Generic[T]):
    traced: Callable[[Any, Any, Frame[T]], T]  # from a file, a node and a frame
    node: Any  # the module, the function or the loop
    outer: Frame[T] | None = None  # the run of the code around it
    values: Mapping[str, T] = field(default_factory=dict)
    """Its parameters or loop variables, as far as the code shows them."""
    call: T | None = None
    owner: T | None = None
    """The object of a method: the call that made it, or its class if there is no such call."""
    is_unknown: bool = False
    """Whether it stands for any number of runs: the code doesn't show the items or the callers."""
    unread: tuple[T, ...] = ()  # what its call unpacks that may bring more arguments
    is_turn: bool = False  # of a loop

    def trace(self, code: Place) -> T:
        return self.traced(code.file, code.node, self)

    def outward(self) -> Iterator[Frame[T]]:
        frame: Frame[T] | None = self
        while frame:
            yield frame
            frame = frame.outer

    @property
    def function(self) -> Frame[T]:
        """The run of the function or module that this is part of."""
        return self.outer.function if self.is_turn and self.outer else self

    def stack(self) -> Iterator[Frame[T]]:
        """This function's run, then its caller's, and so on."""
        function = self.function
        yield function
        if function.call:
            yield from function.call.frame.stack()


def asked_once(method: Callable[[S, T], A | None]) -> Callable[[S, T], A | None]:
    """Keeps a method's answers. A question that leads back to itself gets None there."""

    @wraps(method)
    def remembering(self: S, traced: T) -> A | None:
        answers: dict[object, A | None] = vars(self).setdefault(method.__qualname__, {})
        if (key := (traced.node, traced.frame)) not in answers:  # a tuple hashes without Python
            answers[key] = None
            answers[key] = method(self, traced)
        return answers[key]

    return remembering


def way_to(code: T) -> Iterator[T]:
    """The code, and then each call that leads to its run."""
    yield code
    yield from (frame.call for frame in code.frame.stack() if frame.call)


def caller_in(run: T, read: T) -> T | None:
    """The read, or the call that leads to it, in the same run of a function as `run`."""
    return next((x for x in way_to(read) if x.frame.function is run.frame.function), None)
