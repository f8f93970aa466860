"""Spares libcst the files whose buckets can't matter: Python's own parser is ten times as fast."""

import ast
import warnings
from collections.abc import Iterator
from functools import lru_cache

from codemods.pulumi.program import Program
from codemods.pulumi.python.limits import is_too_large
from codemods.pulumi.s3 import BUCKET_NEEDLES
from codemods.pulumi.s3.classes import KEYWORDS

_CLASSES = ("Bucket", "BucketV2")
_HINTS = (*KEYWORDS, "**", "Args", "args")


def paths_with_inline_settings(program: Program) -> list[str]:
    sources = ((path, program.sources[path]) for path in program.paths_with(BUCKET_NEEDLES))
    return [
        path
        for path, source in sources
        if any(hint in source.text for hint in _HINTS)
        and (is_too_large(source) or _may_have_settings(source.text))
    ]


@lru_cache(maxsize=64)
def _may_have_settings(text: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(text)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return True
    names = {*_CLASSES, *_other_names(nodes)}
    return any(
        len(call.args) > 1 or any(each.arg in (None, "args", *KEYWORDS) for each in call.keywords)
        for call in nodes
        if isinstance(call, ast.Call) and _last_word(call.func) in names
    )


def _other_names(nodes: list[ast.AST]) -> Iterator[str | None]:
    for node in nodes:
        if isinstance(node, ast.alias) and node.name in _CLASSES:
            yield node.asname or node.name
        elif isinstance(node, ast.Assign) and _last_word(node.value) in _CLASSES:
            yield from map(_last_word, node.targets)


def _last_word(node: ast.AST) -> str | None:
    return getattr(node, "attr", None) or getattr(node, "id", None)
