"""Edits to whole statements. A line is a statement laid out in any way, a comment, or blank."""

from collections.abc import Sequence

import libcst as cst

from codemods.engine.findings import Edit
from codemods.pulumi.layout.lines import without_lines
from codemods.python.reading.located import Located
from codemods.python.writing.directives import is_directive


def insert_after(statement: Located, lines: Sequence[str]) -> list[Edit]:
    offset, text = statement.line_end + 1, text_of(statement, spaced(statement, lines))
    return [statement.file.edit(offset, offset, text)] if lines else []


def spaced(statement: Located, lines: Sequence[str]) -> list[str]:
    """Lines to go below a statement, with a blank one if another statement follows directly."""
    text, end = statement.file.text, statement.line_end + 1
    is_last = getattr(statement.parent.node, "body", [statement.node])[-1] is statement.node
    return [*lines, ""] if text[end : text.find("\n", end)].strip() and not is_last else [*lines]


def insert_before(statement: Located, lines: Sequence[str]) -> list[Edit]:
    """Above the comments that touch it."""
    offset = top_of(statement)
    return [statement.file.edit(offset, offset, text_of(statement, lines))] if lines else []


def restate(statement: Located, lines: Sequence[str], heir: int) -> Edit:
    """New lines in the place of a simple statement.

    A comment at its end moves above them, or if it is a linter's, to the end of `lines[heir]`.
    """
    file, end, lines = statement.file, statement.line_end, list(lines)
    for _, text in file.comments(statement.end, end):
        if is_directive(text):
            lines[heir] += f"  {text}"
        else:
            lines.insert(0, text)
    return file.edit(statement.line_start, end + 1, text_of(statement, lines))


def remove_statement(statement: Located) -> Edit:
    """With the comments that touch it. The wider of the gaps above and below it stays."""
    block = statement.parent.node
    is_first = isinstance(block, cst.IndentedBlock) and block.body[0] is statement.node
    return without_lines(statement.file, top_of(statement), statement.line_end + 1, is_first)


def top_of(statement: Located) -> int:
    """Where a statement starts, counting the comment lines that touch it."""
    offset = statement.line_start
    for line in reversed(getattr(statement.node, "leading_lines", ())):
        if not line.comment:
            break
        offset = statement.file.line_start(offset - 1)
    return offset


def comments_with(statement: Located) -> list[tuple[int, str]]:
    return statement.file.comments(top_of(statement), statement.line_end)


def text_of(neighbour: Located, lines: Sequence[str]) -> str:
    indentation = neighbour.file.indentation(neighbour.start)
    return "".join(f"{indentation}{line}\n" if line else "\n" for line in lines)
