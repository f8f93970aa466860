"""The last lines of a run: what happened, and the next command."""

import shlex
import sys
from collections import Counter

from codemods.engine.outcome import Outcome, counted


def of_check(outcome: Outcome) -> str:
    if not outcome.findings:
        return _sentences(outcome, _nothing_found(outcome))
    kinds = Counter(finding.fix.safety for finding in outcome.findings)
    if kinds["safe"] or (kinds["unsafe"] and outcome.settings.unsafe_fixes):
        step = f"Next: `{_command('diff')}` previews the patch, and `{_command('fix')}` applies it."
    else:
        step = _step_for_rest(outcome)
    return _sentences(outcome, f"{_tally(outcome)}.", step)


def of_diff(outcome: Outcome) -> str:
    if not outcome.changes:
        return _nothing_fixed(outcome)
    step = f"Next: `{_command('fix')}` applies this patch."
    return _sentences(outcome, f"Would fix {_extent(outcome)}.", _left(outcome), step)


def of_fix(outcome: Outcome) -> str:
    if not outcome.changes:
        return _nothing_fixed(outcome)
    step = "Next: read the changes, then run `stackmend verify` or your own plan or preview."
    return _sentences(outcome, f"Fixed {_extent(outcome)}.", _left(outcome), step)


def _nothing_found(outcome: Outcome) -> str:
    if outcome.errors:
        return "No findings in what could be checked."
    if not outcome.files_seen:
        return "No Terraform or Pulumi code was found for these paths and rules."
    new = "new " if outcome.settings.new_only else ""
    return f"No {new}findings in {counted(outcome.files_seen, 'file')}."


def _nothing_fixed(outcome: Outcome) -> str:
    if not outcome.findings:
        return _sentences(
            outcome, "Nothing was fixed." if outcome.errors else _nothing_found(outcome)
        )
    return _sentences(outcome, "Nothing to fix.", _left(outcome), _step_for_rest(outcome))


def _extent(outcome: Outcome) -> str:
    return f"{counted(len(outcome.fixed), 'finding')} in {counted(len(outcome.changes), 'file')}"


def _left(outcome: Outcome) -> str:
    return f"Left: {_tally(outcome)}." if outcome.findings else ""


def _tally(outcome: Outcome) -> str:
    kinds = Counter(finding.fix.safety for finding in outcome.findings)
    labels = {"safe": "a safe fix", "unsafe": "an unsafe fix (--unsafe-fixes)", "none": "no fix"}
    parts = [
        f"{kinds[kind]} with {labels[kind]}" for kind in ("safe", "unsafe", "none") if kinds[kind]
    ]
    return f"{counted(len(outcome.findings), 'finding')}, {', '.join(parts)}"


def _step_for_rest(outcome: Outcome) -> str:
    if any(finding.fix.safety == "unsafe" for finding in outcome.findings):
        return f"Next: `{_command('diff', '--unsafe-fixes')}` previews the unsafe fixes."
    return f"Next: `stackmend explain {outcome.findings[0].rule}` says what to do by hand."


def _sentences(outcome: Outcome, *parts: str) -> str:
    errors = f"{counted(len(outcome.errors), 'error')}: see above." if outcome.errors else ""
    return "\n".join(filter(None, [errors, *parts]))


def _command(name: str, *extra: str) -> str:
    """The user's own command line, with another command."""
    kept = []
    arguments = iter(sys.argv[2:])
    for argument in arguments:
        if argument == "--output-format":
            next(arguments, None)
        elif not argument.startswith(("--output-format=", "--dry-run", "--no-unsafe-fixes")):
            kept.append(argument)
    return shlex.join(["stackmend", name, *extra, *(kept if len(kept) <= 12 else ["..."])])
