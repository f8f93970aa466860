"""What a rule yields."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from hcl_rewrite.edits import Edit, splice

__all__ = ["Declined", "Edit", "Finding", "Fix", "Note", "Safety", "Severity", "Step", "splice"]

PIN_ENDING = "-constraint"  # of the `change` of a finding that raises a constraint

Safety = Literal["safe", "unsafe", "none"]
# With an error, deploying destroys, revokes or fails. A warning is drift, a false diff or the like.
Severity = Literal["error", "warning"]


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
    severity: Severity = "warning"  # the engine raises it to its rule's
    concerns: tuple[str, ...] = ()  # other files, such as its cause's: checking one reports it too
    cause: str = ""  # what it has in common with the findings that can be told as one with it
    where: str = ""  # its deployments, which tell it from those others
    is_gone: bool = False  # its code was deleted, so the line is only where that used to be
    change: str = ""  # the catalogue's row behind it


def errors_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: finding.severity != "error")


class Step(str):
    """The text of a note on something that the user has to do. A pull request lists these."""


class Note(NamedTuple):
    """Something to tell the user once, however many modules say it."""

    text: str
