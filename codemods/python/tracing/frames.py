"""An expression of Python in one run."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Self

import libcst as cst

from codemods.python.reading.located import Located
from codemods.tracing import frames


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


Frame = frames.Frame[Traced]
