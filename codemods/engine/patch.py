"""Changed files as a patch that `git apply` takes."""

import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from codemods.engine.line_diff import LineDiff
from codemods.engine.source import split_lines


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
    for hunk in LineDiff(old, new).get_grouped_opcodes():
        (_, old_start, _, new_start, _), (_, _, old_end, _, new_end) = hunk[0], hunk[-1]
        yield f"@@ -{_span(old_start, old_end)} +{_span(new_start, new_end)} @@\n"
        for kind, old_start, old_end, new_start, new_end in hunk:
            yield from _marked(" " if kind == "equal" else "-", old[old_start:old_end])
            if kind != "equal":
                yield from _marked("+", new[new_start:new_end])


def _marked(mark: str, lines: list[str]) -> Iterator[str]:
    for line in lines:
        yield mark + line + ("" if line.endswith("\n") else "\n\\ No newline at end of file\n")


def _span(start: int, end: int) -> str:
    return f"{start + (end > start)},{end - start}"


def _quoted(path: str) -> str:
    name = os.fsencode(path).decode("latin-1")
    escaped = "".join(f"\\{ord(c):03o}" if c < " " or c in '"\\' else c for c in name)
    return name if escaped == name else f'"{escaped}"'
