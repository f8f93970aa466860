"""An expression of TypeScript in one run."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Self

from codemods.tracing import frames
from codemods.typescript.reading.located import Located
from codemods.typescript.reading.syntax import Node


@dataclass(eq=False)
class Traced(Located):
    frame: Frame

    def at(self, node: Node) -> Self:
        return type(self)(self.file, node, self.frame)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Traced) and self.node is other.node and self.frame is other.frame

    def __hash__(self) -> int:
        return id(self.node) + id(self.frame)


Frame = frames.Frame[Traced]


def this_in(frame: Frame) -> Traced | None:
    """An arrow function has that of the code around it."""
    return next((each.owner for each in frame.outward() if each.owner), None)
