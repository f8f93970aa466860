"""From settings to findings and a patch. Nothing here writes."""

import os
from collections.abc import Iterable
from contextlib import closing

from codemods.engine.findings import Finding
from codemods.engine.inspection import Inspector
from codemods.engine.language import load_language
from codemods.engine.outcome import Outcome
from codemods.engine.project import Project
from codemods.engine.registry import selected_rules
from codemods.engine.selection import Selection
from codemods.engine.settings import Settings
from codemods.engine.tree import SUFFIXES, WorkingTree
from codemods.engine.versions import TITLES
from codemods.engine.visits import Progress, visit_all
from codemods.errors import StackmendError
from codemods.gathering import grouped

__all__ = ["Outcome", "Progress", "check", "plan"]


def check(settings: Settings, progress: Progress = lambda *_: None) -> Outcome:
    """List the findings."""
    return _run(settings, progress, fixing=False)


def plan(settings: Settings, progress: Progress = lambda *_: None) -> Outcome:
    """Work out the patch, and list the findings that it leaves."""
    return _run(settings, progress, fixing=True)


def _run(settings: Settings, progress: Progress, fixing: bool) -> Outcome:
    tree = WorkingTree(settings.root)
    project = Project(tree, settings)
    selection = Selection(project, tree)
    outcome = Outcome(selection)

    work = []
    for name, suffixes in SUFFIXES.items():
        paths = [path for path in selection.paths if path.endswith(suffixes)]
        rules = selected_rules(settings.select, settings.ignore, name) if paths else []
        if rules and (units := (language := load_language(name)).units(project, paths)):
            work.append((language, rules, units))
            outcome.files_seen += sum(map(len, units.values()))

    if settings.new_only or any(rule.needs_base for _, rules, _ in work for rule in rules):
        _attach_base(outcome)
        # Without the base we can't tell what is new, so we patch nothing.
        fixing = fixing and not (settings.new_only and not project.base and outcome.errors)
    inspectors = [
        Inspector(selection, language, folder, rules)
        for language, rules, units in work
        for folder in units
    ]
    with closing(project.base.tree if project.base else tree):
        visit_all(outcome, inspectors, fixing, progress)

    outcome.notes = list(dict.fromkeys(outcome.notes))
    outcome.findings = _distinct(outcome.findings)
    outcome.errors = list({str(error): error for error in outcome.errors}.values())
    for name, folders in grouped(sorted(project.unconstrained)).items():
        outcome.notes.append(_assumption(name, folders))
    changes = (outcome.change(source) for _, source in sorted(project.patched.items()))
    outcome.changes = [change for change in changes if change.before != change.after]
    return outcome


def _asks_to_compare(settings: Settings) -> bool:
    """With a base, or by naming rules that need one. Only then would silence mislead."""
    named = (selected_rules((word,), settings.ignore) for word in settings.select)
    return (
        settings.new_only
        or bool(settings.base and not settings.base_is_implied)
        or any(rules and all(rule.needs_base for rule in rules) for rules in named)
    )


def _attach_base(outcome: Outcome) -> None:
    from codemods.git.base import find_base

    project, settings = outcome.project, outcome.settings
    try:
        base = find_base(settings.root, settings.base, os.environ, settings.paths)
    except StackmendError as error:
        outcome.errors.append(error)
        return
    if base is None:
        every = ", and every finding counts as new" if settings.new_only else ""
        note = f"There is no git history, so renames were not checked{every}."
    else:
        project.base, project.changed = Project(base.tree, settings), base.changed
        project.renamed = lambda: base.renamed
        note = (
            f"Nothing differs from {base.label}, so there were no renames to look for. "
            "--base names another commit."
        )
    if not project.changed and _asks_to_compare(settings):
        outcome.notes.append(note)


def _distinct(findings: Iterable[Finding]) -> list[Finding]:
    """In order of place. Modules that share a linked file report its findings once."""
    by_place = {(f.path, f.line, f.column, f.rule, f.address, f.message): f for f in findings}
    return [by_place[place] for place in sorted(by_place)]


def _assumption(name: str, folders: list[str]) -> str:
    first = folders[0] or "the root folder"
    where = first if len(folders) == 1 else f"{first} and {len(folders) - 1} more"
    return (
        f"Nothing constrains the version of {TITLES.get(name, name)} in {where}, so the newest "
        f"is assumed. Pin it, or pass --assume-version {name}=VERSION."
    )
