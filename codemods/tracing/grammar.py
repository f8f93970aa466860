"""What the tracer asks of a language's syntax. The answers hold in every run."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from codemods.pulumi.dialect import Dialect
from codemods.tracing.frames import Frame, Place, T


class Gate(NamedTuple):
    """What stands between a function's start and a piece of its code."""

    node: Any  # a test, a loop, a `case`, or a handler whose outcome is never known
    decider: Any  # the expression that it goes by: the test, the collection or the subject
    wanted: bool = True
    is_loop: bool = False


@dataclass(frozen=True)
class Grammar(Generic[T]):
    dialect: Dialect
    traced: Callable[[Any, Any, Frame[T]], T]
    function_around: Callable[[T], Place]  # or the module
    gates_of: Callable[[T], Sequence[Gate]]  # within its function, outermost first
    jumps_before: Callable[[T], Sequence[Place]]  # each `return` or the like that would skip it
    name_of: Callable[[T], str]  # of a function or a class
    class_with: Callable[[T], Place | None]  # the class that a function is a member of
    parameters_of: Callable[[T], Sequence[str]]
    calls_in: Callable[[T], Sequence[T]]
    called: Callable[[T], T | None]  # of a call, the code before its arguments
    is_super_call: Callable[[T], bool]
    super_calls: Callable[[T], Iterable[Place]]  # in a constructor
    parts_of: Callable[[T], Sequence[T]]  # its children, without punctuation
    effects: Callable[[T], Sequence[T]]  # its parts that may do more than give a value
    constructor: str  # the name of one
    own: str  # how a method calls its object

    def title(self, function: T) -> str:
        """A function's name, after its class's and a dot."""
        cls = self.class_with(function)
        names = (self.name_of(function.at(cls.node)) if cls else "", self.name_of(function))
        return ".".join(filter(None, names))
