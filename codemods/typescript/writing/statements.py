"""Edits to whole statements. A line is a statement at no margin, a comment, or blank."""

from collections.abc import Sequence

from codemods.engine.findings import Edit
from codemods.pulumi.layout.lines import Comment, without_lines
from codemods.typescript.reading.located import Located
from codemods.typescript.writing.directives import is_directive
from codemods.typescript.writing.margins import indented


def insert_after(statement: Located, lines: Sequence[str]) -> list[Edit]:
    offset, text = bottom_of(statement), text_of(statement, spaced(statement, lines))
    return [statement.file.edit(offset, offset, text)] if lines else []


def spaced(statement: Located, lines: Sequence[str]) -> list[str]:
    """Lines to go below a statement, with a blank one if another statement follows directly."""
    text, end = statement.file.text, bottom_of(statement)
    is_last = statement.parent.node.children[-1] is statement.node
    return [*lines, ""] if text[end : text.find("\n", end)].strip() and not is_last else [*lines]


def insert_before(statement: Located, lines: Sequence[str]) -> list[Edit]:
    """Above the comments that touch it."""
    offset = top_of(statement)
    return [statement.file.edit(offset, offset, text_of(statement, lines))] if lines else []


def restate(statement: Located, lines: Sequence[str], heir: int) -> Edit:
    """New lines in the place of a statement that has its lines to itself.

    A comment at its end moves above them, or if it is a linter's, to the end of `lines[heir]`.
    """
    file, end, lines = statement.file, bottom_of(statement), list(lines)
    comments = [text for _, text in file.comments(statement.end, end)]
    lines[heir] = " ".join((lines[heir], *filter(is_directive, comments)))
    above = [text for text in comments if not is_directive(text)]
    return file.edit(statement.line_start, end, text_of(statement, [*above, *lines]))


def remove_statement(statement: Located) -> Edit:
    """With the comments that touch it. The wider of the gaps above and below it stays."""
    block = statement.parent.node
    is_first = block.kind != "program" and block.children[0] is statement.node
    return without_lines(statement.file, top_of(statement), bottom_of(statement), is_first)


def has_own_lines(statement: Located) -> bool:
    """Whether nothing but a comment shares them."""
    file, end = statement.file, statement.line_end
    stop = next((at for at, _ in file.comments(statement.end, end)), end)
    return statement.starts_line and not file.text[statement.end : stop].replace(";", "").strip()


def top_of(statement: Located) -> int:
    """Where a statement starts, counting the comment lines that touch it."""
    file, offset = statement.file, statement.line_start
    for at, text in reversed(file.comments(0, offset)):
        if file.line_end(at + len(text)) + 1 != offset or not file.starts_line(at):
            break
        offset = file.line_start(at)
    return offset


def bottom_of(statement: Located) -> int:
    """Where the line below it starts, past a comment that runs on."""
    file = statement.file
    ends = (at + len(text) for at, text in file.comments(statement.end, statement.line_end))
    return file.line_end(max(ends, default=statement.end)) + 1


def comments_with(statement: Located) -> list[Comment]:
    return statement.file.comments(top_of(statement), statement.line_end)


def text_of(neighbour: Located, lines: Sequence[str]) -> str:
    margin = neighbour.file.indentation(neighbour.start)
    return "".join(f"{margin}{indented(line, margin)}\n" if line else "\n" for line in lines)
