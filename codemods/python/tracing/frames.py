"""One run of a module, of a function or of a loop's body, and an expression in such a run."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Self, TypeVar

import libcst as cst

from codemods.python.reading.located import Located

S = TypeVar("S")
T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Frame:
    node: cst.CSTNode  # a Module, FunctionDef, For or CompFor
    outer: Frame | None = None  # the run of the code around it
    values: Mapping[str, Traced] = field(default_factory=dict)
    """Its parameters or loop variables, as far as the code shows them."""
    call: Traced | None = None
    owner: Traced | None = None
    """What `self` is: the call that made the object, or its class if there is no such call."""
    is_unknown: bool = False
    """Whether it stands for any number of runs: the code doesn't show the items or the callers."""
    unread: tuple[Traced, ...] = ()  # what its call unpacks that may bring more arguments

    def trace(self, code: Located) -> Traced:
        return Traced(code.file, code.node, self)

    def outward(self) -> Iterator[Frame]:
        frame: Frame | None = self
        while frame:
            yield frame
            frame = frame.outer

    @property
    def function(self) -> Frame:
        """The run of the function or module that this is part of."""
        return next(f for f in self.outward() if isinstance(f.node, cst.FunctionDef | cst.Module))

    def stack(self) -> Iterator[Frame]:
        """This function's run, then its caller's, and so on."""
        function = self.function
        yield function
        if function.call:
            yield from function.call.frame.stack()


@dataclass(eq=False)
class Traced(Located):
    """An expression, in the run that gives its names their values."""

    frame: Frame

    def at(self, node: cst.CSTNode) -> Self:
        return type(self)(self.file, node, self.frame)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Traced) and self.node is other.node and self.frame is other.frame

    def __hash__(self) -> int:
        return id(self.node) + id(self.frame)


def asked_once(method: Callable[[S, Traced], T | None]) -> Callable[[S, Traced], T | None]:
    """Keeps a method's answers. A question that leads back to itself gets None there."""

    @wraps(method)
    def remembering(self: S, traced: Traced) -> T | None:
        answers: dict[object, T | None] = vars(self).setdefault(method.__qualname__, {})
        if (key := (traced.node, traced.frame)) not in answers:  # a tuple hashes without Python
            answers[key] = None
            answers[key] = method(self, traced)
        return answers[key]

    return remembering


def way_to(code: Traced) -> Iterator[Traced]:
    """The code, and then each call that leads to its run."""
    yield code
    yield from (frame.call for frame in code.frame.stack() if frame.call)
