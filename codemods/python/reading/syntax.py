"""Text to a libcst tree, with each node's parent and offsets."""

import sys
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import TypeVar, cast

import libcst as cst
from libcst._nodes.internal import CodegenState

from codemods.engine.source import Source
from codemods.errors import FileError
from codemods.pulumi.adapter.files import BaseFile
from codemods.python.reading.native import MAX_CHAIN, native_error, refuse_past_limits

_FRAMES_PER_LEVEL = 10
N = TypeVar("N", bound=cst.CSTNode)

# These own the comma that follows them; their span stops before it.
_ELEMENTS = (cst.Arg, cst.Element, cst.StarredElement, cst.DictElement, cst.StarredDictElement)
_WHITESPACE = {cst.SimpleWhitespace, cst.ParenthesizedWhitespace, cst.TrailingWhitespace}
_WHITESPACE |= {cst.EmptyLine, cst.Newline, cst.Comment}


def parse(source: Source) -> cst.Module:
    refuse_past_limits(source)
    sys.setrecursionlimit(max(sys.getrecursionlimit(), MAX_CHAIN * _FRAMES_PER_LEVEL))
    try:
        return cst.parse_module(source.text)
    except cst.ParserSyntaxError as error:
        raise _explained(source, error.raw_line, error.message) from None
    except (cst.CSTValidationError, cst.CSTLogicError, SyntaxError) as error:
        raise _explained(source, 1, str(error)) from None


def _explained(source: Source, line: int, message: str) -> FileError:
    """libcst has no line for a bad token and lists every token it expected; Python is clearer."""
    cause = message.splitlines()[0] if not message.startswith("parser error") else "invalid syntax"
    error = native_error(source.text)
    if isinstance(error, SyntaxError):
        # Far above libcst's line, Python may have tripped on syntax newer than itself.
        may_be_newer = error.msg.startswith(("invalid syntax", "f-string", "expected '('"))
        if error.lineno and not (may_be_newer and error.lineno < line - 2):
            line, cause = error.lineno, error.msg
    elif isinstance(error, ValueError):
        line, cause = source.text.count("\n", 0, source.text.find("\0")) + 1, str(error)
    return FileError(source.path, min(line, source.text.count("\n")), f"syntax error: {cause}")


class _Indexer(CodegenState):
    """Listens to libcst printing the tree, which is ten times faster than its visitors."""

    def __init__(self, text: str) -> None:
        super().__init__(default_indent="", default_newline="\n")
        self.text = text
        self.parents: dict[cst.CSTNode, cst.CSTNode] = {}
        self.starts: dict[cst.CSTNode, int] = {}
        self.ends: dict[cst.CSTNode, int] = {}
        self.by_type: dict[type, list[cst.CSTNode]] = defaultdict(list)
        self.comments: list[int] = []
        self.grafts: dict[tuple[str, cst.CSTNode], tuple[cst.CSTNode, list[str]]] = {}
        self._open: list[cst.CSTNode] = []
        self._unstarted: list[cst.CSTNode] = []
        self._cursor = self._code_end = 0

    def before_codegen(self, node: cst.CSTNode) -> None:
        if type(node) not in _WHITESPACE:
            if self._open:
                self.parents[node] = self._open[-1]
            self.by_type[type(node)].append(node)
            self._unstarted.append(node)
        self._open.append(node)

    def after_codegen(self, node: cst.CSTNode) -> None:
        self._open.pop()
        if type(node) not in _WHITESPACE:
            self.ends[node] = (
                self.ends[node.value] if isinstance(node, _ELEMENTS) else self._code_end
            )

    def add_token(self, value: str) -> None:
        # Tokens are searched for, not counted: libcst drops some whitespace when it prints.
        token = value.strip()
        if not token:
            return
        start = self.text.index(token, self._cursor)
        self._cursor = start + len(token)
        kind = type(self._open[-1])
        if kind is cst.Comment:
            self.comments.append(start)
        elif kind not in _WHITESPACE:
            for node in self._unstarted:
                self.starts[node] = start
            self._unstarted.clear()
            self._code_end = self._cursor

    def add_indent_tokens(self) -> None:
        pass


