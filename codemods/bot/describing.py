"""The description, with the evidence if `--verify` asks for it."""

from dataclasses import replace
from pathlib import Path

from codemods.engine.outcome import Outcome
from codemods.report import markdown, verification_markdown
from codemods.verify import run, text
from codemods.verify.options import Options

# GitHub's limit of 65,536 is the lowest. The rest is room for the marker and a closing note.
DESCRIPTION_BYTES = 65_000


class FailedVerification(Exception):
    """The patch must not be offered. The message is the checks that failed."""


def describe(outcome: Outcome, verify: Options | None, checkout: Path) -> str:
    if verify is None:
        return markdown.description(outcome, DESCRIPTION_BYTES)
    verification = run.verify(outcome.settings, outcome, replace(verify, original=checkout))
    if verification.failed:
        failures = "".join(text.render(check) for check in verification.checks if check.failures)
        raise FailedVerification(f"{failures}Verification failed, so the patch is not offered.")
    if verification.incomplete:
        outcome.notes.append("Not all could be verified; the description says what and why.")
    evidence = verification_markdown.sections(verification)
    return markdown.description(outcome, DESCRIPTION_BYTES, evidence)
