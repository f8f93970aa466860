"""Edits that add, replace and remove whole statements."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import libcst as cst

from codemods.engine.findings import Edit
from codemods.python.reading.file import PythonFile
from codemods.python.writing.style import style_of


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
