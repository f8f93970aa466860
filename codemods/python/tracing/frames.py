"""One run of a module, of a function or of a loop's body, and an expression in such a run."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import libcst as cst

from codemods.python.reading.located import Located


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


class Traced(NamedTuple):
    """An expression, in the run that gives its names their values."""

    value: Located
    frame: Frame

    @property
    def node(self) -> cst.CSTNode:
        return self.value.node

    def at(self, node: cst.CSTNode) -> Traced:
        return Traced(self.value.at(node), self.frame)
