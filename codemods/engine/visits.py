"""Check or fix each unit, on all cores, with the result of taking them one after another.

A worker sees no other unit's patch. Where that may matter, its result is thrown away, and the unit
is visited again in its turn.
"""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from codemods.engine.findings import Finding
from codemods.engine.fixing import edited, fix_unit
from codemods.engine.inspection import BrokenUnit, Inspector
from codemods.engine.outcome import Batch, Outcome
from codemods.engine.source import Source
from codemods.engine.workers import in_workers, usable_cores
from codemods.errors import FileError, StackmendError

FILES_PER_WORKER = 50  # fewer would not pay for its start

Progress = Callable[[int, int], None]  # modules and programs done, of how many


class _Visit(NamedTuple):
    findings: list[Finding]
    fixed: list[Finding]
    errors: list[StackmendError]
    notes: list[str]


class _Delivery(NamedTuple):
    """A worker's visit, with what it did to its own copy of the project."""

    visit: _Visit
    consulted: set[str]
    saved: dict[str, Source | None]
    patched: list[Source]
    unconstrained: set[tuple[str, str]]


def visit_all(outcome: Outcome, units: list[Inspector], fixing: bool, progress: Progress) -> None:
    project = outcome.project
    renames = [_Visit([], [], [], [])] * len(units)
    if fixing and project.changed and len(units) > 1:
        # A rename is read from other units too, so all are settled before any other fix is made.
        comparing = [unit.with_rules(comparing=True) for unit in units]
        renames = _visits(outcome, comparing, fixing, progress)
        again = (first.findings or first.fixed or first.errors for first in renames)
        units = [unit if next(again) else unit.with_rules(comparing=False) for unit in units]
    visits = _visits(outcome, units, fixing, progress)
    writers = Counter(path for each in renames + visits for path in edited(each.fixed))
    for unit, first, visit in zip(units, renames, visits, strict=True):
        paths = edited(fixed := first.fixed + visit.fixed)
        if visit.errors and all(writers[path] == 1 for path in paths):
            for path in paths:  # a broken unit is left alone, unless others built on its patch
                del project.patched[path]
        elif fixed:
            outcome.fixed += fixed
            outcome.batches.append(Batch(paths, paths | unit.real_paths()))
        outcome.findings += visit.findings
        outcome.errors += visit.errors
        outcome.notes += first.notes + visit.notes


def _visits(
    outcome: Outcome, units: list[Inspector], fixing: bool, progress: Progress
) -> list[_Visit]:
    project = outcome.project
    wanted = min(len(units), outcome.files_seen // FILES_PER_WORKER) if project.shortcuts else 1
    if project.base:
        project.base.tree.close()  # each process must have its own pipe to git
    project.altered = set()
    work = partial(_visit_apart, fixing, dict(project.patched))
    visits = []
    with in_workers(work, units, min(max(wanted, 1), usable_cores())) as deliveries:
        for unit, sent in zip(units, deliveries, strict=True):
            if sent and project.altered.isdisjoint(sent.consulted) and project.adopt(sent.saved):
                project.unconstrained |= sent.unconstrained
                for source in sent.patched:
                    project.patch(source)
                visits.append(sent.visit)
            else:
                visits.append(_visit(fixing, unit))
            progress(len(visits), len(units))
    return visits


def _visit(fixing: bool, unit: Inspector) -> _Visit:
    try:
        fixed, left = fix_unit(unit) if fixing else ([], unit.findings())
    except BrokenUnit as broken:
        return _Visit([], [], list(broken.errors), unit.notes)
    return _Visit(left, fixed, [], unit.notes)


def _visit_apart(fixing: bool, patched: dict[str, Source], unit: Inspector) -> _Delivery:
    project = unit.project
    project.patched, project.consulted, project.unconstrained = dict(patched), set(), set()
    visit = _visit(fixing, unit)
    # Findings are shown, and patches written, against the very text that they came from.
    found = visit.findings + visit.fixed
    paths = {*edited(found), *(f.path for f in found), *(unit.real_paths() if visit.fixed else ())}
    saved = {}
    for path in paths:
        with suppress(FileError):
            saved[path] = project.saved(path)
    own = [source for path, source in project.patched.items() if source != patched.get(path)]
    return _Delivery(visit, project.consulted, saved, own, project.unconstrained)
