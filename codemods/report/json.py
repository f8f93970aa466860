"""Findings for scripts. Keys may be added; none is removed or changed."""

from codemods.api import result_of
from codemods.engine.outcome import Outcome
from codemods.report.log import as_json


def render(outcome: Outcome) -> str:
    result = result_of(outcome)
    findings = [finding._asdict() for finding in result.findings]
    errors = [error._asdict() for error in result.errors]
    return as_json({"version": 1, "findings": findings, "errors": errors})
