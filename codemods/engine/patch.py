"""Changed files as a patch that `git apply` takes."""

import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from codemods.engine.line_diff import Gap, gaps_between
from codemods.engine.source import split_lines

CONTEXT = 3


class FileChange(NamedTuple):
    """`before` is None for a new file."""

    path: str
    before: bytes | None
    after: bytes


def unified(changes: Iterable[FileChange]) -> bytes:
    # Latin-1 maps each byte to one character, so any encoding passes through untouched.
    lines = (line for change in sorted(changes) for line in _file_diff(change))
    return "".join(lines).encode("latin-1")


def _file_diff(change: FileChange) -> Iterator[str]:
    old = split_lines((change.before or b"").decode("latin-1"))
    new = split_lines(change.after.decode("latin-1"))
    old_name, new_name = _quoted(f"a/{change.path}"), _quoted(f"b/{change.path}")
    tab = "\t" if " " in change.path else ""
    yield f"diff --git {old_name} {new_name}\n"
    if change.before is None:
        yield "new file mode 100644\n--- /dev/null\n"
    else:
        yield f"--- {old_name}{tab}\n"
    yield f"+++ {new_name}{tab}\n"
    for gaps in _hunks(old, new):
        lead = min(CONTEXT, gaps[0].old_start)
        trail = min(CONTEXT, len(old) - gaps[-1].old_end)
        position = gaps[0].old_start - lead
        old_span = _span(position, gaps[-1].old_end + trail)
        new_span = _span(gaps[0].new_start - lead, gaps[-1].new_end + trail)
        yield f"@@ -{old_span} +{new_span} @@\n"
        for gap in gaps:
            yield from _marked(" ", old[position : gap.old_start])
            yield from _marked("-", old[gap.old_start : gap.old_end])
            yield from _marked("+", new[gap.new_start : gap.new_end])
            position = gap.old_end
        yield from _marked(" ", old[position : position + trail])


def _hunks(old: list[str], new: list[str]) -> list[list[Gap]]:
    hunks: list[list[Gap]] = []
    for gap in gaps_between(old, new):
        if not hunks or gap.old_start - hunks[-1][-1].old_end > 2 * CONTEXT:
            hunks.append([])
        hunks[-1].append(gap)
    return hunks


def _marked(mark: str, lines: list[str]) -> Iterator[str]:
    for line in lines:
        yield mark + line + ("" if line.endswith("\n") else "\n\\ No newline at end of file\n")


def _span(start: int, end: int) -> str:
    return f"{start + (end > start)},{end - start}"


def _quoted(path: str) -> str:
    name = os.fsencode(path).decode("latin-1")
    escaped = "".join(f"\\{ord(c):03o}" if c < " " or c in '"\\' else c for c in name)
    return name if escaped == name else f'"{escaped}"'
