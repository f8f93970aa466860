"""What a rule yields."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from hcl_rewrite.edits import Edit, splice

__all__ = ["Declined", "Edit", "Finding", "Fix", "Note", "Safety", "splice"]

Safety = Literal["safe", "unsafe", "none"]


class Fix(NamedTuple):
    safety: Safety
    edits: tuple[Edit, ...] = ()
    reason: str | None = None
    claims: frozenset[str] = frozenset()  # fixes that share a claim are applied in separate passes

    @staticmethod
    def of(edits: Iterable[Edit], *caveats: str | None) -> "Fix":
        """A fix that is safe unless there is a caveat."""
        reason = " ".join(dict.fromkeys(filter(None, caveats)))
        return Fix("unsafe" if reason else "safe", tuple(edits), reason or None)

    @staticmethod
    def declined(reason: str) -> "Fix":
        """No fix. The reason says why, and what to do."""
        return Fix("none", (), reason)


class Declined(Exception):
    """A fix can't be shown to be right. The text says why, and what to do."""


class Finding(NamedTuple):
    """One trap. `path` is from the project root; lines and columns count from 1."""

    path: str
    line: int
    column: int
    address: str
    message: str
    fix: Fix
    anchors: tuple[int, ...] = ()  # further lines where an ignore comment counts
    end_line: int = 0  # the last line of the offending code, if there are several
    rule: str = ""  # filled in by the engine


class Note(NamedTuple):
    """Something to tell the user once, however many modules say it."""

    text: str
