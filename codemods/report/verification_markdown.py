"""A verification in which nothing failed, as part of a pull request's description."""

from codemods.report.inert import code
from codemods.report.markdown import Section, sentence
from codemods.report.summary import counted
from codemods.verify.result import Check, Verification

_DETAILS_IN_A_CHECK = 20


def sections(verification: Verification) -> list[Section]:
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
    if unchecked:
        found.append(Section("**Could not be checked, so not known to hold:**", unchecked))
    if limits:
        found.append(Section("**What these checks can't show:**", list(limits)))
    return found


def _held(check: Check) -> str:
    details = [code(" ".join(detail.split())) for detail in check.details]
    nested = Section("", details).text(_DETAILS_IN_A_CHECK).splitlines()
    return "\n  ".join([f"{code(check.subject)}: {sentence(check.method)}", *nested])
