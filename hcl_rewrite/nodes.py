"""A piece of a document, and where it is."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from hcl_rewrite.edits import Edit, splice

if TYPE_CHECKING:
    from hcl_rewrite.structure import Document


class Node:
    """`start` and `end` are character offsets into the document's text."""

    __slots__ = ("document", "end", "start")

    def __init__(self, document: "Document", start: int, end: int) -> None:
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
        return (
            self.document is other.document and self.start <= other.start <= other.end <= self.end
        )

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
