"""Edits to the items of a call or collection, and to whole statements. Comments go along."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeGuard

import libcst as cst

from codemods.engine.findings import Edit, splice
from codemods.python.reading.file import PythonFile
from codemods.python.reading.syntax import Syntax
from codemods.python.writing.style import style_of

Bracketed = cst.Call | cst.List | cst.Tuple | cst.Set | cst.Dict


@dataclass(frozen=True)
class Container:
    syntax: Syntax
    items: Sequence[cst.CSTNode]
    opening: int  # the offset just after the opening bracket
    closing: int  # the offset of the closing bracket

    @classmethod
    def of(cls, syntax: Syntax, node: Bracketed) -> Container:
        if isinstance(node, cst.Call):
            outside = syntax.start(node.rpar[0]) if node.rpar else syntax.end(node)
            opening = _find(syntax, "(", syntax.end(node.func), outside)
            last = syntax.end(node.args[-1]) if node.args else opening
            return cls(syntax, node.args, opening + 1, _find(syntax, ")", last, outside))
        brackets: tuple[cst.CSTNode, cst.CSTNode]
        if isinstance(node, cst.Tuple):
            brackets = node.lpar[-1], node.rpar[0]
        elif isinstance(node, cst.List):
            brackets = node.lbracket, node.rbracket
        else:
            brackets = node.lbrace, node.rbrace
        return cls(syntax, node.elements, syntax.end(brackets[0]), syntax.start(brackets[1]))

    def comma_after(self, item: cst.CSTNode) -> int | None:
        """The offset just after the comma that follows the item."""
        comma = getattr(item, "comma", None)
        return self.syntax.end(comma) if isinstance(comma, cst.Comma) else None

    @property
    def has_trailing_comma(self) -> bool:
        return bool(self.items) and self.comma_after(self.items[-1]) is not None

    def gap(self, index: int) -> tuple[int, int]:
        """The range between item `index` and the one before; past the last, up to the bracket."""
        start = self.syntax.end(self.items[index - 1]) if index else self.opening
        is_item = index < len(self.items)
        return start, self.syntax.start(self.items[index]) if is_item else self.closing

    def comments_above(self, index: int) -> list[tuple[int, str]]:
        comments = self.syntax.comments(*self.gap(index))
        return [comment for comment in comments if self.syntax.starts_line(comment[0])]

    def comments_beside(self, index: int) -> list[tuple[int, str]]:
        """The comment that ends the item's last line; for -1, the opening bracket's line."""
        comments = self.syntax.comments(*self.gap(index + 1))
        return [comment for comment in comments if not self.syntax.starts_line(comment[0])]

    def has_own_lines(self, index: int) -> bool:
        """Whether nothing but its comma and a comment shares the item's lines."""
        syntax, item = self.syntax, self.items[index]
        line_end = syntax.line_end(syntax.end(item))
        return (
            syntax.starts_line(syntax.start(item))
            and (self.comma_after(item) or 0) <= line_end < self.gap(index + 1)[1]
        )


def is_bracketed(node: cst.CSTNode | None) -> TypeGuard[Bracketed]:
    return isinstance(node, Bracketed) and not (isinstance(node, cst.Tuple) and not node.lpar)


def replacement(file: PythonFile, node: cst.CSTNode, code: str) -> Edit:
    return Edit(file.path, file.start(node), file.end(node), code)


def spliced(file: PythonFile, start: int, end: int, edits: Iterable[Edit]) -> str:
    """A range of the text, with edits that lie inside it."""
    shifted = (each._replace(start=each.start - start, end=each.end - start) for each in edits)
    return splice(file.text[start:end], shifted)


def append_items(file: PythonFile, node: Bracketed, codes: Sequence[str]) -> list[Edit]:
    """Add arguments to a call, or elements to a collection; before a final `**spread`."""
    container = Container.of(file, node)
    items = container.items
    index = len(items)
    while index and getattr(items[index - 1], "star", "") == "**":
        index -= 1
    on_own_lines = [item for item in items if file.starts_line(file.start(item))]
    is_hugged = on_own_lines == list(items[:1]) and not container.has_trailing_comma
    start, end = container.gap(index)
    if is_hugged or not on_own_lines:
        code = ", ".join(codes)
        if isinstance(node, cst.Tuple) and len(items) == 1:
            return [Edit(file.path, start, container.comma_after(items[0]) or start, f", {code}")]
        if items and not index:
            return [Edit(file.path, end, end, f"{code}, ")]
        text = f", {code}" if index else code + "," * isinstance(node, cst.Tuple)
        return [Edit(file.path, start, start, text)]
    indentation = file.indentation(file.start(on_own_lines[-1]))
    lines = ",\n".join(indentation + code for code in codes)
    comma = container.comma_after(items[index - 1]) if index else start
    below = file.line_end(comma or start) + 1
    if below > end:
        return [Edit(file.path, start, start, f",\n{lines}" if index else f"\n{lines},")]
    if comma:
        return [Edit(file.path, below, below, f"{lines},\n")]
    return [Edit(file.path, start, start, ","), Edit(file.path, below, below, f"{lines}\n")]


def removal(file: PythonFile, node: Bracketed, doomed: Iterable[cst.CSTNode]) -> list[Edit]:
    """Take items out of a call or collection, with the comments that `comments_of` gives."""
    container = Container.of(file, node)
    indexes = sorted(container.items.index(item) for item in doomed)
    kept = [item for index, item in enumerate(container.items) if index not in indexes]
    edits: list[Edit] = []
    for edit in (_removal(file, container, index, indexes) for index in indexes):
        if edits and edit.start <= edits[-1].end:
            last = edits.pop()
            edit = Edit(edit.path, min(last.start, edit.start), max(last.end, edit.end), "")
        edits.append(edit)
    # A lone argument needs no lines of its own.
    if isinstance(node, cst.Call) and len(kept) == 1 and "\n" not in file.code(kept[0]):
        comments = file.comments(container.opening, container.closing)
        if all(any(e.start <= at < e.end for e in edits) for at, _ in comments):
            before = Edit(file.path, container.opening, file.start(kept[0]), "")
            return [before, Edit(file.path, file.end(kept[0]), container.closing, "")]
    return edits


