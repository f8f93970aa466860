"""Apply fixes in memory, pass after pass, until none is left."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial

from codemods.engine.collisions import compatible
from codemods.engine.findings import Edit, Finding, splice
from codemods.engine.inspection import BrokenUnit, Inspector
from codemods.engine.language import WHOLE_UNIT, language_of
from codemods.engine.project import Project
from codemods.engine.source import Source
from codemods.errors import FileError
from codemods.gathering import grouped

# One fix may bring up another. A chain of them this much longer than the list of rules has no end.
_SPARE_GENERATIONS = 10


def applies(finding: Finding, unsafe_fixes: bool) -> bool:
    return finding.fix.safety == "safe" or (unsafe_fixes and finding.fix.safety == "unsafe")


def edited(findings: list[Finding]) -> frozenset[str]:
    return frozenset(edit.path for finding in findings for edit in finding.fix.edits)


def rewritten(project: Project, edits: Iterable[Edit]) -> Iterator[Source]:
    for path, own in grouped((edit.path, edit) for edit in edits).items():
        source = project.find(path) or Source(path, "")
        language = language_of(path)
        text = language.rewrite(project, source, own) if language else splice(source.text, own)
        yield Source(path, text)


def fix_unit(inspector: Inspector) -> tuple[list[Finding], list[Finding]]:
    """What was fixed and what is left. On BrokenUnit, the project is as it was."""
    project = inspector.project
    findings = inspector.findings()
    generations = _Generations(len(inspector.rules) + _SPARE_GENERATIONS)
    fixed: list[Finding] = []
    before = dict(project.patched)
    try:
        while ready := [f for f in findings if applies(f, project.settings.unsafe_fixes)]:
            batch = _next_pass(inspector, ready)
            generations.advance(ready, batch)
            for source in list(rewritten(project, (e for f in batch for e in f.fix.edits))):
                project.patch(source)
            fixed += batch
            findings = inspector.findings()
        for path in sorted(edited(fixed)):
            if language := language_of(path):
                language.confirm(project.saved(path) or Source(path, ""), project.patched[path])
    except (FileError, BrokenUnit, ValueError) as error:
        project.patched = before
        cause = error.errors[0] if isinstance(error, BrokenUnit) else error
        message = f"left alone, as its patch failed our own check ({cause}). Please report this"
        raise BrokenUnit([FileError(inspector.folder or ".", None, message)]) from None
    return fixed, findings


def _next_pass(inspector: Inspector, ready: list[Finding]) -> list[Finding]:
    # Renames are all settled first, while the code is as its author wrote it.
    comparing = {rule.id for rule in inspector.rules if rule.needs_base}
    ready = [finding for finding in ready if finding.rule in comparing] or ready
    footprint = getattr(inspector.language, "footprint", lambda *_: {WHOLE_UNIT})
    return list(compatible(ready, partial(footprint, inspector.project)))


class _Generations:
    """Tells fixes that wait their turn, however many, from fixes that keep calling for more."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._current = 0  # of a finding that the last pass brought up
        self._waiting: dict[tuple[str, str, str], list[int]] = {}

    def advance(self, ready: list[Finding], batch: list[Finding]) -> None:
        waited, self._waiting = self._waiting, defaultdict(list)
        chosen = set(map(id, batch))
        applied: list[int] = []
        for finding in ready:
            key = finding.rule, finding.path, finding.address
            generation = waited[key].pop() if waited.get(key) else self._current
            if generation > self._limit:
                raise FileError(finding.path, None, f"the fixes of {finding.rule} never settle")
            (applied if id(finding) in chosen else self._waiting[key]).append(generation)
        self._current = min(applied) + 1
