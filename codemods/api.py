"""stackmend from Python. These names are kept for good; the rest of the package may change."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple, TypedDict, Unpack

from codemods.engine import run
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


class Finding(NamedTuple):
    """A trap, as in the JSON output. `path` is from the project root."""

    rule: str
    path: str
    line: int
    column: int
    address: str
    message: str
    fix: Literal["safe", "unsafe", "none"]
    reason: str | None


class Error(NamedTuple):
    """Something that could not be checked or written. The rest was still done."""

    path: str | None
    line: int | None
    message: str


class Result(NamedTuple):
    """After `diff` and `fix`, `findings` are those that the patch leaves."""

    root: Path
    findings: list[Finding]
    errors: list[Error]
    notes: list[str]
    patch: bytes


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
        Finding(f.rule, f.path, f.line, f.column, f.address, f.message, f.fix.safety, f.fix.reason)
        for f in outcome.findings
    ]
    errors = [Error(error.path, error.line, error.message) for error in outcome.errors]
    return Result(outcome.root, findings, errors, outcome.notes, unified(outcome.changes))
