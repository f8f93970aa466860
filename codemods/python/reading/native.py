"""Python's own parser: ten times as fast as libcst, and enough to rule most files out."""

import ast
import warnings
from collections.abc import Callable, Iterator
from functools import lru_cache
from symtable import symtable
from typing import TypeVar

T = TypeVar("T")


def native_tree(text: str) -> ast.Module | None:
    """None where the syntax is bad, or newer than the interpreter."""
    tree = _quietly(lambda: ast.parse(text))
    return None if isinstance(tree, Exception) else tree


@lru_cache(maxsize=4096)
def native_error(text: str) -> Exception | None:
    """Spares the cost of building a tree for us."""
    table = _quietly(lambda: symtable(text, "<program>", "exec"))
    return table if isinstance(table, Exception) else None


@lru_cache(maxsize=64)
def may_pass(text: str, classes: tuple[str, ...], keywords: tuple[str, ...]) -> bool:
    """Whether a call of one of the classes may be given one of the keywords."""
    if (tree := native_tree(text)) is None:
        return True
    nodes = list(ast.walk(tree))
    names = {*classes, *_other_names(nodes, classes)}
    return any(
        len(call.args) > 1 or any(each.arg in (None, "args", *keywords) for each in call.keywords)
        for call in nodes
        if isinstance(call, ast.Call) and last_word(call.func) in names
    )


def last_word(node: ast.AST) -> str:
    return getattr(node, "attr", "") or getattr(node, "id", "")


def _other_names(nodes: list[ast.AST], classes: tuple[str, ...]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.alias) and node.name in classes:
            yield node.asname or node.name
        elif isinstance(node, ast.Assign) and last_word(node.value) in classes:
            yield from map(last_word, node.targets)


def _quietly(parse: Callable[[], T]) -> T | Exception:
    try:
        with warnings.catch_warnings(action="ignore"):
            return parse()
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return error
