"""From settings to findings and a patch. Nothing here writes."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import filterfalse
from pathlib import Path

from codemods.engine.findings import Finding
from codemods.engine.inspection import Inspector
from codemods.engine.language import load_language
from codemods.engine.outcome import Outcome
from codemods.engine.project import Project
from codemods.engine.registry import selected_rules
from codemods.engine.runtimes import Runtimes, notes_on, project_folders, unread_projects
from codemods.engine.selection import Selection
from codemods.engine.settings import Settings
from codemods.engine.tree import BEARING, INPUTS, SUFFIXES, YAML, WorkingTree, upward
from codemods.engine.versions import TITLES, title
from codemods.engine.visits import Progress, visit_all
from codemods.errors import FileError, StackmendError
from codemods.gathering import grouped

__all__ = ["Outcome", "Progress", "check", "plan"]

# Takes the root and a folder that a killed write left files in. It gives a note, or raises.
Recover = Callable[[Path, str], str | None]


def check(settings: Settings, progress: Progress = lambda *_: None) -> Outcome:
    """List the findings."""
    return _run(settings, progress, fixing=False)


def plan(
    settings: Settings, progress: Progress = lambda *_: None, recover: Recover | None = None
) -> Outcome:
    """Work out the patch, and list the findings that it leaves."""
    return _run(settings, progress, fixing=True, recover=recover)


def _run(
    settings: Settings, progress: Progress, fixing: bool, recover: Recover | None = None
) -> Outcome:
    outcome, half_written = _start(settings, recover)
    project, selection = outcome.project, outcome.selection

    def is_whole(path: str) -> bool:
        return not half_written or half_written.isdisjoint(upward(path))

    inspectors = _asked_for(outcome, list(filter(is_whole, selection.paths)))
    inspectors += (x for x in _upgraded_too(outcome, inspectors) if is_whole(x.folder))
    selection.size = outcome.files_seen
    project.upgrading = frozenset(inspector.folder for inspector in inspectors)
    if settings.upgrade or _needs_base(outcome, inspectors):
        _attach_base(outcome)
        # Without the base we can't tell what is new, so we patch nothing.
        fixing = fixing and not (settings.new_only and not project.base and outcome.errors)
        inspectors += (x for x in _reached(outcome, inspectors) if is_whole(x.folder))
    project.checked = frozenset(inspector.folder for inspector in inspectors)
    with closing((project.base or project).tree):
        visit_all(outcome, inspectors, fixing, progress)

    _name_unread(outcome)
    outcome.notes = list(dict.fromkeys(outcome.notes))
    outcome.findings = _distinct(outcome.findings)
    outcome.errors = list({str(error): error for error in outcome.errors}.values())
    for name, folders in grouped(sorted(project.unconstrained)).items():
        outcome.notes.append(_assumption(name, folders))
    changes = (outcome.change(source) for _, source in sorted(project.patched.items()))
    outcome.changes = [change for change in changes if change.before != change.after]
    return outcome


def _asked_for(outcome: Outcome, files: list[str]) -> list[Inspector]:
    settings = outcome.settings
    inspectors: list[Inspector] = []
    for name, suffixes in SUFFIXES.items():
        paths = [path for path in files if path.endswith(suffixes)]
        if rules := selected_rules(settings.select, settings.ignore, name) if paths else []:
            units = (language := load_language(name)).units(outcome.project, paths)
            inspectors += (Inspector(outcome.selection, language, x, rules) for x in units)
            outcome.files_seen += sum(map(len, units.values()))
    return inspectors


def _upgraded_too(outcome: Outcome, asked_for: list[Inspector]) -> Iterator[Inspector]:
    """What --upgrade can't leave behind, such as a child module outside the paths."""
    project, selection, settings = outcome.project, outcome.selection, outcome.settings
    seen = {(inspector.language, inspector.folder) for inspector in asked_for}
    for name in SUFFIXES if settings.upgrade or settings.catalogue else ():
        language, rules = (
            load_language(name),
            selected_rules(settings.select, settings.ignore, name),
        )
        for folder, paths in (
            language.upgraded_with(project, selection.paths).items() if rules else ()
        ):
            if not all(map(selection.excludes, paths)):
                selection.include(paths)
                if (language, folder) not in seen:
                    outcome.files_seen += len(paths)
                    yield Inspector(selection, language, folder, rules)


