"""Validates both sides of a module. Only new errors fail."""

from pathlib import Path

from codemods.engine.outcome import counted
from codemods.verify.diagnostics import Diagnostic, new_errors, read_diagnostics
from codemods.verify.offline.install import gist
from codemods.verify.offline.relay.answers import Answers, Stage
from codemods.verify.offline.side import Side
from codemods.verify.process import CannotCheck
from codemods.verify.result import Check

# What `validate` says when `init` could not install something. It is no fault of the code.
_NOT_INSTALLED = (
    "Missing required provider",
    "Module not installed",
    "Module source has changed",
    "Module version requirements have changed",
)


def validate(check: Check, old: Side | None, new: Side, answers: Answers) -> None:
    """Raises CannotCheck."""
    engine = Path(new.bench.engine).name
    before, after = _diagnostics(old, answers) if old else [], _diagnostics(new, answers)
    is_old_missing = bool(old and old.install_error)
    errors = new_errors(before, after)
    if new.install_error:
        # Code that doesn't load stops `init` too, and that is the change's doing.
        errors = [each for each in errors if each.place and each.summary not in _NOT_INSTALLED]
        if is_old_missing or not errors:
            raise CannotCheck(f"`{engine} init` failed: {new.install_error}")
    elif errors and is_old_missing:
        raise CannotCheck(
            f"`init` failed on the old code, so this error may not be new: {errors[0]}"
        )
    check.failures += [f"new error: {error}" for error in errors]
    check.method = f"{engine} validate: {counted(len(errors), 'new error')}"
    if not new.install_error:
        was = "unknown" if is_old_missing else _deprecations(before)
        check.method += f"; deprecation warnings: {was} before, {_deprecations(after)} after"
    if kept := [each for each in after if each.is_error and each not in errors]:
        already = counted(len(kept), "error")
        check.limits.append(f"{already} already there may hide others; the first is {kept[0]}")


def _diagnostics(side: Side, answers: Answers) -> list[Diagnostic]:
    finished = side.run(answers, Stage.VALIDATE, "validate", "-json")
    diagnostics = read_diagnostics(finished.stdout, side.target.folder)
    if diagnostics is None and not side.install_error:
        raise CannotCheck(f"`validate` gave no report: {gist(finished)}")
    if broken := next((each for each in diagnostics or () if each.is_of_a_plugin), None):
        raise CannotCheck(f"`validate` broke down: {broken}")
    return diagnostics or []


def _deprecations(diagnostics: list[Diagnostic]) -> int:
    return sum(each.is_deprecation for each in diagnostics)
