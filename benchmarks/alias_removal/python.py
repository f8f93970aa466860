"""The `aliases` argument goes too, and the options, where nothing else is in them."""

import ast
from collections import Counter

from codemods.engine.source import Source


def without_new_aliases(earlier: Source, now: Source) -> tuple[str, list[int]]:
    """With the lines that they were on."""
    known = Counter(map(ast.dump, _aliases_in(ast.parse(earlier.text))))
    tree, doomed = ast.parse(now.text), []
    for alias in _aliases_in(tree):
        known[ast.dump(alias)] -= 1
        if known[ast.dump(alias)] < 0:
            doomed.append(alias)
    code = _without(now.text.encode(), _widened(tree, {*doomed}))
    return code.decode(), [each.lineno for each in doomed]


def _aliases_in(tree: ast.AST) -> list[ast.Call]:
    calls = (each for each in ast.walk(tree) if isinstance(each, ast.Call))
    return [each for each in calls if ast.unparse(each.func) in ("Alias", "pulumi.Alias")]


def _widened(tree: ast.AST, doomed: set[ast.AST]) -> list[ast.expr | ast.keyword]:
    found = []
    for node in reversed(list(ast.walk(tree))):
        parts = [x for x in ast.iter_child_nodes(node) if isinstance(x, ast.expr | ast.keyword)]
        is_options = isinstance(node, ast.Call) and ast.unparse(node.func).endswith(
            "ResourceOptions"
        )
        parts = parts[is_options:]
        is_holder = is_options or isinstance(node, ast.List | ast.keyword)
        if is_holder and parts and doomed.issuperset(parts):
            doomed.add(node)
        else:
            found += [(node, each) for each in parts if each in doomed]
    for outer, each in found:
        each.is_listed = isinstance(outer, ast.List | ast.Call)  # type: ignore[union-attr]
    return [each for _, each in found]


def _without(code: bytes, nodes: list[ast.expr | ast.keyword]) -> bytes:
    starts = [0, *(n + 1 for n, byte in enumerate(code) if byte == ord("\n"))]
    for node in sorted(nodes, key=lambda each: (-each.lineno, -each.col_offset)):
        start = starts[node.lineno - 1] + node.col_offset
        end = starts[(node.end_lineno or 0) - 1] + (node.end_col_offset or 0)
        if isinstance(node, ast.keyword) or (not isinstance(node, ast.List) and node.is_listed):  # type: ignore[attr-defined]
            code = code[:start] + code[end:].removeprefix(b",")
        else:
            code = code[:start] + (b"[]" if isinstance(node, ast.List) else b"None") + code[end:]
    return code