def _needs_base(outcome: Outcome, inspectors: list[Inspector]) -> bool:
    settings = outcome.settings
    rules = [rule for inspector in inspectors for rule in inspector.rules]
    if any(path.endswith(INPUTS) for path in outcome.selection.paths):
        rules += selected_rules(settings.select, settings.ignore, "terraform")
    if any(path.endswith(YAML) for path in outcome.selection.paths):
        rules += selected_rules(settings.select, settings.ignore, "python")
    if not any(rule.needs_base for rule in rules) and _may_be_imported(outcome):
        rules += selected_rules(settings.select, settings.ignore, "typescript")
    return settings.new_only or settings.whole_change or any(rule.needs_base for rule in rules)


def _may_be_imported(outcome: Outcome) -> bool:
    """A Node.js program may take its names from code or JSON that knows nothing of Pulumi."""
    if not any(path.endswith(BEARING["typescript"]) for path in outcome.selection.paths):
        return False
    runtimes = outcome.project.memo(Runtimes)
    return "typescript" in map(runtimes.language_of, project_folders(outcome.project))


def _reached(outcome: Outcome, asked_for: list[Inspector]) -> Iterator[Inspector]:
    """Other units that may be harmed by a change to what was asked for, or that deploy it."""
    project, selection, settings = outcome.project, outcome.selection, outcome.settings
    causes = [path for path in project.changed if settings.whole_change or selection.covers(path)]
    if project.changed and "" not in settings.paths:
        causes += (path for path in selection.paths if path.endswith(INPUTS))
    seen = {(inspector.language, inspector.folder) for inspector in asked_for}
    for name, suffixes in BEARING.items():
        paths = [path for path in causes if path.endswith(suffixes)]
        rules = selected_rules(settings.select, settings.ignore, name) if paths else []
        rules = [rule for rule in rules if rule.needs_base or settings.whole_change]
        for folder in sorted(load_language(name).reached(project, paths)) if rules else ():
            language = load_language(name)
            code = [x for x in project.files(folder) if x.endswith((*SUFFIXES[name], *INPUTS))]
            is_wanted = not all(map(selection.excludes, code or [f"{folder}/"]))
            if is_wanted and (language, folder) not in seen:
                outcome.files_seen += len(code)
                yield Inspector(selection, language, folder, rules)


def _name_unread(outcome: Outcome) -> None:
    project, selection, settings = outcome.project, outcome.selection, outcome.settings
    changed = project.changed if settings.whole_change else ()
    # A folder inside such a project has none of the files that are listed.
    given = (f"{path}/" for path in settings.paths if path)
    paths = [*selection.paths, *filterfalse(selection.excludes, (*changed, *given))]
    unread = unread_projects(project, paths)
    if unread and selected_rules(settings.select, settings.ignore, "python"):
        outcome.has_unread_projects = True
        outcome.notes += notes_on(unread)


def _start(settings: Settings, recover: Recover | None) -> tuple[Outcome, set[str]]:
    """With the folders that hold half a patch. Nobody wrote that code, so it isn't judged."""
    tree = WorkingTree(settings.root)
    outcome = Outcome(Selection(Project(tree, settings), tree))
    leftovers = tree.leftovers(outcome.selection.paths)
    if not leftovers:
        return outcome, set()
    from codemods.engine.journal import require_whole

    notes: list[str | None] = []
    errors: dict[str, FileError] = {}
    for folder in leftovers:
        try:
            if errors.keys().isdisjoint(upward(folder)):
                notes.append((recover or require_whole)(settings.root, folder))
        except FileError as error:
            errors[folder] = error
    tree = WorkingTree(settings.root)  # files may have come or gone
    outcome = Outcome(Selection(Project(tree, settings), tree))
    outcome.notes += filter(None, notes)
    outcome.errors += errors.values()
    return outcome, set(errors)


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
        note = f"There is no git history, so renames and deletions were not checked{every}."
    else:
        project.base, project.changed = Project(base.tree, settings), base.changed
        project.renamed = lambda: base.renamed
        note = (
            f"Nothing differs from {base.label}, so there were no renames or deletions to look "
            "for. --base names another commit."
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
    flag = f", or pass --assume-version {name}=VERSION" * (name in TITLES)
    return (
        f"Nothing constrains the version of {title(name)} in {where}, so the newest "
        f"is assumed. Pin it{flag}."
    )
