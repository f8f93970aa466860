"""Findings, errors and rules for a person to read."""

import os
import textwrap
from collections.abc import Iterator
from pathlib import Path

from codemods.engine.findings import Finding, errors_first
from codemods.engine.outcome import Outcome
from codemods.engine.registry import Rule
from codemods.errors import FileError, StackmendError
from codemods.report import log
from codemods.report.causes import by_cause

WIDTH = 100
MAX_CODE_LINES = 6
MAX_CODE_WIDTH = 160
BOLD, RED, GREEN, YELLOW, CYAN = 1, 31, 32, 33, 36
_VERDICTS = {"safe": ("Safe fix available.", GREEN), "unsafe": ("Unsafe fix:", YELLOW)}
_Line = tuple[str, int | None]  # with its style


def render(outcome: Outcome, colour: bool = False) -> str:
    lines = []
    path, code = None, []
    for finding, *others in by_cause(errors_first(outcome.findings)):
        if finding.path != path:
            path, code = finding.path, outcome.project.source(finding.path).text.split("\n")
        for line, style in _lines(outcome.root, finding, code, others):
            lines.append(_styled(line, style if colour else None) + "\n")
    return "".join(lines)


def rule_table(rules: list[Rule]) -> str:
    width = max(len(rule.id) for rule in rules)
    return "".join(
        f"{rule.id:{width}}  {rule.summary}{' (opt-in)' * rule.opt_in}\n"
        f"{'':{width}}  cure: {rule.cure}\n"
        for rule in rules
    )


def describe_error(root: Path, error: StackmendError) -> str:
    if error.path is not None:
        error = FileError(os.path.relpath(root / error.path), error.line, error.message)
    return str(error)


def patch_on_screen(patch: bytes, colour: bool) -> str:
    styles = {"diff ": BOLD, "--- ": BOLD, "+++ ": BOLD, "@@": CYAN, "+": GREEN, "-": RED}
    styles = styles if colour else {}
    lines = map(log.printable, patch.decode(errors="replace").replace("\r\n", "\n").split("\n"))
    return "\n".join(
        _styled(line, next((styles[start] for start in styles if line.startswith(start)), None))
        for line in lines
    )


def _lines(root: Path, finding: Finding, code: list[str], others: list[Finding]) -> Iterator[_Line]:
    place = f"{os.path.relpath(root / finding.path)}:{finding.line}:{finding.column}"
    change = f" [{finding.change}]" if finding.change else ""
    yield log.line(f"{place}: {finding.rule} {finding.address}{change}"), BOLD
    yield from () if finding.is_gone else _excerpt(finding, code)
    yield _wrapped(f"{finding.severity}: {finding.message}"), None
    verdict, style = _VERDICTS.get(finding.fix.safety, ("No fix:", RED))
    yield _wrapped(f"{verdict} {finding.fix.reason or ''}"), style
    if others:
        names = (_among(root, other, finding) for other in others)
        yield _wrapped(f"The same goes for {len(others)} more: {', '.join(names)}"), BOLD
    yield "", None


def _among(root: Path, finding: Finding, first: Finding) -> str:
    """What tells it from the first of its group."""
    path = os.path.relpath(root / finding.path)
    where = finding.where or ("" if finding.path == first.path else path)
    is_plain = not where or path.startswith(finding.address) or finding.where == first.where != ""
    return finding.address if is_plain else f"{finding.address} in {where}"


def _excerpt(finding: Finding, code: list[str]) -> Iterator[_Line]:
    last = min(max(finding.line, finding.end_line), len(code))
    brief = last - finding.line >= MAX_CODE_LINES
    for number in (finding.line, last) if brief else range(finding.line, last + 1):
        if brief and number == last:
            yield f"  {'':{len(str(last))}} | ...", CYAN
        line = code[number - 1]
        cut = line if len(line) <= MAX_CODE_WIDTH else f"{line[:MAX_CODE_WIDTH]}..."
        yield f"  {number:>{len(str(last))}} | {log.printable(cut)}".rstrip(), CYAN


def _wrapped(text: str) -> str:
    """A command or code in backticks stays on one line, so that it can be copied."""
    parts = log.inline(text).split("`")
    parts[1::2] = [part.replace(" ", "\0") for part in parts[1::2]]
    lines = textwrap.wrap("`".join(parts), WIDTH, break_long_words=False, break_on_hyphens=False)
    return "\n".join(log.line(f"  {line}".replace("\0", " ")) for line in lines)


def _styled(line: str, style: int | None) -> str:
    return f"\x1b[{style}m{line}\x1b[0m" if style else line
