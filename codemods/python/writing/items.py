"""Edits to the items of a call or collection. Comments go along."""

from collections.abc import Iterable, Sequence

import libcst as cst

from codemods.engine.findings import Edit
from codemods.pulumi.layout.items import Items
from codemods.python.reading.file import PythonFile
from codemods.python.reading.located import Located


def is_bracketed(code: Located) -> bool:
    is_tuple = isinstance(code.node, cst.Tuple) and bool(code.node.lpar)
    return is_tuple or isinstance(code.node, cst.Call | cst.List | cst.Set | cst.Dict)


def comments_of(item: Located) -> list[tuple[int, str]]:
    """The comments above an item of a call or collection, and the one that ends its line."""
    return Brackets(item.parent).comments_of(item) if is_bracketed(item.parent) else []


class Brackets(Items[Located]):
    """Those of a call or collection, and what is between them."""

    def __init__(self, code: Located) -> None:
        file, node, items = code.file, code.node, [each.parent for each in code.members]
        if isinstance(node, cst.Call):
            opening = _after(file, "(", file.end(node.func), code.end)
            closing = _after(file, ")", items[-1].end if items else opening, code.end) - 1
        elif isinstance(node, cst.Tuple):
            opening, closing = file.end(node.lpar[-1]), file.start(node.rpar[0])
        else:
            kind = "bracket" if isinstance(node, cst.List) else "brace"
            opening = file.end(getattr(node, f"l{kind}"))
            closing = file.start(getattr(node, f"r{kind}"))
        super().__init__(file, items, opening, closing)
        self._node = node

    def append(self, codes: Sequence[str]) -> list[Edit]:
        """Add items, before a final `**mapping`."""
        file, items, index = self._file, self._items, len(self._items)
        while index and getattr(items[index - 1].node, "star", "") == "**":
            index -= 1
        tall = [item for item in items if item.starts_line]
        if tall and (tall != items[:1] or self.comma_end(-1)):
            return self._on_own_lines(index, codes, file.indentation(tall[-1].start))
        if not isinstance(self._node, cst.Tuple) or len(items) > 1:
            return self._on_same_line(index, codes)
        start, code = self._gap(index)[0], ", ".join(codes)
        if items:
            return [file.edit(start, self.comma_end(0) or start, f", {code}")]
        return [file.edit(start, start, f"{code},")]

    def remove(self, doomed: Iterable[Located], staying: Sequence[str] = ()) -> list[Edit]:
        gone = list(doomed)
        edits, indexes = super().remove(gone, staying), set(map(self.index, gone))
        kept = [item for index, item in enumerate(self._items) if index not in indexes]
        # A lone argument needs no lines of its own.
        is_lone = isinstance(self._node, cst.Call) and len(kept) == 1 and "\n" not in kept[0].code
        if is_lone and not staying and self._takes_every_comment(edits):
            gaps = (self._opening, kept[0].start), (kept[0].end, self._closing)
            return [self._file.edit(*gap) for gap in gaps]
        return edits

    def comma_end(self, index: int) -> int:
        item = self._items[index]
        comma = getattr(item.node, "comma", None)
        return item.file.end(comma) if isinstance(comma, cst.Comma) else 0


def _after(file: PythonFile, bracket: str, start: int, end: int) -> int:
    for offset, comment in file.comments(start, end):
        if bracket in file.text[start:offset]:
            break
        start = offset + len(comment)
    return file.text.index(bracket, start) + 1
