"""Edits to the items of a call or collection. Comments go along."""

from collections.abc import Iterable, Sequence

import libcst as cst

from codemods.engine.findings import Edit
from codemods.python.reading.located import Located


def is_bracketed(code: Located) -> bool:
    is_tuple = isinstance(code.node, cst.Tuple) and bool(code.node.lpar)
    return is_tuple or isinstance(code.node, cst.Call | cst.List | cst.Set | cst.Dict)


def comments_of(item: Located) -> list[tuple[int, str]]:
    """The comments above an item of a call or collection, and the one that ends its line."""
    if not is_bracketed(item.parent):
        return []
    brackets = Brackets(item.parent)
    index = brackets.index(item)
    return brackets.comments_above(index) + brackets.comments_beside(index) * item.starts_line


class Brackets:
    """Those of a call or collection, and what is between them."""

    def __init__(self, code: Located) -> None:
        self._file, self._node = file, node = code.file, code.node
        self._items = [each.parent for each in code.members]
        if isinstance(node, cst.Call):
            self._opening = self._after("(", file.end(node.func), code.end)
            last = self._items[-1].end if self._items else self._opening
            self._closing = self._after(")", last, code.end) - 1
        elif isinstance(node, cst.Tuple):
            self._opening, self._closing = file.end(node.lpar[-1]), file.start(node.rpar[0])
        else:
            kind = "bracket" if isinstance(node, cst.List) else "brace"
            self._opening = file.end(getattr(node, f"l{kind}"))
            self._closing = file.start(getattr(node, f"r{kind}"))

    def index(self, item: Located) -> int:
        return [each.node for each in self._items].index(item.node)

    def comments_above(self, index: int) -> list[tuple[int, str]]:
        return [x for x in self._file.comments(*self._gap(index)) if self._file.starts_line(x[0])]

    def comments_beside(self, index: int) -> list[tuple[int, str]]:
        after = self._file.comments(*self._gap(index + 1))
        return [comment for comment in after if not self._file.starts_line(comment[0])]

    def has_own_lines(self, index: int) -> bool:
        """Whether nothing but its comma and a comment shares the item's lines."""
        item = self._items[index]
        return item.starts_line and self.comma_end(index) <= item.line_end < self._gap(index + 1)[1]

    def append(self, codes: Sequence[str]) -> list[Edit]:
        """Add items, before a final `**mapping`."""
        file, items, index = self._file, self._items, len(self._items)
        while index and getattr(items[index - 1].node, "star", "") == "**":
            index -= 1
        on_own_lines = [item for item in items if item.starts_line]
        start, end = self._gap(index)
        if not on_own_lines or (on_own_lines == items[:1] and not self.comma_end(-1)):
            code, is_tuple = ", ".join(codes), isinstance(self._node, cst.Tuple)
            if is_tuple and len(items) == 1:
                return [file.edit(start, self.comma_end(0) or start, f", {code}")]
            if items and not index:
                return [file.edit(end, end, f"{code}, ")]
            return [file.edit(start, start, f", {code}" if index else code + "," * is_tuple)]
        lines = ",\n".join(file.indentation(on_own_lines[-1].start) + code for code in codes)
        comma = self.comma_end(index - 1) if index else start
        below = file.line_end(comma or start) + 1
        if below > end:
            return [file.edit(start, start, f",\n{lines}" if index else f"\n{lines},")]
        if comma:
            return [file.edit(below, below, f"{lines},\n")]
        return [file.edit(start, start, ","), file.edit(below, below, f"{lines}\n")]

    def insert_after(self, item: Located, codes: Sequence[str]) -> list[Edit]:
        file, index = self._file, self.index(item)
        if index == len(self._items) - 1:
            return self.append(codes)
        if not self.has_own_lines(index):
            return [file.edit(item.end, item.end, "".join(f", {code}" for code in codes))]
        below, margin = item.line_end + 1, file.indentation(item.start)
        return [file.edit(below, below, "".join(f"{margin}{code},\n" for code in codes))]

    def remove(self, doomed: Iterable[Located], staying: Sequence[str] = ()) -> list[Edit]:
        """Take items out, with the comments that `comments_of` gives, and leave those `staying`."""
        file, indexes = self._file, sorted(map(self.index, doomed))
        kept = [item for index, item in enumerate(self._items) if index not in indexes]
        edits: list[Edit] = []
        for start, end in (self._extent(index, indexes) for index in indexes):
            if edits and start <= edits[-1].end:
                last = edits.pop()
                start, end = min(last.start, start), max(last.end, end)
            edits.append(file.edit(start, end))
        if staying:
            item, first = self._items[indexes[0]], edits[0]
            lines = "".join(f"{file.indentation(item.start)}{text}\n" for text in staying)
            is_whole_lines = file.text[first.start - 1] == "\n"
            return [first._replace(text=lines if is_whole_lines else f"\n{lines}"), *edits[1:]]
        # A lone argument needs no lines of its own.
        if isinstance(self._node, cst.Call) and len(kept) == 1 and "\n" not in kept[0].code:
            comments = file.comments(self._opening, self._closing)
            if all(any(e.start <= at < e.end for e in edits) for at, _ in comments):
                gaps = (self._opening, kept[0].start), (kept[0].end, self._closing)
                return [file.edit(*gap) for gap in gaps]
        return edits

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

    def comma_end(self, index: int) -> int:
        """0 if no comma follows the item."""
        comma = getattr(self._items[index].node, "comma", None)
        return self._file.end(comma) if isinstance(comma, cst.Comma) else 0

    def _gap(self, index: int) -> tuple[int, int]:
        """The range between item `index` and the one before; past the last, up to the bracket."""
        start = self._items[index - 1].end if index else self._opening
        return start, self._items[index].start if index < len(self._items) else self._closing

    def _after(self, bracket: str, start: int, end: int) -> int:
        for offset, comment in self._file.comments(start, end):
            if bracket in self._file.text[start:offset]:
                break
            start = offset + len(comment)
        return self._file.text.index(bracket, start) + 1
