"""Workflow commands, which GitHub Actions shows as annotations."""

from codemods.engine.findings import Finding
from codemods.engine.outcome import Outcome
from codemods.report import log
from codemods.report.annotations import full_message

_SHOWN_IN_A_STEP = 10
_IN_PROPERTY = str.maketrans({c: f"%{ord(c):02X}" for c in "%\r\n:,"})


def render(outcome: Outcome) -> str:
    findings = [_finding(finding) for finding in outcome.findings]
    errors = [_error(str(e), file=e.path, line=e.line, title="stackmend") for e in outcome.errors]
    # An error means that findings are missing, so it must be among those shown.
    room = max(_SHOWN_IN_A_STEP - len(errors), 0)
    lines = findings[:room] + errors + findings[room:]
    if len(lines) > _SHOWN_IN_A_STEP:
        lines.append(
            f"::notice title=stackmend::GitHub shows {_SHOWN_IN_A_STEP} of these {len(lines)}"
            " annotations. The step's log has them all.\n"
        )
    return "".join(lines)


def _finding(finding: Finding) -> str:
    # GitHub takes a column only for an annotation on one line.
    spans = finding.end_line > finding.line
    extent = {"endLine": finding.end_line} if spans else {"col": finding.column}
    # The log shows only the message, so the place and the rule are in it too.
    message = f"{full_message(finding)} ({finding.path}:{finding.line}, {finding.rule})"
    return _error(message, file=finding.path, line=finding.line, **extent, title=finding.rule)


def _error(message: str, **properties: object) -> str:
    pairs = (f"{k}={str(v).translate(_IN_PROPERTY)}" for k, v in properties.items() if v)
    # The runner would turn %0A back into a line of the log.
    return log.inline(f"::error {','.join(pairs)}::{message.replace('%', '%25')}") + "\n"
