"""Other people's text as Markdown that stays text: no mention, link, command or markup.

A backslash is not enough, since forges look for `@name`, `#1` and addresses after rendering. They
all leave a code span alone.
"""

import re

_WORD = r"(?:[^\W\d_]+(?:['-][^\W\d_]+)*\d{0,3}|\d{1,4}(?:\.(?:\d{1,4}|x)){0,3})"
_PIECE = re.compile(
    rf"""(?P<open>[(']?)
    (?: `(?P<quoted>[^`]+)` | (?P<plain>{_WORD}) | (?P<other>"[^"]*"|[^\s(]+\([^\s()]*\)|\S+?) )
    (?P<close>(?:'s)?[.,;:)'?]*) (?=\s|$)""",
    re.VERBOSE,
)
_COMMIT_ID = re.compile(r"[0-9a-f]{7,}", re.IGNORECASE)


def code(text: str) -> str:
    """On one line, with what can't be seen spelled out."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text) or " "
    fence = "`" * (1 + max(map(len, re.findall("`+", shown)), default=0))
    padding = " " if shown.strip() and shown != shown.strip("` ") else ""
    return f"{fence}{padding}{shown}{padding}{fence}"


def prose(text: str) -> str:
    """A sentence that has names in it. Whatever is not an ordinary word becomes code.

    It must not start a line, where even "1." is markup.
    """
    return " ".join(map(_piece, _PIECE.finditer(text)))


def _piece(match: re.Match[str]) -> str:
    word = match["plain"]
    if not word or _COMMIT_ID.fullmatch(word):
        word = code(word or match["quoted"] or match["other"])
    return f"{match['open']}{word}{match['close']}"
