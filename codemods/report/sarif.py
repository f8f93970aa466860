"""SARIF 2.1.0, for code scanning and editors."""

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import quote

from codemods.engine.findings import Finding
from codemods.engine.fixing import applies
from codemods.engine.line_diff import LineDiff
from codemods.engine.outcome import Outcome
from codemods.engine.patch import FileChange
from codemods.engine.registry import Rule, load_rule
from codemods.engine.source import split_lines
from codemods.errors import StackmendError
from codemods.gathering import grouped
from codemods.report.annotations import fingerprinted, full_message
from codemods.report.dialects import cure_for, page_for
from codemods.report.line_hash import line_hashes
from codemods.report.log import as_json
from codemods.version import __version__

Json = dict[str, Any]

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
# Brackets would start a link, and braces a placeholder.
_IN_MESSAGE = str.maketrans({"[": r"\[", "]": r"\]", "\\": "\\\\", "{": "{{", "}": "}}"})


def render(outcome: Outcome) -> str:
    by_rule = grouped((finding.rule, finding) for finding in outcome.findings)
    rule_ids = sorted(by_rule)
    rules = [_rule(load_rule(rule_id), by_rule[rule_id]) for rule_id in rule_ids]
    paths = {finding.path for finding in outcome.findings}
    hashes = {path: line_hashes(outcome.project.source(path).data) for path in paths}
    invocation = {
        "executionSuccessful": not outcome.errors,
        "toolExecutionNotifications": [_notification(error) for error in outcome.errors],
    }
    run = {
        "tool": {"driver": {"name": "stackmend", "version": __version__, "rules": rules}},
        "invocations": [invocation],
        "columnKind": "unicodeCodePoints",
        "results": [
            _result(outcome, finding, fingerprint, hashes[finding.path])
            | {"ruleIndex": rule_ids.index(finding.rule)}
            for finding, fingerprint in fingerprinted(outcome.findings)
        ],
    }
    return as_json({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(rule: Rule, findings: list[Finding]) -> Json:
    page = page_for(rule, findings)
    return {
        "id": rule.id,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": f"{rule.summary}. The cure: {cure_for(rule, findings)}."},
        "defaultConfiguration": {"level": rule.severity},
        "help": {"text": page, "markdown": page},
    }


def _result(outcome: Outcome, finding: Finding, fingerprint: str, hashes: list[str]) -> Json:
    region = {
        "startLine": finding.line,
        "startColumn": finding.column,
        "endLine": max(finding.line, finding.end_line),
    }
    result: Json = {
        "ruleId": finding.rule,
        "level": finding.severity,
        "message": _message(full_message(finding)),
        "locations": [_location(finding.path, region)],
        "partialFingerprints": {
            "stackmend/v1": fingerprint,
            "primaryLocationLineHash": hashes[finding.line - 1],
        },
        "properties": {"address": finding.address, "fix": finding.fix.safety},
    }
    if finding.change:
        result["properties"]["change"] = finding.change
    # An editor applies a fix with one click, so an unsafe one has to be asked for.
    if applies(finding, outcome.settings.unsafe_fixes):
        # A reader takes every file for UTF-8, and would spoil one that isn't.
        with suppress(UnicodeDecodeError):
            result["fixes"] = [_fix(outcome, finding)]
    return result


def _fix(outcome: Outcome, finding: Finding) -> Json:
    changes = [
        {"artifactLocation": _artifact(change.path), "replacements": replacements}
        for change in outcome.preview(finding)
        if (replacements := list(_replacements(change)))
    ]
    cure = cure_for(load_rule(finding.rule), [finding])
    return {"description": _message(cure), "artifactChanges": changes}


def _replacements(change: FileChange) -> Iterator[Json]:
    """Whole lines, placed in the file as it is now."""
    # SARIF counts no BOM as a column.
    old, new = (split_lines(x.decode("utf-8-sig")) for x in (change.before or b"", change.after))
    for kind, start, end, new_start, new_end in LineDiff(old, new).get_opcodes():
        if kind != "equal":
            yield {
                "deletedRegion": _position(old, start, "start") | _position(old, end, "end"),
                "insertedContent": {"text": "".join(new[new_start:new_end])},
            }


def _position(lines: list[str], index: int, edge: str) -> Json:
    """Where `lines[index]` starts. Without a final newline, no line follows the last."""
    if index and not lines[index - 1].endswith("\n"):
        return {f"{edge}Line": index, f"{edge}Column": len(lines[index - 1]) + 1}
    return {f"{edge}Line": index + 1, f"{edge}Column": 1}


def _notification(error: StackmendError) -> Json:
    notification: Json = {"level": "error", "message": _message(error.message)}
    if error.path is not None:
        notification["locations"] = [_location(error.path, {"startLine": error.line or 1})]
    return notification


def _location(path: str, region: Json) -> Json:
    return {"physicalLocation": {"artifactLocation": _artifact(path), "region": region}}


def _artifact(path: str) -> Json:
    return {"uri": quote(os.fsencode(path)), "uriBaseId": "%SRCROOT%"}


def _message(text: str) -> Json:
    return {"text": text.translate(_IN_MESSAGE)}
