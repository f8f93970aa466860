"""Text to a tree of our own nodes, which have offsets in characters and may be made up."""

from __future__ import annotations

import sys
from bisect import bisect_left, insort_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any

import tree_sitter
import tree_sitter_typescript

from codemods.engine.source import Source
from codemods.errors import FileError
from codemods.pulumi.adapter.files import BaseFile
from codemods.typescript.reading.masking import parsed

MAX_MEGABYTES = 1
MAX_DEPTH = 500
_FRAMES_PER_LEVEL = 20

CALLS = ("call_expression", "new_expression")
CLASSES = ("class_declaration", "abstract_class_declaration", "class")
FUNCTIONS = (
    *("function_declaration", "function_expression", "arrow_function", "method_definition"),
    *("generator_function_declaration", "generator_function"),
)
LOOPS = ("for_in_statement", "for_statement", "while_statement", "do_statement")
ACCESSES = ("member_expression", "subscript_expression")
PARAMETERS = ("required_parameter", "optional_parameter")
ASSIGNMENTS = ("assignment_expression", "augmented_assignment_expression")
WRAPPERS = (
    *("parenthesized_expression", "as_expression", "satisfies_expression"),
    *("non_null_expression", "type_assertion"),
)
"""They change an expression's type or its binding, and not its value."""
# The grammar lags behind the compiler's syntax for types, which means nothing at run time.
_TYPES = (
    *("interface_declaration", "type_alias_declaration", "type_parameters", "type_arguments"),
    *("type_annotation", "ambient_declaration"),
)


class Node:
    """`children` are the named ones, without comments. `tokens` are its keywords and operators."""

    __slots__ = ("children", "end", "field", "held", "kind", "parent", "start", "text", "tokens")

    def __init__(self, kind: str, start: int, end: int, field: str | None = None) -> None:
        self.kind, self.start, self.end, self.field = kind, start, end, field
        self.parent: Node | None = None
        self.children: list[Node] = []
        self.tokens: tuple[str, ...] = ()
        self.text = ""  # of a leaf
        self.held: Any = None  # what a made-up one stands for

    def __repr__(self) -> str:
        return f"<{self.kind} {self.text or self.start}>"

    def get(self, field: str) -> Node | None:
        for child in self.children:
            if child.field == field:
                return child
        return None

    @property
    def ancestors(self) -> Iterator[Node]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    @property
    def bare(self) -> Node:
        node = self
        while node.kind in WRAPPERS:
            node = node.children[-1 if node.kind == "type_assertion" else 0]
        return node

    @property
    def outer(self) -> Node:
        node = self
        while node.parent and node.parent.kind in WRAPPERS and node.parent.bare is self.bare:
            node = node.parent
        return node

    def walk(self) -> Iterator[Node]:
        """Itself and all in it, in the order of the text."""
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending += node.children[::-1]


def is_too_large(source: Source) -> bool:
    return len(source.text) > MAX_MEGABYTES * 2**20


def require_valid(source: Source) -> None:
    """Raise a FileError for bad syntax. A file of data is refused only once a rule needs it."""
    if not is_too_large(source):
        _checked(source)


@cache
def _parser(has_markup: bool) -> tree_sitter.Parser:
    grammars = tree_sitter_typescript
    language = grammars.language_tsx() if has_markup else grammars.language_typescript()
    return tree_sitter.Parser(tree_sitter.Language(language))


@lru_cache(maxsize=16)
def _checked(source: Source) -> tuple[tree_sitter.Tree, bytes]:
    # Only TypeScript has `<Type>value`, which would be markup in JavaScript.
    parser = _parser(not source.path.endswith("ts"))
    tree, data = parsed(parser, source.text.encode(errors="replace"))
    if fault := _first_fault(tree.root_node):
        line = min(fault.start_point.row + 1, source.text.count("\n"))
        shown = " ".join((fault.text or b"").decode().split())[:30]
        cause = f"`{fault.type}` is missing" if fault.is_missing else f"unexpected `{shown}`"
        raise FileError(source.path, line, f"syntax error: {cause}")
    return tree, data


def _first_fault(root: tree_sitter.Node) -> tree_sitter.Node | None:
    pending = [root] if root.has_error else []
    while pending:
        node = pending.pop()
        inner = [each for each in node.children if each.has_error]
        if node.is_missing or (node.is_error and not inner):
            is_type_export = (
                node.text == b"type" and getattr(node.parent, "type", "") == "export_statement"
            )
            if not is_type_export:
                return node
        elif node.is_error:
            return _first_fault(inner[0]) or node
        elif node.type not in _TYPES or not _is_closed(node):
            pending += inner[::-1]
    return None


def _is_closed(node: tree_sitter.Node) -> bool:
    text = node.text or b""
    return all(text.count(left) == text.count(right) for left, right in (b"{}", b"()", b"[]"))


