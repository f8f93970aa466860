"""A verification as plain text."""

import textwrap
from collections import Counter

from codemods.engine.outcome import Outcome
from codemods.report.summary import counted
from codemods.report.text import printable
from codemods.verify.result import Check, Verification


def render(check: Check) -> str:
    body = "".join(f"{textwrap.indent(entry, '  ')}\n" for entry in check.entries)
    return printable(f"{check.status.upper()}: {check.subject}\n{body}\n")


def summary(verification: Verification, outcome: Outcome) -> str:
    base = verification.compared_with
    if not verification.checks:
        return f"No program or module differs from {base}, so there was nothing to check."
    totals = Counter(check.status for check in verification.checks)
    counts = ", ".join(f"{number} {status}" for status, number in sorted(totals.items()))
    if not outcome.changes:
        return f"Compared with {base}: {counts}."
    # Otherwise a pass would be taken for one of the code as it is.
    pending = counted(len(outcome.changes), "file")
    return (
        f"Compared with {base}: {counts}.\n"
        f"This includes fixes to {pending} that are not written yet: run `stackmend fix` first."
    )
