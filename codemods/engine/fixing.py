"""Apply fixes in memory, one rule at a time, until none is left."""

from bisect import bisect_left, insort
from collections.abc import Iterable

from codemods.engine.findings import Edit, Finding
from codemods.engine.inspection import BrokenUnit, Inspector
from codemods.engine.language import language_of
from codemods.engine.project import Project
from codemods.engine.source import Source
from codemods.errors import FileError

MAX_PASSES = 100


def applies(finding: Finding, unsafe_fixes: bool) -> bool:
    return finding.fix.safety == "safe" or (unsafe_fixes and finding.fix.safety == "unsafe")


def rewritten(project: Project, edits: Iterable[Edit]) -> list[Source]:
    by_path: dict[str, list[Edit]] = {}
    for edit in edits:
        by_path.setdefault(edit.path, []).append(edit)
    return [
        Source(path, language_of(path).rewrite(project, _current(project, path), its_edits))
        for path, its_edits in by_path.items()
    ]


def fix_unit(inspector: Inspector, folder: str) -> tuple[list[Finding], list[Finding]]:
    """What was fixed and what is left. On BrokenUnit, the project is as it was."""
    project = inspector.project
    findings = inspector.findings(folder)
    fixed: list[Finding] = []
    before: dict[str, Source | None] = {}
    try:
        for _ in range(MAX_PASSES):
            ready = [f for f in findings if applies(f, project.settings.unsafe_fixes)]
            if not ready:
                for path in before:
                    original = project.saved(path) or Source(path, "")
                    language_of(path).confirm(original, project.patched[path])
                return fixed, findings
            batch = _compatible([f for f in ready if f.rule == ready[0].rule])
            for source in rewritten(project, (edit for f in batch for edit in f.fix.edits)):
                before.setdefault(source.path, project.patched.get(source.path))
                project.patch(source)
            fixed += batch
            findings = inspector.findings(folder)
        raise FileError(fixed[-1].path, None, f"the fixes of {fixed[-1].rule} never settle")
    except (FileError, BrokenUnit, ValueError) as error:
        for path, earlier in before.items():
            if earlier is None:
                del project.patched[path]
            else:
                project.patch(earlier)
        cause = error.errors[0] if isinstance(error, BrokenUnit) else error
        message = f"left alone, as its patch failed our own check ({cause}). Please report this"
        raise BrokenUnit([FileError(folder or ".", None, message)]) from None


def _current(project: Project, path: str) -> Source:
    return project.find(path) or Source(path, "")


def _compatible(findings: list[Finding]) -> list[Finding]:
    """The findings whose edits don't overlap an earlier one's. The others wait for a pass."""
    taken: list[Edit] = []
    known: set[Edit] = set()
    claimed: set[str] = set()
    chosen = []
    for finding in findings:
        fresh = [edit for edit in finding.fix.edits if edit not in known]
        if claimed.isdisjoint(finding.fix.claims) and not any(_collides(taken, e) for e in fresh):
            claimed |= finding.fix.claims
            chosen.append(finding)
            known.update(fresh)
            for edit in fresh:
                insort(taken, edit)
    return chosen


def _collides(taken: list[Edit], edit: Edit) -> bool:
    at = bisect_left(taken, edit)
    return any(
        other.path == edit.path and other.start < edit.end and edit.start < other.end
        for other in taken[max(at - 1, 0) : at + 1]
    )
