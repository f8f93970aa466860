"""What the formats for CI have in common."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator

from codemods.engine.findings import Finding

_VERDICTS = {
    "safe": "`stackmend fix` applies a safe fix.",
    "unsafe": "Unsafe fix (--unsafe-fixes):",
    "none": "No fix:",
}


def trap(finding: Finding) -> str:
    """Its message, as a sentence that another can follow."""
    return f"{finding.message.removesuffix('.')}."


def full_message(finding: Finding) -> str:
    verdict = f"{_VERDICTS[finding.fix.safety]} {finding.fix.reason or ''}".rstrip()
    change = f" [{finding.change}]" if finding.change else ""
    return f"{finding.address}{change}: {trap(finding)} {verdict}"


def fingerprints(identities: Iterable[tuple[str, ...]]) -> Iterator[str]:
    """One each, all different. They hold no line or wording, so they outlast edits and upgrades."""
    seen: Counter[tuple[str, ...]] = Counter()
    for identity in identities:
        yield hashlib.sha256(json.dumps([*identity, seen[identity]]).encode()).hexdigest()[:32]
        seen[identity] += 1


def fingerprinted(findings: list[Finding]) -> Iterator[tuple[Finding, str]]:
    identities = ((f.rule, f.path, f.address, *[f.change] * bool(f.change)) for f in findings)
    return zip(findings, fingerprints(identities), strict=True)
