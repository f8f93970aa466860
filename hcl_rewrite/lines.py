"""A document as `terraform fmt` sees it: lines of tokens, where a heredoc's text is one token."""

from collections.abc import Callable, Iterator
from itertools import chain, groupby, takewhile
from typing import NamedTuple
from unicodedata import combining

from tree_sitter import Node as SyntaxNode

from hcl_rewrite.structure import Document

_WHOLE = frozenset({"heredoc_template", "string_lit"})
_CODE_IN_TEXT = ("template_interpolation", "template_for_start", "template_if_intro")
_HEREDOC_START = "heredoc_opening"
_OPENING = ("{", "[", "(", "template_interpolation_start", "template_directive_start")
_CLOSING = ("}", "]", ")", "template_interpolation_end", "template_directive_end")
_BRACKETS = dict.fromkeys(_OPENING, 1) | dict.fromkeys(_CLOSING, -1)


class Token(NamedTuple):
    kind: str
    start: int
    end: int


class Gap(NamedTuple):
    """The spaces before a token that is aligned with others."""

    start: int
    end: int


class Line(NamedTuple):
    start: int
    end: int  # the start of the next line
    tokens: tuple[Token, ...]

    @property
    def brackets(self) -> int:
        """How many more it opens than it closes."""
        return _net(self.tokens)

    @property
    def before_equals(self) -> Gap | None:
        """None too where the value runs on to further lines, as those are not aligned."""
        at = next((at for at, token in enumerate(self.tokens) if token.kind == "="), 0)
        if at and _net(self.tokens[at:]) == 0:
            return Gap(self.tokens[at - 1].end, self.tokens[at].start)
        return None

    @property
    def before_comment(self) -> Gap | None:
        if len(self.tokens) > 1 and self.tokens[-1].kind == "line_comment":
            return Gap(self.tokens[-2].end, self.tokens[-1].start)
        return None


def lines_in(document: Document) -> Iterator[Line]:
    content = document.content
    start = position = document.line_start(1) if content.startswith("\ufeff") else 0
    tokens: list[Token] = []
    for token in chain(_tokens(document), [Token("", len(content), len(content))]):
        while (newline := content.find("\n", position, token.start)) >= 0:
            yield Line(start, newline + 1, tuple(tokens))
            start = position = newline + 1
            tokens = []
        tokens.append(token)
        position = token.end
    if tokens[:-1]:
        yield Line(start, len(content), tuple(tokens[:-1]))


def depths(lines: list[Line]) -> Iterator[tuple[Line, int]]:
    """Each line with tokens, and how many levels deep fmt indents it."""
    opened: list[int] = []  # brackets by the line that opened them
    for line in (line for line in lines if line.tokens):
        brackets = line.brackets
        closing = -brackets
        while closing > 0 and opened:
            closing, opened[-1] = closing - opened[-1], opened[-1] - closing
            if opened[-1] <= 0:
                del opened[-1]
        yield line, len(opened)
        if brackets > 0:
            opened.append(brackets)


def chains(
    lines: list[Line], gap_of: Callable[[Line], Gap | None]
) -> Iterator[list[tuple[Line, Gap]]]:
    """Runs of neighbouring lines that all have such a gap."""
    for _, run in groupby(((line, gap_of(line)) for line in lines), lambda pair: not pair[1]):
        if found := [(line, gap) for line, gap in run if gap]:
            yield found


def width(text: str) -> int:
    return len(text) if text.isascii() else sum(not combining(character) for character in text)


def _tokens(document: Document) -> Iterator[Token]:
    pending: list[SyntaxNode | Token] = [document._syntax]
    while pending:
        node = pending.pop()
        if isinstance(node, Token):
            yield node
            continue
        if node.type == "heredoc_template" and (parts := _broken_heredoc(document, node)):
            pending += reversed(parts)
            continue
        if node.child_count and node.type not in _WHOLE:
            pending += reversed(node.children)
            continue
        kind, (start, end) = node.type, document.span(node)
        if kind == "comment" and not document.content.startswith("/*", start):
            kind = "line_comment"
        if end > start and kind != "config_file":
            yield Token(kind, start, end)


def _broken_heredoc(document: Document, heredoc: SyntaxNode) -> list[SyntaxNode | Token]:
    """Around each `${ }` with a line break, which fmt lays out like code. Empty if it has none."""
    parts: list[SyntaxNode | Token] = []
    start, end = document.span(heredoc)
    pending = [heredoc]
    while pending:
        node = pending.pop()
        if node.type not in _CODE_IN_TEXT:
            pending += reversed(node.children)
        elif node.start_point.row != node.end_point.row:
            first, last = document.span(node)
            parts += [Token("heredoc_text" if parts else _HEREDOC_START, start, first), node]
            start = last
    return [*parts, Token("heredoc_text", start, end)] if parts else []


def _net(tokens: tuple[Token, ...]) -> int:
    """fmt counts no bracket past the start of a heredoc, though it counts those that close them."""
    counted = takewhile(lambda token: token.kind != _HEREDOC_START, tokens)
    return sum(_BRACKETS.get(token.kind, 0) for token in counted)
