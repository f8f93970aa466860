"""The deletions that the user means: `--allow-delete`, and its comment."""

import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase

from codemods.engine.source import Source

_IN_BRACKETS = r"\[[^\]\n]*\]"  # an instance's key
_COMMENT = rf"(?:#|//|/\*+)\s*stackmend:\s*allow-delete\s*\[((?:[^\[\]\n]|{_IN_BRACKETS})*)\]"
_PATTERN = rf"(?:[^,\[]|{_IN_BRACKETS})+"


def in_comments(sources: Iterable[Source]) -> Iterator[str]:
    for source in sources:
        for listed in re.findall(_COMMENT, source.text) if "allow-delete" in source.text else ():
            yield from map(str.strip, re.findall(_PATTERN, listed))


def allows(patterns: Iterable[str], names: Iterable[str]) -> bool:
    """Brackets in a pattern are plain text, as addresses are full of them."""
    globs = [pattern.replace("[", "[[]") for pattern in patterns]
    return bool(globs) and any(fnmatchcase(name, glob) for name in names for glob in globs)
