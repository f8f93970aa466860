"""Findings for scripts. Keys may be added; none is removed or changed."""

import json

from codemods.engine.errors import FileError, StackmendError
from codemods.engine.outcome import Outcome


def render(outcome: Outcome) -> str:
    findings = [
        {
            "rule": finding.rule,
            "path": finding.path,
            "line": finding.line,
            "column": finding.column,
            "address": finding.address,
            "message": finding.message,
            "fix": finding.fix.safety,
            "reason": finding.fix.reason,
        }
        for finding in outcome.findings
    ]
    errors = [_error(error) for error in outcome.errors]
    return json.dumps({"version": 1, "findings": findings, "errors": errors}, indent=2) + "\n"


def _error(error: StackmendError) -> dict[str, object]:
    if isinstance(error, FileError):
        return {"path": error.path, "line": error.line, "message": error.message}
    return {"path": None, "line": None, "message": str(error)}