class _Index:
    def __init__(self, path: str, text: str, tree: tree_sitter.Tree) -> None:
        self.by_kind: dict[str, list[Node]] = defaultdict(list)
        self.comments: list[tuple[int, str]] = []
        self.grafts: dict[tuple[str, Node], Node | None] = {}
        self.root = parent = Node("program", 0, len(text))
        self.by_kind["program"].append(parent)
        offsets = None if text.isascii() else _offsets(text)
        cursor, depth = tree.walk(), 1
        goes_on = cursor.goto_first_child()
        while goes_on:
            raw = cursor.node
            assert raw
            if not raw.is_named:
                parent.tokens += (raw.type,)
            else:
                kind, (start, end) = raw.type, raw.byte_range
                if offsets:
                    start, end = offsets[start], offsets[end]
                if kind == "comment":
                    self.comments.append((start, text[start:end].rstrip()))
                else:
                    node = Node(kind, start, end, cursor.field_name)
                    node.parent = parent
                    parent.children.append(node)
                    self.by_kind[kind].append(node)
                    if cursor.goto_first_child():
                        parent, depth = node, depth + 1
                        if depth > MAX_DEPTH:
                            problem = f"the code nests over {MAX_DEPTH} deep"
                            raise _past_limit(path, text.count("\n", 0, start) + 1, problem)
                        continue
                    node.text = text[start:end]
            while goes_on and not cursor.goto_next_sibling():
                goes_on = cursor.goto_parent() and parent.parent is not None
                parent, depth = parent.parent or parent, depth - 1

    def cut_types(self) -> list[int]:
        """Where a cast's type seems to end in the middle of its name."""
        casts = (*self.by_kind["as_expression"], *self.by_kind["satisfies_expression"])
        cut = (x for x in casts if x.field == "object" and x.parent)
        return [x.end for x in cut if x.parent and x.parent.children[-1].start == x.end + 1]

    def split(self, name: Node) -> None:
        """Moves the first word of a type's dotted name to the module before it."""
        whole, (first, _, name.text) = name.parent, name.text.partition(".")
        assert whole
        owner = whole.children[0]
        word = Node("property_identifier", name.start, name.start + len(first), "property")
        module = Node("nested_identifier", owner.start, word.end, "module")
        word.text, owner.field, name.start = first, "object", word.end + 1
        module.children, module.tokens, whole.children[0] = [owner, word], (".",), module
        owner.parent, word.parent, module.parent = module, module, whole
        for each in (word, module):
            insort_left(self.by_kind[each.kind], each, key=_start)


def _offsets(text: str) -> dict[int, int]:
    """From bytes to characters."""
    sizes = (len(char.encode(errors="replace")) for char in text)
    return {byte: offset for offset, byte in enumerate(accumulate(sizes, initial=0))}


def _past_limit(path: str, line: int | None, problem: str) -> FileError:
    return FileError(path, line, f"{problem}, which is past stackmend's limit")


@lru_cache(maxsize=128)  # A program is loaded again after each pass of fixes.
def _indexed(source: Source) -> _Index:
    if is_too_large(source):
        raise _past_limit(source.path, None, f"the file is larger than {MAX_MEGABYTES} MB")
    sys.setrecursionlimit(max(sys.getrecursionlimit(), MAX_DEPTH * _FRAMES_PER_LEVEL))
    return _with_whole_types(source.path, source.text, *_checked(source))


def _with_whole_types(path: str, text: str, tree: tree_sitter.Tree, data: bytes) -> _Index:
    """The grammar reads `x as a.b.C` as `(x as a.b).C`, so it is shown `x as a.b_C`."""
    index, shown = _Index(path, text, tree), text
    while dots := [x for x in index.cut_types() if shown[x] == "."]:
        for dot in dots:
            shown = f"{shown[:dot]}_{shown[dot + 1 :]}"
            at = len(text[:dot].encode(errors="replace"))
            data = data[:at] + b"_" + data[at + 1 :]
        index = _Index(path, text, _parser(False).parse(data))
    for name in index.by_kind["type_identifier"] if shown != text else ():
        while "." in name.text:
            index.split(name)
    return index


def parse_expression(code: str) -> Node | None:
    """None unless it is one expression. Its offsets are one more than those in the code."""
    text = f"({code}\n)"
    tree, data = parsed(_parser(False), text.encode(errors="replace"))
    if tree.root_node.has_error:
        return None
    if len((root := _with_whole_types("", text, tree, data).root).children) != 1:
        return None
    around = root.children[0].children[0]
    return around.children[0] if around.kind == "parenthesized_expression" else None


class Syntax(BaseFile):
    """Where nodes are."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._index = _indexed(source)
        self.module = self._index.root
        self.is_typed = source.path.endswith(("ts", "tsx"))

    def grafted(self, code: str, at: Node) -> Node | None:
        """An expression that is read as if it stood at a node."""
        grafts = self._index.grafts
        if (code, at) not in grafts:
            node = grafts[code, at] = parse_expression(code)
            for each in node.walk() if node else ():
                each.start = each.end = at.start
            if node:
                node.parent = at
        return grafts[code, at]

    def nodes(self, *kinds: str) -> list[Node]:
        """In the order of the text."""
        if len(kinds) == 1:
            return self._index.by_kind.get(kinds[0], [])
        return sorted((node for kind in kinds for node in self.nodes(kind)), key=_start)

    def within(self, outer: Node, *kinds: str) -> list[Node]:
        """The nodes of these kinds that lie in `outer`, itself included."""
        if outer.start == outer.end:
            return [each for each in outer.walk() if each.kind in kinds]
        found = []
        for nodes in map(self.nodes, kinds):
            low, high = (bisect_left(nodes, x, key=_start) for x in (outer.start, outer.end))
            found += [each for each in nodes[low:high] if each.end <= outer.end]
        return sorted(found, key=_start) if kinds[1:] else found

    def comments(self, start: int, end: int) -> list[tuple[int, str]]:
        """The offset and text of each comment that starts in this range."""
        found = self._index.comments
        return found[bisect_left(found, (start, "")) : bisect_left(found, (end, ""))]


def _start(node: Node) -> int:
    return node.start
