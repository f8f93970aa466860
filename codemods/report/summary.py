"""The last lines of a run: what happened, and the next command."""

import shlex
import sys
from collections import Counter

from codemods.engine.findings import Finding, errors_first
from codemods.engine.fixing import applies
from codemods.engine.outcome import Outcome, counted
from codemods.report import log
from codemods.report.causes import by_cause

_OF_CHECK = ("--output-format", "--fail-on")


def of_check(outcome: Outcome) -> str:
    if not outcome.findings:
        return _sentences(outcome, _nothing_found(outcome))
    if any(applies(finding, outcome.settings.unsafe_fixes) for finding in outcome.findings):
        step = f"Next: `{_command('diff')}` previews the patch, and `{_command('fix')}` applies it."
    else:
        step = _step_for_rest(outcome)
    return _sentences(outcome, f"{_tally(outcome)}.", step)


def of_diff(outcome: Outcome) -> str:
    return _of_patch(outcome, "Would fix", f"Next: `{_command('fix')}` applies this patch.")


def of_fix(outcome: Outcome) -> str:
    step = "Next: read the changes, then run `stackmend verify` or your own plan or preview."
    return _of_patch(outcome, "Fixed", step)


def errors_left(outcome: Outcome) -> list[str]:
    """For the bot to say first: "Nothing to fix" must not pass for "nothing is wrong"."""
    heading = "stackmend could not fix {}:"
    return [*unfinished_upgrade(outcome), *_listed(heading, outcome.other_errors)]


def unfinished_upgrade(outcome: Outcome) -> list[str]:
    """For `fix` and `diff` to say first."""
    heading = "The patch raises a version, and leaves {} to mend before you deploy:"
    return _listed(heading, outcome.upgrade_errors)


def _listed(heading: str, errors: list[Finding]) -> list[str]:
    lines = [heading.format(counted(len(errors), "error"))] if errors else []
    for first, *others in by_cause(errors):
        more = f" (and {len(others)} more)" if others else ""
        lines.append(f"  {first.path}:{first.line}: {first.rule}: {first.message}{more}")
    return lines


def _of_patch(outcome: Outcome, verb: str, step: str) -> str:
    left = f"Left: {_tally(outcome)}." if outcome.findings else ""
    if outcome.changes:
        fixed, files = counted(len(outcome.fixed), "finding"), counted(len(outcome.changes), "file")
        return _sentences(outcome, f"{verb} {fixed} in {files}.", left, step)
    if outcome.findings:
        return _sentences(outcome, "Nothing to fix.", left, _step_for_rest(outcome))
    return _sentences(outcome, "Nothing was fixed." if outcome.errors else _nothing_found(outcome))


def _nothing_found(outcome: Outcome) -> str:
    if outcome.errors:
        return "No findings in what could be checked."
    if not outcome.files_seen and outcome.has_unread_projects:
        return "Nothing was checked: see the note above."
    if not outcome.files_seen and outcome.settings.whole_change:
        return "The change touches no Terraform or Pulumi code."
    if not outcome.files_seen:
        return "No Terraform or Pulumi code was found for these paths and rules."
    new = "new " if outcome.settings.new_only else ""
    return f"No {new}findings in {counted(outcome.files_seen, 'file')}."


def _tally(outcome: Outcome) -> str:
    kinds: Counter[str] = Counter(finding.fix.safety for finding in outcome.findings)
    labels = {"safe": "a safe fix", "unsafe": "an unsafe fix (--unsafe-fixes)", "none": "no fix"}
    parts = [f"{kinds[kind]} with {label}" for kind, label in labels.items() if kinds[kind]]
    return f"{counted(len(outcome.findings), 'finding')}, {', '.join(parts)}"


def _step_for_rest(outcome: Outcome) -> str:
    if any(finding.fix.safety == "unsafe" for finding in outcome.findings):
        return f"Next: `{_command('diff', '--unsafe-fixes')}` previews the unsafe fixes."
    gravest = errors_first(outcome.findings)[0]
    return f"Next: `stackmend explain {gravest.rule}` says what to do by hand."


def _sentences(outcome: Outcome, *parts: str) -> str:
    errors = f"{counted(len(outcome.errors), 'error')}: see above." if outcome.errors else ""
    return "\n".join(filter(None, [errors, *parts]))


def _command(name: str, *extra: str) -> str:
    """The user's own command line, with another command."""
    kept = []
    arguments = iter(sys.argv[2:])
    for argument in arguments:
        if argument in _OF_CHECK:
            next(arguments, None)
        elif not argument.startswith((*_OF_CHECK, "--dry-run", "--no-unsafe-fixes")):
            kept.append(argument)
    words = ["stackmend", name, *extra, *(kept if len(kept) <= 12 else ["..."])]
    return log.inline(shlex.join(words))
