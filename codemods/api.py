"""stackmend from Python. These names are kept for good; the rest of the package may change."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self, TypedDict, Unpack

from codemods.engine import run
from codemods.engine.findings import Severity
from codemods.engine.patch import unified
from codemods.engine.settings import load_settings


class Options(TypedDict, total=False):
    """The command line's options. One that is left out comes from the config file."""

    select: Sequence[str]
    ignore: Sequence[str]
    unsafe_fixes: bool
    exclude: Sequence[str]
    assume_version: Mapping[str, str]
    base: str
    new_only: bool
    import_blocks: bool
    allow_delete: Sequence[str]
    fail_on: Severity
    upgrade: Mapping[str, str]
    catalogue: Sequence[str | Path]


class _Finding(NamedTuple):
    rule: str
    path: str
    line: int
    column: int
    address: str
    message: str
    fix: Literal["safe", "unsafe", "none"]
    reason: str | None


class Finding(_Finding):
    """A trap, as in the JSON output. `path` is from the project root.

    `severity` and `change` are no items of the tuple, which programs unpack into eight names.
    """

    severity: Severity = "warning"
    change: str | None = None

    def __new__(
        cls, *items: Any, severity: Severity = "warning", change: str | None = None, **named: Any
    ) -> Self:
        finding = super().__new__(cls, *items, **named)
        finding.severity, finding.change = severity, change
        return finding

    def _asdict(self) -> dict[str, Any]:
        change = {"change": self.change} if self.change else {}
        return {**super()._asdict(), "severity": self.severity, **change}

    def _replace(self, **changes: Any) -> Self:
        return type(self)(**self._asdict() | changes)


class Error(NamedTuple):
    """Something that could not be checked or written. The rest was still done."""

    path: str | None
    line: int | None
    message: str


class _Result(NamedTuple):
    root: Path
    findings: list[Finding]
    errors: list[Error]
    notes: list[str]
    patch: bytes


class Result(_Result):
    """After `diff` and `fix`, `findings` are those that the patch leaves."""

    exit_status = 0  # what the `check` command gives for these findings and errors


def check(*paths: str | Path, **options: Unpack[Options]) -> Result:
    """List the findings. Bad options, config or paths raise StackmendError."""
    return result_of(run.check(load_settings(paths, **options)))


def diff(*paths: str | Path, **options: Unpack[Options]) -> Result:
    """Work out the patch, and write nothing."""
    return result_of(run.plan(load_settings(paths, **options)))


def fix(*paths: str | Path, **options: Unpack[Options]) -> Result:
    """Apply the patch."""
    from codemods.engine import write

    return result_of(write.fix(load_settings(paths, **options)))


def result_of(outcome: run.Outcome) -> Result:
    findings = [
        Finding(
            f.rule, *f[:5], f.fix.safety, f.fix.reason, severity=f.severity, change=f.change or None
        )
        for f in outcome.findings
    ]
    errors = [Error(error.path, error.line, error.message) for error in outcome.errors]
    result = Result(outcome.root, findings, errors, outcome.notes, unified(outcome.changes))
    result.exit_status = outcome.exit_status
    return result
