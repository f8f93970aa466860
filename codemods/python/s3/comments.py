"""Carries a setting's comments over to the code that replaces it."""

from collections import Counter
from collections.abc import Iterable

import libcst as cst

from codemods.python.reading.values import Value
from codemods.python.writing.code import Item
from codemods.python.writing.containers import comments_of
from codemods.python.writing.statements import top_of


class Comments:
    """Each comment goes with its field or block, once."""

    def __init__(self) -> None:
        self._placed: set[tuple[str, int]] = set()

    def item(self, code: str, source: Value | None) -> Item:
        """New code, with the comments of the item that held `source`."""
        if source is None:
            return Item(code)
        file = source.file
        above, beside = [], ""
        for offset, text in comments_of(file, file.parent(source.node) or source.node):
            if (file.path, offset) not in self._placed:
                self._placed.add((file.path, offset))
                if file.starts_line(offset):
                    above.append(text)
                else:
                    beside = text
        return Item(code, above, beside)


def left_over(sources: Iterable[Value], new_code: str) -> list[str]:
    """The comments of arguments, statements or expressions that found no place in the new code."""
    found = dict.fromkeys((each.file.path, *one) for each in sources for one in _comments(each))
    lines = [line.rstrip() for line in new_code.split("\n") if "#" in line]
    seen: Counter[str] = Counter()
    missing = []
    for _, _, text in found:
        seen[text] += 1
        if seen[text] > sum(line.endswith(text) for line in lines):
            missing.append(text)
    return missing


def _comments(source: Value) -> list[tuple[int, str]]:
    file, node = source.file, source.node
    if isinstance(node, cst.BaseStatement):
        return file.comments(top_of(file, node), file.line_end(file.end(node)))
    return sorted(comments_of(file, node) + file.comments(file.start(node), file.end(node)))
