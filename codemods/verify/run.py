"""From a planned patch to the evidence about it."""

import os
from collections.abc import Callable, Iterator

from codemods.engine.outcome import Outcome
from codemods.errors import StackmendError
from codemods.git.base import find_base
from codemods.verify.change import Change
from codemods.verify.modules import check_modules
from codemods.verify.options import VerifyOptions
from codemods.verify.programs import check_programs
from codemods.verify.result import Check, Verification


def check_submodules(change: Change) -> Iterator[Check]:
    for path in sorted(change.paths):
        if not path.endswith("/") and (change.root / path / ".git").exists():
            yield Check(f"submodule {path}", unchecked=["its old commit is not compared"])


# Each yields a check for each thing of its kind that the change can affect, as soon as it is done.
CHECKERS = (check_submodules, check_programs, check_modules)


def verify(
    outcome: Outcome, options: VerifyOptions, on_check: Callable[[Check], None] = lambda check: None
) -> Verification:
    """Compares the base with the working tree plus `outcome`'s patch. It runs the user's code.

    Raises StackmendError if the base or the values file can't be had.
    """
    settings = outcome.settings
    base = find_base(settings.root, settings.base, os.environ, settings.paths)
    if base is None and settings.base:
        raise StackmendError(f"--base {settings.base}: {settings.root} has no git history")
    checks = []
    with Change(base, outcome, options) as change:
        for check in (check for checker in CHECKERS for check in checker(change)):
            on_check(check)
            checks.append(check)
    unfixed = "the files before the fixes (there is no git history)"
    return Verification(tuple(checks), base.label if base else unfixed)
