"""Edits to the items of a call, an object or an array. Comments go along."""

from collections.abc import Iterable, Sequence

from codemods.engine.findings import Edit
from codemods.pulumi.layout.items import Items
from codemods.pulumi.layout.lines import Comment
from codemods.typescript.reading.located import Located
from codemods.typescript.reading.syntax import CALLS
from codemods.typescript.writing.margins import indented
from codemods.typescript.writing.style import style_of

LISTINGS = ("arguments", "array", "object", "formal_parameters", "named_imports", "object_pattern")


def is_bracketed(code: Located) -> bool:
    return (code.get("arguments") or code).kind in LISTINGS


def comments_of(item: Located) -> list[Comment]:
    """The comments above an item of a call or collection, and the one that ends its line."""
    return Brackets(item.parent).comments_of(item) if item.parent.kind in LISTINGS else []


class Brackets(Items[Located]):
    """Those of a call, or one of the `LISTINGS`, and what is between them."""

    def __init__(self, code: Located) -> None:
        self._code = code = code["arguments"] if code.kind in CALLS else code
        super().__init__(code.file, code.children, code.start + 1, code.end - 1)

    def append(self, codes: Sequence[str]) -> list[Edit]:
        return self.insert(len(self._items), codes)

    def insert(self, index: int, codes: Sequence[str]) -> list[Edit]:
        file, code, style = self._file, self._code, style_of(self._code.file)
        tall = [item for item in self._items if item.starts_line]
        if tall and (tall != self._items[:1] or file.starts_line(self._closing)):
            return self._on_own_lines(index, codes, file.indentation(tall[-1].start))
        if self._items:
            return self._on_same_line(index, codes)
        margin = file.indentation(code.start)
        if file.starts_line(self._closing) and file.comments(code.start, code.end):
            inner, end = margin + style.indent, file.line_start(self._closing)
            rows = ",\n".join(inner + indented(each, inner) for each in codes)
            comma = style.call_comma if code.code.startswith("(") else style.comma
            return [file.edit(end, end, f"{rows}{comma}\n")]
        if code.code[1:-1].strip():
            return self._on_same_line(0, codes)
        padding = style.padding * code.code.startswith("{")
        text = padding + indented(", ".join(codes), margin) + padding
        return [file.edit(self._opening, self._closing, text)]

    def remove(self, doomed: Iterable[Located], staying: Sequence[str] = ()) -> list[Edit]:
        gone = list(doomed)
        edits, indexes = super().remove(gone, staying), set(map(self.index, gone))
        kept = [index for index in range(len(self._items)) if index not in indexes]
        if not kept and not staying and self._takes_every_comment(edits):
            return [self._file.edit(self._opening, self._closing)]
        # Where the last item had no comma, the one that is last now has none.
        comma = self.comma_end(kept[-1]) if kept and not self.comma_end(len(self._items) - 1) else 0
        if comma and not any(each.start < comma <= each.end for each in edits):
            edits.append(self._file.edit(comma - 1, comma))
        return edits

    def comma_end(self, index: int) -> int:
        file, (start, end) = self._file, self._gap(index + 1)
        for at, comment in (*file.comments(start, end), (end, "")):
            if (found := file.text.find(",", start, at)) >= 0:
                return found + 1
            start = at + len(comment)
        return 0

    def _at_margin(self, code: str, margin: str) -> str:
        return indented(code, margin)