def comments_of(file: PythonFile, item: cst.CSTNode) -> list[tuple[int, str]]:
    """The comments above an item of a call or collection, and the one that ends its line."""
    parent = file.parent(item)
    if not is_bracketed(parent):
        return []
    container = Container.of(file, parent)
    index = container.items.index(item)
    beside = container.comments_beside(index) if file.starts_line(file.start(item)) else []
    return [*container.comments_above(index), *beside]


def _removal(file: PythonFile, container: Container, index: int, doomed: list[int]) -> Edit:
    item = container.items[index]
    above = container.comments_above(index)
    start = above[0][0] if above else file.start(item)
    end = container.comma_after(item) or file.end(item)
    if container.has_own_lines(index):
        start, end = file.line_start(start), file.line_end(end) + 1
        above_it, below_it = file.line_start(start - 1), file.line_end(end)
        ends_paragraph = not file.text[end:below_it].strip() or item is container.items[-1]
        if ends_paragraph and not file.text[above_it:start].strip():
            start = above_it
        return Edit(file.path, start, end, "")
    following = container.gap(index + 1)[1]
    is_tail = all(later in doomed for later in range(index, len(container.items)))
    if not is_tail and (file.starts_line(start) or following <= file.line_end(end)):
        return Edit(file.path, start, following, "")
    # Take the comma before it, unless that would pull the bracket into a comment.
    previous = container.gap(index)[0]
    if index and not container.comments_beside(index - 1):
        return Edit(file.path, previous, file.end(item), "")
    return Edit(file.path, start, end, "")


def _find(syntax: Syntax, bracket: str, start: int, end: int) -> int:
    for offset, comment in syntax.comments(start, end):
        if bracket in syntax.text[start:offset]:
            break
        start = offset + len(comment)
    return syntax.text.index(bracket, start)


@dataclass(frozen=True)
class Suite:
    """A compound statement, such as `if` (the keywords), a condition, and a body."""

    keywords: str
    expression: str
    body: Sequence[Line]


Line = str | Suite
"""A string is a simple statement laid out in any way, a comment, or empty for a blank line."""


def insert_after(file: PythonFile, statement: cst.CSTNode, lines: Sequence[Line]) -> list[Edit]:
    """New lines, if there are any, below a statement and in its block."""
    offset = file.line_end(file.end(statement)) + 1
    text = text_of(file, statement, spaced(file, statement, lines))
    return [Edit(file.path, offset, offset, text)] if lines else []


def spaced(file: PythonFile, statement: cst.CSTNode, lines: Sequence[Line]) -> list[Line]:
    """Lines to go below a statement, with a blank one if another statement follows directly."""
    end = file.line_end(file.end(statement)) + 1
    following = file.text[end : file.text.find("\n", end)]
    is_last = getattr(file.parent(statement), "body", [statement])[-1] is statement
    return [*lines, ""] if following.strip() and not is_last else list(lines)


def insert_before(file: PythonFile, statement: cst.CSTNode, lines: Sequence[Line]) -> Edit:
    """New lines above a statement and the comments that touch it."""
    offset = top_of(file, statement)
    return Edit(file.path, offset, offset, text_of(file, statement, lines))


def restate(file: PythonFile, statement: cst.CSTNode, lines: Sequence[Line]) -> Edit:
    """New lines in the place of a simple statement. A comment at its end moves above them."""
    start, end = file.line_start(file.start(statement)), file.line_end(file.end(statement))
    trailing = [text for _, text in file.comments(file.end(statement), end)]
    return Edit(file.path, start, end + 1, text_of(file, statement, [*trailing, *lines]))


def remove_statement(file: PythonFile, statement: cst.CSTNode) -> Edit:
    """With the comments that touch it. The wider of the gaps above and below it stays."""
    start, end = top_of(file, statement), file.line_end(file.end(statement)) + 1
    above = start - len(file.text[:start].rstrip("\n")) - 1
    below = len(file.text) - end - len(file.text[end:].lstrip("\n"))
    block = file.parent(statement)
    is_first = isinstance(block, cst.IndentedBlock) and block.body[0] is statement
    if end + below == len(file.text):
        start -= max(above, 0)
    return Edit(file.path, start, end + (below if is_first or not start else min(above, below)), "")


def top_of(file: PythonFile, statement: cst.CSTNode) -> int:
    """Where a statement starts, counting the comment lines that touch it."""
    offset = file.line_start(file.start(statement))
    for line in reversed(getattr(statement, "leading_lines", ())):
        if not line.comment:
            break
        offset = file.line_start(offset - 1)
    return offset


def text_of(file: PythonFile, neighbour: cst.CSTNode, lines: Sequence[Line]) -> str:
    return "".join(_indented(file, file.indentation(file.start(neighbour)), lines))


def _indented(file: PythonFile, indentation: str, lines: Sequence[Line]) -> Iterator[str]:
    for line in lines:
        if isinstance(line, Suite):
            yield f"{indentation}{line.keywords} {line.expression}:\n"
            yield from _indented(file, indentation + style_of(file).indent, line.body)
        else:
            yield f"{indentation}{line}\n" if line else "\n"
