"""Refuses a file that would exhaust the stack or the memory of libcst's native parser."""

import io
import tokenize
from collections.abc import Iterator
from contextlib import suppress

from codemods.engine.source import Source
from codemods.errors import FileError

MAX_MEGABYTES = 1
MAX_BRACKETS = 100
MAX_INDENTS = 100
# Each operator, attribute, call, adjacent string or `elif` nests the tree one level deeper.
MAX_CHAIN = 1000

_OPENERS, _CLOSERS = frozenset("([{"), frozenset(")]}")
_LINKS = frozenset(
    {*"+-*/%@&|^~.", "**", "//", "<<", ">>", "not", "and", "or", "if", "for", "await", "yield"}
)
_STRING = "'"


def is_too_large(source: Source) -> bool:
    return len(source.text) > MAX_MEGABYTES * 2**20


def refuse_past_limits(source: Source) -> None:
    """Raise a FileError at the first place where the code is past a limit."""
    if is_too_large(source):
        raise _refusal(source, None, f"the file is larger than {MAX_MEGABYTES} MB")
    depth = _Depth()
    for line, kind, text in _tokens(source.text):
        depth.take(kind, text)
        if problem := depth.problem:
            raise _refusal(source, line, problem)


class _Depth:
    """An upper bound on the depth of the tree at each token."""

    def __init__(self) -> None:
        self._chains = [0]  # The length of the current chain inside each open bracket.
        self._lambdas = 0  # Counted apart, as the commas of their parameters don't end a chain.
        self._branches = [0]  # The current run of `elif`s in each open block.
        self._starts_statement = True

    def take(self, kind: int, text: str) -> None:
        if kind == tokenize.INDENT:
            self._branches.append(0)
        elif kind == tokenize.DEDENT:
            self._branches.pop()
        elif kind == tokenize.NEWLINE:
            self._chains[-1] = self._lambdas = 0
            self._starts_statement = True
        elif kind not in (tokenize.NL, tokenize.COMMENT):
            if self._starts_statement and text != "else":
                self._branches[-1] = self._branches[-1] + 1 if text == "elif" else 0
            self._starts_statement = False
            self._take_code(_STRING if kind == tokenize.STRING else text)

    def _take_code(self, text: str) -> None:
        if text in _OPENERS:
            self._chains[-1] += 1
            self._chains.append(0)
        elif text in _CLOSERS and len(self._chains) > 1:
            self._chains.pop()
        elif text in (",", ";"):
            self._chains[-1] = 0
        elif text == "lambda":
            self._lambdas += 1
        elif text == _STRING or text in _LINKS:
            self._chains[-1] += 1

    @property
    def problem(self) -> str | None:
        if len(self._chains) > MAX_BRACKETS + 1:
            return f"brackets nest more than {MAX_BRACKETS} deep"
        if len(self._branches) > MAX_INDENTS + 1:
            return f"blocks nest more than {MAX_INDENTS} deep"
        if sum(self._chains) + self._lambdas + sum(self._branches) > MAX_CHAIN:
            return f"more than {MAX_CHAIN} operations or branches are chained"
        return None


def _tokens(text: str) -> Iterator[tuple[int, int, str]]:
    """Line, kind and text, up to the first bad token, which the parser then reports."""
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            line, name = token.start[0], tokenize.tok_name[token.type]
            if name.endswith("STRING_START"):
                yield line, tokenize.STRING, ""
            elif not name.endswith("STRING_MIDDLE"):
                yield line, token.type, token.string
            if token.type == tokenize.STRING:
                yield from ((line, tokenize.OP, word) for word in _field_words(token.string))


def _field_words(string: str) -> Iterator[str]:
    """Python 3.11 gives an f-string as one token, though its fields are code."""
    prefix = string[: string.index(string[-1])].lower()
    for piece in string.split("}") if "f" in prefix else ():
        field = piece[piece.find("{") :] if "{" in piece else ""
        words = "".join(char if char.isalnum() else f" {char} " for char in field).split()
        yield from (char * 2 if char in ("<", ">") else char for char in words)
        yield from ")" * (sum(map(field.count, _OPENERS)) - sum(map(field.count, _CLOSERS)))


def _refusal(source: Source, line: int | None, problem: str) -> FileError:
    return FileError(source.path, line, f"{problem}, which is past stackmend's limit")
