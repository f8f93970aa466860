"""Other people's text as it may reach a terminal or a CI log, where it must stay text.

A runner obeys a line that starts with `::`, even after spaces, and `##[` or `##vso[` anywhere.
"""

import json
import re

# Controls, line separators, marks that reorder a line, and the bytes of a name that is no UTF-8.
_UNSEEN = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_BRACKET_COMMAND = re.compile(r"(##(?:vso)?)\[")
_COLON_COMMAND = re.compile(r"^(\s*)::")


def inline(text: str) -> str:
    """For the middle of a line."""
    return printable(text.replace("\n", r"\n").replace("\t", r"\t"))


def line(text: str) -> str:
    """For a whole line, or its start."""
    return _COLON_COMMAND.sub(r"\1\\::", inline(text))


def printable(code: str) -> str:
    """For a line of code after a margin of ours. It keeps its tabs."""
    return _BRACKET_COMMAND.sub(r"\1\\[", _UNSEEN.sub("\ufffd", code))


def as_json(value: object) -> str:
    """All in ASCII, and the same value to a JSON reader."""
    return _BRACKET_COMMAND.sub(r"\1\\u005b", json.dumps(value, indent=2)) + "\n"


def fenced(patch: bytes) -> bytes:
    """A patch must keep its bytes, so the runner is told to obey none. `git apply` skips that."""
    text = patch.decode(errors="replace")
    if not _BRACKET_COMMAND.search(text) and not any(map(_COLON_COMMAND.match, text.splitlines())):
        return patch
    import hashlib  # slow to load, and seldom needed

    word = hashlib.sha256(patch).hexdigest().encode()  # which the patch can't hold
    return b"::stop-commands::%s\n%s::%s::\n" % (word, patch, word)
