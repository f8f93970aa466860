"""Edits to the items between a pair of brackets. Comments go along."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from codemods.engine.findings import Edit
from codemods.pulumi.layout.lines import Comment, Lines, Piece

P = TypeVar("P", bound=Piece)


class Items(ABC, Generic[P]):
    def __init__(self, file: Lines, items: Sequence[P], opening: int, closing: int) -> None:
        """The text between the brackets runs from `opening` to `closing`."""
        self._file, self._items, self._opening, self._closing = file, items, opening, closing

    @abstractmethod
    def comma_end(self, index: int) -> int:
        """0 if no comma follows the item."""

    @abstractmethod
    def append(self, codes: Sequence[str]) -> list[Edit]: ...

    def index(self, item: P) -> int:
        return [each.start for each in self._items].index(item.start)

    def comments_above(self, index: int) -> list[Comment]:
        return [x for x in self._file.comments(*self._gap(index)) if self._file.starts_line(x[0])]

    def comments_beside(self, index: int) -> list[Comment]:
        after = self._file.comments(*self._gap(index + 1))
        return [comment for comment in after if not self._file.starts_line(comment[0])]

    def comments_of(self, item: P) -> list[Comment]:
        """Those above it, and the one that ends its line."""
        index, starts_line = self.index(item), self._file.starts_line(item.start)
        return self.comments_above(index) + self.comments_beside(index) * starts_line

    def has_own_lines(self, index: int) -> bool:
        """Whether nothing but its comma and a comment shares the item's lines."""
        item = self._items[index]
        ends_line = self.comma_end(index) <= self._file.line_end(item.end) < self._gap(index + 1)[1]
        return ends_line and self._file.starts_line(item.start)

    def insert_after(self, item: P, codes: Sequence[str]) -> list[Edit]:
        file, index = self._file, self.index(item)
        if index == len(self._items) - 1:
            return self.append(codes)
        if not self.has_own_lines(index):
            return self._on_same_line(index + 1, codes)
        below, margin = file.line_end(item.end) + 1, file.indentation(item.start)
        lines = (f"{margin}{self._at_margin(code, margin)},\n" for code in codes)
        return [file.edit(below, below, "".join(lines))]

    def remove(self, doomed: Iterable[P], staying: Sequence[str] = ()) -> list[Edit]:
        """Take items out, with the comments that `comments_of` gives, and leave those `staying`."""
        file, indexes = self._file, sorted(map(self.index, doomed))
        edits: list[Edit] = []
        for start, end in (self._extent(index, indexes) for index in indexes):
            if edits and start <= edits[-1].end:
                last = edits.pop()
                start, end = min(last.start, start), max(last.end, end)
            edits.append(file.edit(start, end))
        if not staying:
            return edits
        margin, first = file.indentation(self._items[indexes[0]].start), edits[0]
        lines = "".join(f"{margin}{self._at_margin(text, margin)}\n" for text in staying)
        is_whole_lines = file.text[first.start - 1] == "\n"
        return [first._replace(text=lines if is_whole_lines else f"\n{lines}"), *edits[1:]]

    def _at_margin(self, code: str, margin: str) -> str:
        """New code, for a line that is indented so."""
        return code

    def _takes_every_comment(self, edits: Sequence[Edit]) -> bool:
        comments = self._file.comments(self._opening, self._closing)
        return all(any(each.start <= at < each.end for each in edits) for at, _ in comments)

    def _on_same_line(self, index: int, codes: Sequence[str]) -> list[Edit]:
        """New items from that index on."""
        file, (start, end) = self._file, self._gap(index)
        code = ", ".join(self._at_margin(each, file.indentation(start)) for each in codes)
        if self._items and not index:
            return [file.edit(end, end, f"{code}, ")]
        return [file.edit(start, start, f", {code}" if index else code)]

    def _on_own_lines(self, index: int, codes: Sequence[str], margin: str) -> list[Edit]:
        file, (start, end) = self._file, self._gap(index)
        lines = ",\n".join(margin + self._at_margin(code, margin) for code in codes)
        comma = self.comma_end(index - 1) if index else start
        below = file.line_end(comma or start) + 1
        for at, comment in file.comments(start, end):
            if at < below <= at + len(comment):
                below = file.line_end(at + len(comment)) + 1
        if below > end:
            return [file.edit(start, start, f",\n{lines}" if index else f"\n{lines},")]
        if comma:
            return [file.edit(below, below, f"{lines},\n")]
        return [file.edit(start, start, ","), file.edit(below, below, f"{lines}\n")]

    def _extent(self, index: int, doomed: list[int]) -> tuple[int, int]:
        """The text that goes with an item."""
        file, item, above = self._file, self._items[index], self.comments_above(index)
        start, end = above[0][0] if above else item.start, self.comma_end(index) or item.end
        if self.has_own_lines(index):
            start, end = file.line_start(start), file.line_end(end) + 1
            above_it, below_it = file.line_start(start - 1), file.line_end(end)
            ends_paragraph = not file.text[end:below_it].strip() or item is self._items[-1]
            is_gap = ends_paragraph and not file.text[above_it:start].strip()
            return above_it if is_gap else start, end
        following = self._gap(index + 1)[1]
        is_tail = all(later in doomed for later in range(index, len(self._items)))
        if not is_tail and (file.starts_line(start) or following <= file.line_end(end)):
            return start, following
        # Take the comma before it, unless that would pull the bracket into a comment.
        if index and not self.comments_beside(index - 1):
            return self._items[index - 1].end, item.end
        return start, end

    def _gap(self, index: int) -> tuple[int, int]:
        """The range between item `index` and the one before; past the last, up to the bracket."""
        start = self._items[index - 1].end if index else self._opening
        return start, self._items[index].start if index < len(self._items) else self._closing
