"""A verification as plain text, and as part of a pull request's description."""

from collections import Counter

from codemods.engine.outcome import Outcome, counted
from codemods.report import log
from codemods.report.escaping import code
from codemods.report.markdown import Section, sentence
from codemods.verify.result import Check, Entry, Verification

_DETAILS_IN_A_CHECK = 20


def render(check: Check) -> str:
    entries: list[Entry] = [
        *filter(None, [check.method, check.plan and f"expected plan: {check.plan}"]),
        *check.failures,
        *(f"not checked: {reason}" for reason in check.unchecked),
        *check.details,
        *(f"limit: {limit}" for limit in check.limits),
    ]
    lines = [f"{check.status.upper()}: {check.subject}"]
    for first, *rest in map(_lines, entries):
        lines += [f"  {first}", *(f"    {line}" for line in rest)]
    return "".join(f"{log.line(line)}\n" for line in lines) + "\n"


def _lines(entry: Entry) -> tuple[str, ...]:
    return (entry,) if isinstance(entry, str) else entry


def summary(verification: Verification, outcome: Outcome) -> str:
    base = log.inline(verification.compared_with)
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


def sections(verification: Verification) -> list[Section]:
    """For a verification in which nothing failed."""
    checks = verification.checks
    if not checks:
        return [Section("## Verification\n\n**Nothing could be checked** by `stackmend verify`.")]
    held = [check for check in checks if check.status == "held"]
    total = f"{len(held)} of {counted(len(checks), 'check')} held."
    heading = (
        "## Verification\n\n`stackmend verify` compared the code before and after, with the real"
        f" engine or SDK. {total}"
    )
    unchecked = [f"{code(c.subject)}: {sentence(why)}" for c in checks for why in c.unchecked]
    limits = dict.fromkeys(f"Note: {sentence(limit)}" for c in checks for limit in c.limits)
    found = [Section(heading, [_held(check) for check in held])]
    if plans := [f"{code(check.subject)}: {check.plan}" for check in checks if check.plan]:
        found.insert(
            0, Section("## Expected plans\n\nHold each real plan against its line.", plans)
        )
    if unchecked:
        found.append(Section("**Could not be checked, so not known to hold:**", unchecked))
    if limits:
        found.append(Section("**What these checks can't show:**", list(limits)))
    return found


def _held(check: Check) -> str:
    details = [code(" ".join(_lines(detail))) for detail in check.details]
    nested = Section("", details).text(_DETAILS_IN_A_CHECK).splitlines()
    return "\n  ".join([f"{code(check.subject)}: {sentence(check.method)}", *nested])
