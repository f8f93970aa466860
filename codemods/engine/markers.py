"""What a file's comments ask of us: ignore comments, and headers that forbid editing."""

import re
from collections.abc import Iterator
from functools import lru_cache

from codemods.engine.config import words
from codemods.engine.source import Source

_IGNORE = r"(?:#|//|/\*+)\s*stackmend:\s*ignore\s*\[([^\]]*)\]"
_HANDS_OFF = (
    r"\b(?:do not|don'?t|never|(?:must|should|is) not (?:to )?be|not to be) "
    r"(?:manually |directly |hand[- ])?(?:edit|modif|change this file)"
    r"|@generated|only edit this file in"
    r"|\b(?:file|code|module) (?:is |was |has been )?"
    r"(?:auto-?|automatically |machine[- ])?generated"
    r"|^\W*(?:auto[- ]?|automatically |machine[- ])?generated"
    r"(?: automatically)?(?:\W*$| (?:by|from|with|using|on|at|file|code)\b|\s*[-:.,;])"
)
_BLOCK_COMMENTS = {"/*": "*/", '"""': '"""', "'''": "'''"}


def silenced(source: Source, line: int, rule_id: str) -> bool:
    """Whether an ignore comment is on the line, or in the comments right above it."""
    return rule_id.startswith(_ignores(source.text).get(line, ()))


def is_generated(source: Source) -> bool:
    return any(re.search(_HANDS_OFF, line, re.IGNORECASE) for line in _header(source.text))


@lru_cache(maxsize=8)
def _ignores(text: str) -> dict[int, tuple[str, ...]]:
    by_line = {}
    above: tuple[str, ...] = ()
    for number, line in enumerate(text.split("\n") if "stackmend:" in text else (), 1):
        here = above + words(re.findall(_IGNORE, line))
        if here:
            by_line[number] = here
        above = here if line.lstrip().startswith(("#", "//", "/*")) else ()
    return by_line


def _header(text: str) -> Iterator[str]:
    """The comments and docstring before the first code."""
    closing = None
    for line in map(str.strip, text[:8192].split("\n")):
        rest = line
        if closing is None:
            opening = next((mark for mark in _BLOCK_COMMENTS if line.startswith(mark)), None)
            if opening:
                closing, rest = _BLOCK_COMMENTS[opening], line[len(opening) :]
            elif line and not line.startswith(("#", "//")):
                return
        yield line
        if closing and closing in rest:
            closing = None
