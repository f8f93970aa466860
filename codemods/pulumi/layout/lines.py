"""What an edit needs to know of a file's lines, and edits to whole ones."""

from collections.abc import Iterable
from typing import Protocol

from codemods.engine.findings import Edit, splice

Comment = tuple[int, str]  # its offset and its text


class Lines(Protocol):
    @property
    def text(self) -> str: ...
    def comments(self, start: int, end: int) -> list[Comment]: ...
    def line_start(self, offset: int) -> int: ...
    def line_end(self, offset: int) -> int: ...
    def starts_line(self, offset: int) -> bool: ...
    def indentation(self, offset: int) -> str: ...
    def edit(self, start: int, end: int, text: str = "") -> Edit: ...


class Piece(Protocol):
    """Of code, such as an argument."""

    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


def spliced(text: str, start: int, end: int, edits: Iterable[Edit]) -> str:
    """A range of the text, with edits that lie inside it."""
    shifted = (each._replace(start=each.start - start, end=each.end - start) for each in edits)
    return splice(text[start:end], shifted)


def without_lines(file: Lines, start: int, end: int, opens_block: bool) -> Edit:
    """The wider of the gaps above and below them stays."""
    text = file.text
    above = start - len(text[:start].rstrip("\n")) - 1
    below = len(text) - end - len(text[end:].lstrip("\n"))
    if end + below == len(text):
        start -= max(above, 0)
    return file.edit(start, end + (below if opens_block or not start else min(above, below)))


def apart(edits: Iterable[Edit]) -> list[Edit]:
    """Of neighbouring removals, the first: the blank lines around the second depend on it."""
    kept: list[Edit] = []
    for edit in sorted(edits):
        kept += [edit] if not kept or kept[-1].end < edit.start else []
    return kept


def without_remarks(code: str, start: int, comments: Iterable[Comment]) -> str:
    """The code that begins at that offset, without these comments or any white space."""
    for offset, text in sorted(comments, reverse=True):
        code = code[: offset - start] + code[offset - start + len(text) :]
    return "".join(code.split())
