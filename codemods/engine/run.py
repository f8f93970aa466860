"""From settings to findings and a patch. Nothing here writes."""

import os
from collections.abc import Callable, Iterable

from codemods.engine.findings import Finding
from codemods.engine.inspection import BrokenUnit, Inspector
from codemods.engine.language import SUFFIXES, load_language
from codemods.engine.outcome import Batch, Outcome
from codemods.engine.project import Project
from codemods.engine.registry import selected_rules
from codemods.engine.selection import Selection
from codemods.engine.settings import Settings
from codemods.engine.tree import WorkingTree
from codemods.engine.versions import TITLES
from codemods.errors import StackmendError

__all__ = ["Outcome", "Progress", "check", "plan"]

Progress = Callable[[int, int], None]  # modules and programs done, of how many


def check(settings: Settings, progress: Progress | None = None) -> Outcome:
    """List the findings."""
    return _run(settings, progress, fixing=False)


def plan(settings: Settings, progress: Progress | None = None) -> Outcome:
    """Work out the patch, and list the findings that it leaves."""
    return _run(settings, progress, fixing=True)


def _run(settings: Settings, progress: Progress | None, fixing: bool) -> Outcome:
    tree = WorkingTree(settings.root)
    project = Project(tree, settings)
    outcome = Outcome(project)
    selection = Selection(project, tree)
    outcome.errors += selection.errors

    work = []
    for name, suffixes in SUFFIXES.items():
        paths = [path for path in selection.paths if path.endswith(suffixes)]
        rules = selected_rules(settings.select, settings.ignore, name) if paths else []
        if rules and (units := (language := load_language(name)).units(project, paths)):
            work.append((language, rules, units))
            outcome.files_seen += sum(map(len, units.values()))

    close_base = None
    if settings.new_only or any(rule.needs_base for _, rules, _ in work for rule in rules):
        close_base = _attach_base(outcome)
        # Without the base we can't tell what is new, so we patch nothing.
        fixing = fixing and not (settings.new_only and close_base is None and outcome.errors)
    try:
        done, total = 0, sum(len(units) for _, _, units in work)
        for language, rules, units in work:
            inspector = Inspector(project, selection, language, rules)
            for folder in units:
                _visit(outcome, inspector, folder, fixing)
                done += 1
                if progress:
                    progress(done, total)
            outcome.notes += [note for note in inspector.notes if note not in outcome.notes]
    finally:
        if close_base:
            close_base()

    outcome.findings = _distinct(outcome.findings)
    outcome.errors = list({str(error): error for error in outcome.errors}.values())
    outcome.notes += [_assumption(*item) for item in sorted(project.unconstrained.items())]
    changes = (outcome.change(source) for _, source in sorted(project.patched.items()))
    outcome.changes = [change for change in changes if change.before != change.after]
    return outcome


def _visit(outcome: Outcome, inspector: Inspector, folder: str, fixing: bool) -> None:
    try:
        if not fixing:
            outcome.findings += inspector.findings(folder)
            return
        from codemods.engine.fixing import fix_unit

        fixed, left = fix_unit(inspector, folder)
    except BrokenUnit as broken:
        outcome.errors += broken.errors
        return
    outcome.fixed += fixed
    outcome.findings += left
    if fixed:
        project = outcome.project
        paths = frozenset(edit.path for finding in fixed for edit in finding.fix.edits)
        read = map(project.tree.resolve, inspector.language.load(project, folder).paths)
        outcome.batches.append(Batch(paths, paths.union(read)))


def _attach_base(outcome: Outcome) -> Callable[[], None] | None:
    """Give the project its base, and return what closes it."""
    from codemods.git.base import find_base

    project, settings = outcome.project, outcome.settings
    try:
        base = find_base(settings.root, settings.base, os.environ)
        if base is None:
            every = ", and every finding counts as new" if settings.new_only else ""
            outcome.notes.append(f"There is no git history, so renames were not checked{every}.")
            return None
        project.changed = base.changed
    except StackmendError as error:
        outcome.errors.append(error)
        return None
    project.base = Project(base.tree, settings)
    project.renamed = lambda: base.renamed
    if not project.changed:
        outcome.notes.append(
            f"Nothing differs from {base.label}, so there were no renames to look for. "
            "--base names another commit."
        )
    return base.tree.close


def _distinct(findings: Iterable[Finding]) -> list[Finding]:
    """In order of place. Modules that share a linked file report its findings once."""
    by_place = {(f.path, f.line, f.column, f.rule, f.address, f.message): f for f in findings}
    return [by_place[place] for place in sorted(by_place)]


def _assumption(name: str, folders: set[str]) -> str:
    first = min(folders) or "the root folder"
    where = first if len(folders) == 1 else f"{first} and {len(folders) - 1} more"
    return (
        f"Nothing constrains the version of {TITLES.get(name, name)} in {where}, so the newest "
        f"is assumed. Pin it, or pass --assume-version {name}=VERSION."
    )
