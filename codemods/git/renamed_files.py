"""Which new files are old ones under another path.

Git can't tell for an untracked file without adding it to the index, which we never write.
"""

import posixpath
from collections import Counter
from collections.abc import Iterator, Mapping

from codemods.gathering import grouped
from codemods.git import SCRIPTS

_SIMILAR = 0.5  # git's own threshold
_COMMON = 50  # a line in more files than this doesn't point to any of them


def kind_of(path: str) -> str:
    """Its ending. A file that goes from JavaScript to TypeScript is still the same file."""
    ending = posixpath.splitext(path)[1]
    return ".ts" if ending in SCRIPTS else ending


def pair_files(deleted: Mapping[str, bytes], added: Mapping[str, bytes]) -> dict[str, str]:
    """The old path of each added file that shares most of its lines with a deleted one."""
    renamed: dict[str, str] = {}
    taken = set()
    for *_, new, old in sorted(_candidates(deleted, added)):
        if new not in renamed and old not in taken:
            renamed[new] = old
            taken.add(old)
    return renamed


def _candidates(
    deleted: Mapping[str, bytes], added: Mapping[str, bytes]
) -> Iterator[tuple[float, int, str, str]]:
    old_lines = {path: _lines(content) for path, content in deleted.items()}
    with_line = grouped((line, old) for old, lines in old_lines.items() for line in lines)
    rare = {line: olds for line, olds in with_line.items() if len(olds) <= _COMMON}
    copies = grouped((lines, old) for old, lines in old_lines.items())
    for new, content in added.items():
        lines = _lines(content)
        near = {old for line in lines for old in rare.get(line, ())}
        for old in near.union(copies.get(lines, ())):
            total = len(lines) + len(old_lines[old])
            likeness = 2 * len(lines & old_lines[old]) / total if total else 1
            if likeness >= _SIMILAR and kind_of(old) == kind_of(new):
                shared_parts = Counter(old.split("/")) & Counter(new.split("/"))
                yield -likeness, -shared_parts.total(), new, old


def _lines(content: bytes) -> frozenset[bytes]:
    return frozenset(line.strip() for line in content.splitlines()) - {b""}
