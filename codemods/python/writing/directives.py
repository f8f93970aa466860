"""Comments that tell a linter, type checker or scanner about one line, and must stay on it."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import libcst as cst

from codemods.catalogue.scanners import checks_ignored
from codemods.engine.findings import splice
from codemods.engine.source import Source
from codemods.python.reading.file import Files, PythonFile
from codemods.python.reading.located import Located

_DIRECTIVE = re.compile(
    r"#\s*(?:(?:noqa|nosec|nosemgrep|nosonar)\b|(?:pylint|pragma|gitleaks):"
    r"|(?:type|pyright|pyrefly|ty): ?ignore)",
    re.IGNORECASE,
)
_CLOSERS = (")", "]", "}")


def is_directive(comment: str) -> bool:
    return bool(_DIRECTIVE.search(comment) or checks_ignored(comment))


def kept_on_first_lines(before: PythonFile, text: str) -> str:
    """Wrapping a line leaves its directive on the closing bracket, and tools report the first."""
    if not _closing_lines(text) - _closing_lines(before.text):
        return text
    after = Files(before.program, Source(before.path, text)).get(before.path)
    authors, edits = {stray.lines for stray in _strays(before)}, []
    for (_, comment), opening, offset in (x for x in _strays(after) if x.lines not in authors):
        if not after.comments(opening, end := after.line_end(opening)):
            gap = len(text[:offset].rstrip())
            edits += [after.edit(end, end, f"  {comment}"), after.edit(gap, after.line_end(offset))]
    return splice(text, edits)


class _Stray(NamedTuple):
    """A directive after a closing bracket."""

    lines: tuple[str, str]  # the code up to the opening bracket, less any assignment; the comment
    opening: int
    offset: int


def _strays(file: PythonFile) -> Iterator[_Stray]:
    for offset, comment in file.comments(0, len(file.text)):
        start = file.line_start(offset)
        if is_directive(comment) and file.text[start:offset].lstrip().startswith(_CLOSERS):
            opening = _opening(file, start, offset)
            head = file.text[file.line_start(opening) : opening].rpartition(" ")[2]
            yield _Stray((head, comment), opening, offset)


def _closing_lines(text: str) -> Counter[str]:
    """Spares parsing the new text, where no such line is new."""
    lines = (line.strip() for line in text.split("\n") if "#" in line)
    return Counter(line for line in lines if line.startswith(_CLOSERS) and is_directive(line))


def _opening(file: PythonFile, start: int, end: int) -> int:
    """Where the outermost of the brackets opens that close in this range."""
    module = Located(file, file.module)
    kinds = cst.LeftParen, cst.LeftSquareBracket, cst.LeftCurlyBrace
    pairs = [(each.start, each.parent.end) for each in module.within(*kinds)]
    pairs += [(file.end(call.func), file.end(call)) for call in file.nodes(cst.Call)]
    return min((opens for opens, closes in pairs if start < closes <= end), default=end)
