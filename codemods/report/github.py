"""Workflow commands, which GitHub Actions shows as annotations."""

from codemods.engine.findings import Finding, errors_first
from codemods.engine.outcome import Outcome
from codemods.report import log
from codemods.report.annotations import full_message

_SHOWN_IN_A_STEP = 10  # of each severity
_IN_PROPERTY = str.maketrans({c: f"%{ord(c):02X}" for c in "%\r\n:,"})


def render(outcome: Outcome) -> str:
    findings = [_finding(finding) for finding in errors_first(outcome.findings)]
    errors = [
        _command("error", str(e), file=e.path, line=e.line, title="stackmend")
        for e in outcome.errors
    ]
    # An error means that findings are missing, so it must be among those shown.
    room = max(_SHOWN_IN_A_STEP - len(errors), 0)
    lines = findings[:room] + errors + findings[room:]
    warnings = sum(finding.severity == "warning" for finding in outcome.findings)
    shown = sum(min(count, _SHOWN_IN_A_STEP) for count in (warnings, len(lines) - warnings))
    if shown < len(lines):
        lines.append(
            f"::notice title=stackmend::GitHub shows {shown} of these {len(lines)}"
            " annotations. The step's log has them all.\n"
        )
    return "".join(lines)


def _finding(finding: Finding) -> str:
    # GitHub takes a column only for an annotation on one line.
    spans = finding.end_line > finding.line
    extent = {"endLine": finding.end_line} if spans else {"col": finding.column}
    # The log shows only the message, so the place and the rule are in it too.
    message = f"{full_message(finding)} ({finding.path}:{finding.line}, {finding.rule})"
    place = {"file": finding.path, "line": finding.line, **extent}
    return _command(finding.severity, message, **place, title=finding.rule)


def _command(severity: str, message: str, **properties: object) -> str:
    pairs = (f"{k}={str(v).translate(_IN_PROPERTY)}" for k, v in properties.items() if v)
    # The runner would turn %0A back into a line of the log.
    return log.inline(f"::{severity} {','.join(pairs)}::{message.replace('%', '%25')}") + "\n"
