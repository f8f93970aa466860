"""From a planned patch to the evidence about it."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path

from codemods.engine.outcome import Outcome
from codemods.engine.project import Project
from codemods.engine.scope import Scope
from codemods.engine.settings import Settings
from codemods.engine.tree import WorkingTree
from codemods.errors import StackmendError
from codemods.git.base import Base, find_base
from codemods.verify.copies import copy_project, is_left_out
from codemods.verify.modules import ModuleChecker
from codemods.verify.options import Options
from codemods.verify.programs import ProgramChecker
from codemods.verify.result import Check, Verification
from codemods.verify.units import Units
from codemods.verify.values import BadYaml, Values


def verify(
    settings: Settings,
    outcome: Outcome,
    options: Options,
    on_check: Callable[[Check], None] = lambda check: None,
) -> Verification:
    """Compares the base with the working tree plus `outcome`'s patch. It runs the user's code.

    Raises StackmendError if the base or the values file can't be had.
    """
    try:
        values = Values.read(options.values) if options.values else Values()
    except BadYaml as error:
        raise StackmendError(str(error)) from error
    base = find_base(settings.root, settings.base, os.environ)
    if base is None and settings.base:
        raise StackmendError(f"--base {settings.base}: {settings.root} has no git history")
    checks = []
    with ExitStack() as cleanup:
        if base:
            cleanup.callback(base.tree.close)
        for check in _checks(settings, outcome, options, values, base):
            on_check(check)
            checks.append(check)
    unfixed = "the files before the fixes (there is no git history)"
    return Verification(tuple(checks), base.label if base else unfixed)


def _checks(
    settings: Settings, outcome: Outcome, options: Options, values: Values, base: Base | None
) -> Iterator[Check]:
    root = settings.root
    changed = frozenset(path for path in (base.changed if base else ()) if _is_copied(root, path))
    fixes = {change.path: change.after for change in outcome.changes}
    tree = WorkingTree(root)
    before, after = Project(base.tree if base else tree, settings), Project(tree, settings)
    if base:
        after.renamed = lambda: base.renamed
    for source in outcome.project.patched.values():
        after.patch(source)
    units = Units(before, after, Scope(after, tree), {*changed, *fixes})
    programs, users = units.programs(), units.programs_using_shared_files()
    modules = units.modules()

    for path in sorted(changed):
        if not path.endswith("/") and (root / path / ".git").exists():
            yield Check(f"submodule {path}", unchecked=["its old commit is not compared"])
    not_run = set(units.libraries())
    if programs or users or modules:
        with copy_project(root, options.original or root, base, changed, fixes) as copies:
            checker = ProgramChecker(copies, options, values)
            yield from checker.checks(programs, users, units.gone_programs())
            not_run -= checker.ran
            renames = [f for f in outcome.findings if f.rule == "tf-rename-moved"]
            yield from map(ModuleChecker(copies, options, renames).check, modules)
    for path in sorted(not_run):
        yield Check(f"file {path}", unchecked=["no program that was recorded imports it"])


def _is_copied(root: Path, path: str) -> bool:
    return not any(is_left_out(root / part) for part in [Path(path), *Path(path).parents[:-1]])
