"""A document as `terraform fmt` sees it: lines of tokens, where a heredoc is one token."""

from collections.abc import Callable, Iterator
from itertools import chain, groupby
from typing import NamedTuple
from unicodedata import combining

from hcl_rewrite.structure import Document

_WHOLE = frozenset({"heredoc_template", "string_lit"})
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
    pending = [document._syntax]
    while pending:
        node = pending.pop()
        if node.child_count and node.type not in _WHOLE:
            pending += reversed(node.children)
            continue
        kind, (start, end) = node.type, document.span(node)
        if kind == "comment" and not document.content.startswith("/*", start):
            kind = "line_comment"
        if end > start and kind != "config_file":
            yield Token(kind, start, end)


def _net(tokens: tuple[Token, ...]) -> int:
    return sum(_BRACKETS.get(token.kind, 0) for token in tokens)
