"""Workflow commands, which GitHub Actions shows as annotations."""

from codemods.engine.outcome import Outcome
from codemods.report.annotations import full_message

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def render(outcome: Outcome) -> str:
    lines = []
    for finding in outcome.findings:
        # GitHub takes a column only for an annotation on one line.
        spans = finding.end_line > finding.line
        extent = {"endLine": finding.end_line} if spans else {"col": finding.column}
        place = {"file": finding.path, "line": finding.line, **extent}
        lines.append(_error(full_message(finding), **place, title=finding.rule))
    for error in outcome.errors:
        lines.append(_error(error.message, file=error.path, line=error.line, title="stackmend"))
    return "".join(lines)


def _error(message: str, **properties: object) -> str:
    pairs = (f"{k}={str(v).translate(_IN_PROPERTY)}" for k, v in properties.items() if v)
    return f"::error {','.join(pairs)}::{message.translate(_IN_MESSAGE)}\n"
