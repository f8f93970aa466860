"""The parser itself, its limits and its errors."""

import re
from functools import cache
from itertools import accumulate
from os.path import commonprefix
from weakref import WeakValueDictionary

import tree_sitter_hcl
from tree_sitter import Language, Parser, Query, QueryCursor, Tree
from tree_sitter import Node as Syntax

MAX_BYTES = 4 * 2**20
MAX_NODES = 1_500_000
MAX_NESTING = 100
MAX_TREE_DEPTH = 2_000
LARGE_BYTES = 100_000

_LANGUAGE = Language(tree_sitter_hcl.language())
_NOT_BRACKETS = bytes(set(range(256)) - set(b"([{)]}"))
_AS_PARENTHESES = bytes.maketrans(b"[{]}", b"(())")
# The grammar lacks numbers such as 1e9, so it is shown digits. Values come from the real text.
_BARE_EXPONENT = re.compile(rb"[0-9](?<![\w.][0-9])[0-9]*[eE][-+]?[0-9]+")
_large_trees: "WeakValueDictionary[str, SyntaxTree]" = WeakValueDictionary()  # by path


class ParseError(ValueError):
    """The text is not HCL, or is past a limit."""

    def __init__(self, path: str, line: int, message: str) -> None:
        super().__init__(f"{path}:{line}: {message}")
        self.path = path
        self.line = line
        self.message = message


class SyntaxTree:
    """It takes 100 times the memory of its text, so a large one shares with its last version."""

    def __init__(self, data: bytes, path: str) -> None:
        if len(data) > MAX_BYTES:
            raise ParseError(path, 1, f"the file is over the limit of {MAX_BYTES >> 20} MB")
        if line := _too_deep(data):
            raise ParseError(path, line, f"brackets nest deeper than the limit of {MAX_NESTING}")
        self._data = data = _BARE_EXPONENT.sub(lambda number: b"0" * len(number[0]), data)
        earlier = _large_trees.get(path)
        tree = Parser(_LANGUAGE).parse(data, earlier._edited_to(data)) if earlier else None
        # How the parser recovers from an error depends on what it was given to reuse.
        if tree is None or tree.root_node.has_error:
            tree = Parser(_LANGUAGE).parse(data)
        self._tree, self.root = tree, tree.root_node
        _require_valid(self.root, data, path)
        if len(data) > LARGE_BYTES:
            _large_trees[path] = self

    def _edited_to(self, new: bytes) -> Tree:
        old, tree = self._data, self._tree.copy()
        start = len(commonprefix([old, new]))  # noqa: RUF071
        tail = len(commonprefix([old[start:][::-1], new[start:][::-1]]))  # noqa: RUF071
        heads = old[:start], old[: len(old) - tail], new[: len(new) - tail]
        points = [(head.count(b"\n"), len(head.rpartition(b"\n")[2])) for head in heads]
        tree.edit(start, len(old) - tail, len(new) - tail, *points)
        return tree


def comment_nodes(root: Syntax) -> list[Syntax]:
    found = QueryCursor(_comment_query()).captures(root).get("comment", [])
    return sorted(found, key=lambda node: node.start_byte)


def _require_valid(root: Syntax, data: bytes, path: str) -> None:
    if root.descendant_count > MAX_NODES:
        raise ParseError(path, 1, f"the file is over the limit of {MAX_NODES:,} syntax nodes")
    if root.has_error:
        from hcl_rewrite.faults import first_fault

        offset, cause = first_fault(_LANGUAGE, root, data)
        raise ParseError(path, data.count(b"\n", 0, offset) + 1, f"syntax error: {cause}")
    if chain := _too_long_a_chain(root):
        line = chain.start_point.row + 1
        raise ParseError(path, line, f"operators nest deeper than the limit of {MAX_TREE_DEPTH:,}")
    if any(child.type == "object" for child in root.children):
        raise ParseError(path, 1, "syntax error: expected a block or attribute, found `{`")


@cache
def _comment_query() -> Query:
    return Query(_LANGUAGE, "(comment) @comment")


def _too_deep(data: bytes) -> int | None:
    """The line where nesting passes the limit. Brackets in strings and comments count too."""
    brackets = data.translate(_AS_PARENTHESES, _NOT_BRACKETS)
    for _ in range(8):  # each round removes a level, and real code has few
        brackets = brackets.replace(b"()", b"")
    if len(brackets) < MAX_NESTING - 16:
        return None
    changes = ((byte == 40) - (byte == 41) for byte in data.translate(_AS_PARENTHESES))
    depths = accumulate(changes, lambda depth, change: max(depth + change, 0))
    offset = next((at for at, depth in enumerate(depths) if depth > MAX_NESTING), None)
    return None if offset is None else data.count(b"\n", 0, offset) + 1


def _too_long_a_chain(root: Syntax) -> Syntax | None:
    """Each operator nests the tree further, and tree-sitter's queries crawl on a deep one."""
    pending = [(root, 0)]
    while pending:
        node, depth = pending.pop()
        if depth > MAX_TREE_DEPTH:
            return node
        if depth + node.descendant_count > MAX_TREE_DEPTH:
            pending += [(child, depth + 1) for child in node.named_children]
    return None
