"""Findings for scripts. Keys may be added; none is removed or changed."""

import json

from codemods.api import result_of
from codemods.engine.outcome import Outcome


def render(outcome: Outcome) -> str:
    result = result_of(outcome)
    findings = [finding._asdict() for finding in result.findings]
    errors = [error._asdict() for error in result.errors]
    return json.dumps({"version": 1, "findings": findings, "errors": errors}, indent=2) + "\n"
