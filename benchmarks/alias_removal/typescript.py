"""An alias is known by its shape, with no tracing. `aliases` goes too, where nothing is left."""

from collections import Counter

from codemods.engine.findings import Edit, splice
from codemods.engine.source import Source
from codemods.typescript.reading.literals import dotted, key_of
from codemods.typescript.reading.syntax import Node, Syntax

_FIELDS = {"name", "type", "parent", "stack", "project"}


def without_new_aliases(earlier: Source, now: Source) -> tuple[str, list[int]]:
    """With the lines that they were on."""
    known = Counter(map(_leaves, _aliases_in(Syntax(earlier))))
    file, doomed = Syntax(now), []
    for alias in _aliases_in(file):
        known[_leaves(alias)] -= 1
        if known[_leaves(alias)] < 0:
            doomed.append(alias)
    widened = dict.fromkeys(_widened(each, doomed) for each in doomed)
    edits = [Edit(now.path, x.start, x.end + now.text.startswith(",", x.end), "") for x in widened]
    return splice(now.text, edits), [file.line(each.start) for each in doomed]


def _aliases_in(file: Syntax) -> list[Node]:
    return [
        item
        for listed in file.nodes("array")
        if any(_is_named_aliases(each) for each in listed.ancestors)
        for item in listed.children
        if _is_alias(item.bare, file)
    ]


def _is_named_aliases(node: Node) -> bool:
    return node.kind in ("pair", "variable_declarator") and key_of(node) == "aliases"


def _is_alias(node: Node, file: Syntax) -> bool:
    if node.kind == "object":
        return {key_of(each) for each in node.children} <= _FIELDS
    if node.kind == "call_expression" and dotted(node.children[0]).endswith("createUrn"):
        return True
    return "urn:pulumi:" in file.text[node.start : node.end]


def _leaves(node: Node) -> tuple[str, ...]:
    """What a formatter doesn't change."""
    return tuple(each.text for each in node.walk())


def _widened(alias: Node, doomed: list[Node]) -> Node:
    listed, holder, *_ = alias.ancestors
    is_emptied = all(each in doomed for each in listed.children)
    return holder if is_emptied and holder.kind == "pair" else alias
