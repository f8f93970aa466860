"""A GitLab Code Quality report."""

from codemods.engine.outcome import Outcome
from codemods.errors import FileError
from codemods.report.annotations import fingerprinted, fingerprints, full_message
from codemods.report.log import as_json

_UNREADABLE = "stackmend-error"
_SEVERITIES = {"error": "critical", "warning": "major"}


def render(outcome: Outcome) -> str:
    issues = [
        _issue(f.rule, full_message(f), fingerprint, _SEVERITIES[f.severity], f.path, f.line)
        for f, fingerprint in fingerprinted(outcome.findings)
    ]
    # Left out, a file that can't be read would look as if its findings had been fixed.
    errors = [error for error in outcome.errors if isinstance(error, FileError)]
    marks = fingerprints((_UNREADABLE, error.path) for error in errors)
    issues += [
        _issue(_UNREADABLE, error.message, fingerprint, "blocker", error.path, error.line or 1)
        for error, fingerprint in zip(errors, marks, strict=True)
    ]
    return as_json(issues)


def _issue(
    name: str, description: str, fingerprint: str, severity: str, path: str, line: int
) -> dict[str, object]:
    return {
        "check_name": name,
        "description": description,
        "fingerprint": fingerprint,
        "severity": severity,
        "location": {"path": path, "lines": {"begin": line}},
    }
