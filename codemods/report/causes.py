"""Findings that go the same way for one cause, which a person should have to read once."""

from codemods.engine.findings import Finding
from codemods.gathering import grouped

_MANY = 5


def by_cause(findings: list[Finding]) -> list[list[Finding]]:
    """In their order. A finding that shares its cause with few others stands alone."""
    groups = grouped((_likeness(finding), finding) for finding in findings if finding.cause)
    told = []
    for finding in findings:
        group = groups.get(_likeness(finding), [])
        if len(group) < _MANY:
            told.append([finding])
        elif finding is group[0]:
            told.append(group)
    return told


def _likeness(finding: Finding) -> tuple[str, ...]:
    return finding.rule, finding.cause, finding.severity, finding.fix.safety
