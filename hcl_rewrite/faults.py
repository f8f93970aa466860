"""Where broken HCL goes wrong, in words.

tree-sitter's error nodes show what it skipped to recover, which may start far above the fault.
Its log is the only record of the token that it could not take.
"""

import re

from tree_sitter import Language, Parser
from tree_sitter import Node as Syntax

_MAX_REPLAYED_BYTES = 200_000
_MAX_TEMPLATE_NESTING = 63  # all that the state of the grammar's scanner holds
_OPENERS = (b"{", b"[", b"(", b"${", b"%{")
_CLOSERS = (b"}", b"]", b")")


def first_fault(language: Language, root: Syntax, data: bytes) -> tuple[int, str]:
    """The byte offset of the first syntax error, and its cause."""
    start = _first_broken_item(root)
    rest = data[start : start + _MAX_REPLAYED_BYTES]
    taken, opened = _replay(language, rest)
    offset = len(rest) - len(rest[taken:].lstrip())
    if sum(token == b"${" for _, token in opened) > _MAX_TEMPLATE_NESTING:
        return start + offset, f"templates nest deeper than the limit of {_MAX_TEMPLATE_NESTING}"
    if opened and opened[-1][1] == b'"':
        return start + opened[-1][0], "the string is never closed"
    if offset == len(rest) and opened:
        at, token = opened[-1]
        return start + at, f"`{token.decode(errors='replace')}` is never closed"
    before = rest[:offset].rstrip()
    if before.endswith(b"=") and (offset == len(rest) or b"\n" in rest[len(before) : offset]):
        return start + len(before), "expected a value after `=`"
    if offset == len(rest):
        return start + len(before), "unexpected end of the file"
    excerpt = rest[offset:].split(b"\n", 1)[0].decode(errors="replace").strip()
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in excerpt[:40])
    return start + offset, f"unexpected `{shown}`"


def _first_broken_item(root: Syntax) -> int:
    """The start of the last top-level item before any error."""
    end = 0
    for part in root.children if not root.is_error else ():
        for item in part.children if part.type == "body" else [part]:
            if item.has_error:
                return end
            end = item.start_byte  # the fault may be in how this one ends
    return end


def _replay(language: Language, data: bytes) -> tuple[int, list[tuple[int, bytes]]]:
    """How many bytes parse, and the brackets and quotes that are open there."""
    starts = [0, *(match.end() for match in re.finditer(b"\n", data))]
    log: list[str] = []
    parser = Parser(language, logger=lambda _, line: None if "char" in line else log.append(line))
    parser.parse(data)
    offset, symbol = 0, ""
    opened: list[tuple[int, bytes]] = []
    for line in log:
        if line.startswith(("resume", "recover")):
            break
        if lexed := re.match(r"lexed_lookahead sym:(.+), size", line):
            symbol = lexed[1]
        elif place := re.match(r"process .*row:(\d+), col:(\d+)", line):
            past = starts[int(place[1])] + int(place[2])
            if past > offset:
                _track(opened, symbol, past, data[offset:past].strip())
                if symbol == "_template_literal_chunk" and _runs_on(opened, data, past):
                    break
                offset = past
    return offset, opened


def _track(opened: list[tuple[int, bytes]], symbol: str, past: int, token: bytes) -> None:
    if symbol in ("_template_literal_chunk", "comment"):
        return
    if symbol == "quoted_template_start" or token in _OPENERS:
        opened.append((past - 1, token))
    elif symbol == "heredoc_identifier" and not (opened and opened[-1][1] == b"<<" + token):
        opened.append((past - 1, b"<<" + token))
    elif opened and (symbol in ("quoted_template_end", "heredoc_identifier") or token in _CLOSERS):
        opened.pop()


def _runs_on(opened: list[tuple[int, bytes]], data: bytes, past: int) -> bool:
    """The grammar lets a quoted string cross lines, which hides a missing quote."""
    return bool(opened) and opened[-1][1] == b'"' and b"\n" in data[opened[-1][0] : past]