def _variables(index: _Indexer) -> Iterator[str]:
    for name in cast(list[cst.Name], index.by_type[cst.Name]):
        parent = index.parents.get(name)
        if name not in (getattr(parent, "attr", None), getattr(parent, "keyword", None)):
            is_own = name.value == "self" and isinstance(parent, cst.Attribute)
            yield f"self.{cast(cst.Attribute, parent).attr.value}" if is_own else name.value


@lru_cache(maxsize=128)  # A program is loaded again after each pass of fixes.
def _indexed(source: Source) -> tuple[cst.Module, _Indexer]:
    module, index = parse(source), _Indexer(source.text)
    module._codegen(index)
    return module, index


class Syntax(BaseFile):
    """Where nodes are. A span has the node's own parentheses, and no comment around it."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.module, self._index = _indexed(source)

    def grafted(self, code: str, at: cst.CSTNode) -> tuple[cst.CSTNode, list[str]]:
        """An expression that is read as if it stood at a node, and the variables that it reads."""
        index = self._index
        if (code, at) not in index.grafts:
            node, own = cst.parse_expression(code), _Indexer(code)
            node._codegen(own)
            index.parents |= own.parents | {node: at}
            for each in (x for nodes in own.by_type.values() for x in nodes):
                index.starts[each] = index.ends[each] = self.start(at)
            index.grafts[code, at] = node, list(_variables(own))
        return index.grafts[code, at]

    def nodes(self, kind: type[N]) -> list[N]:
        """All nodes of exactly this class, in the order of the text."""
        return cast(list[N], self._index.by_type.get(kind, []))

    def within(self, outer: cst.CSTNode, kind: type[N]) -> list[N]:
        """The nodes of this class that lie in `outer`, itself included."""
        nodes = self.nodes(kind)
        low = bisect_left(nodes, self.start(outer), key=self.start)
        high = bisect_left(nodes, self.end(outer), key=self.start)
        return [node for node in nodes[low:high] if self.contains(outer, node)]

    def parent(self, node: cst.CSTNode) -> cst.CSTNode | None:
        return self._index.parents.get(node)

    def ancestors(self, node: cst.CSTNode) -> Iterator[cst.CSTNode]:
        while (parent := self.parent(node)) is not None:
            yield parent
            node = parent

    def enclosing(self, node: cst.CSTNode, *kinds: type[N]) -> N | None:
        return next((each for each in self.ancestors(node) if isinstance(each, kinds)), None)

    def statement(self, node: cst.CSTNode) -> cst.CSTNode:
        """The line of statements, or the compound statement, that holds the node."""
        outward = (node, *self.ancestors(node))
        return next((each for each in outward if isinstance(each, cst.BaseStatement)), self.module)

    def contains(self, outer: cst.CSTNode, inner: cst.CSTNode) -> bool:
        return self.start(outer) <= self.start(inner) and self.end(inner) <= self.end(outer)

    def start(self, node: cst.CSTNode) -> int:
        return self._index.starts.get(node, len(self.text))

    def end(self, node: cst.CSTNode) -> int:
        """A node that is made up, such as a loop's index, is an empty span at the end."""
        return self._index.ends.get(node, len(self.text))

    def code(self, node: cst.CSTNode) -> str:
        return self.text[self.start(node) : self.end(node)]

    def comments(self, start: int, end: int) -> list[tuple[int, str]]:
        """The offset and text of each comment that starts in this range."""
        offsets = self._index.comments
        found = offsets[bisect_left(offsets, start) : bisect_left(offsets, end)]
        return [(offset, self.text[offset : self.line_end(offset)].rstrip()) for offset in found]
