"""A file as edits have left it, before its lines are broken."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import pairwise

from codemods.engine.source import Source
from codemods.typescript.reading.syntax import Node, Syntax


class Draft(Syntax):
    def __init__(self, source: Source, changes: Sequence[tuple[int, int]]) -> None:
        """`changes` are the ranges of the new text, in order. That of a removal is empty."""
        super().__init__(source)
        self._changes, self._ends = changes, [end for _, end in changes]

    def code(self, node: Node) -> str:
        return self.text[node.start : node.end]

    def is_changed(self, start: int, end: int) -> bool:
        for low, high in self._changes[bisect_left(self._ends, start) :]:
            if high > start or low == high:
                return low < end
        return False

    def is_settled(self, node: Node) -> bool:
        """Whether its author broke its lines, and it has only moved since."""
        return "\n" in self.code(node) and not self.is_changed(node.start, node.end)

    def was_hugged(self, node: Node) -> bool:
        """Whether its author went on after an item of several lines, as in `}, {`."""
        pairs = pairwise(node.children)
        return any(
            "\n" in self.code(x) and not self.is_changed(x.end - 1, y.start + 1) for x, y in pairs
        )

    def is_split(self, node: Node) -> bool:
        """Whether it has a line break of its own, between its parts."""
        return any("\n" in self.text[start:end] for start, end in _gaps(node))

    def has_comments(self, node: Node) -> bool:
        is_sparse = node.kind == "array" and node.tokens.count(",") > len(node.children)
        return is_sparse or any(self.comments(*gap) for gap in _gaps(node))


def _gaps(node: Node) -> Iterable[tuple[int, int]]:
    starts = (node.start, *(each.end for each in node.children))
    return zip(starts, (*(each.start for each in node.children), node.end), strict=True)
