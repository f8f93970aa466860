"""A file's text, and the pieces of it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate
from operator import attrgetter

from tree_sitter import Node as Syntax

from hcl_rewrite.edits import Edit, splice
from hcl_rewrite.syntax import SyntaxTree, comment_nodes

start_of = attrgetter("start")


class Node:
    """`start` and `end` are character offsets into the document's text."""

    def __init__(self, document: "ParsedText", start: int, end: int) -> None:
        self.document = document
        self.start = start
        self.end = end

    @property
    def text(self) -> str:
        return self.document.content[self.start : self.end]

    @property
    def line(self) -> int:
        return self.document.line_at(self.start)

    @property
    def end_line(self) -> int:
        return self.document.line_at(self.end)

    @property
    def column(self) -> int:
        return self.start - self.document.line_start(self.start) + 1

    def contains(self, other: "Node") -> bool:
        is_within = self.start <= other.start <= other.end <= self.end
        return is_within and self.document is other.document

    def text_with(self, edits: Iterable[Edit]) -> str:
        """This node's text, with those of the edits that fall inside it."""
        inside = (
            edit._replace(start=edit.start - self.start, end=edit.end - self.start)
            for edit in edits
            if edit.path == self.document.path and self.start <= edit.start <= edit.end <= self.end
        )
        return splice(self.text, inside)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.text[:40]!r}>"


class ParsedText:
    """What a `Document` knows of places: its lines, its comments and where its syntax is."""

    def __init__(self, content: str, path: str) -> None:
        self.content = content
        self.path = path
        self._tree = SyntaxTree(content.encode(), path)
        self._syntax = self._tree.root
        self._ascii = content.isascii()

    @cached_property
    def comments(self) -> list[Node]:
        spans = map(self.span, comment_nodes(self._syntax))
        return [Node(self, start, end - (self.content[end - 1] == "\r")) for start, end in spans]

    def comments_in(self, node: Node) -> list[Node]:
        first, last = (bisect_left(self.comments, x, key=start_of) for x in (node.start, node.end))
        return self.comments[first:last]

    def line_at(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def line_start(self, offset: int) -> int:
        start = self.content.rfind("\n", 0, offset) + 1
        return start or min(offset, int(self.content.startswith("\ufeff")))

    def next_line_start(self, offset: int) -> int:
        return self.content.find("\n", offset) + 1 or len(self.content)

    def starts_line(self, node: Node) -> bool:
        return not self.content[self.line_start(node.start) : node.start].strip()

    def span(self, syntax: Syntax) -> tuple[int, int]:
        if self._ascii:
            return syntax.start_byte, syntax.end_byte
        ends, surplus = self._wide_characters
        start, end = syntax.start_byte, syntax.end_byte
        return start - surplus[bisect_right(ends, start)], end - surplus[bisect_right(ends, end)]

    def text_of(self, syntax: Syntax) -> str:
        start, end = self.span(syntax)
        return self.content[start:end]

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.content.split("\n")[:-1])]

    @cached_property
    def _wide_characters(self) -> tuple[list[int], list[int]]:
        """The byte at which each ends, and how many more bytes than characters lie before."""
        ends, surplus = [], [0]
        for match in re.finditer(r"[^\x00-\x7f]", self.content):
            surplus.append(surplus[-1] + len(match[0].encode()) - 1)
            ends.append(match.end() + surplus[-1])
        return ends, surplus
