"""Run the rules on one module or program, and keep the findings that the user should see."""

import os
from collections import Counter
from collections.abc import Sequence

from codemods.engine.findings import Edit, Finding, Fix, Note
from codemods.engine.language import Language, Unit
from codemods.engine.markers import silenced
from codemods.engine.project import Project
from codemods.engine.registry import Rule
from codemods.engine.selection import Selection
from codemods.errors import FileError, StackmendError

# Up to this many files, parsing them all costs little and finds every broken one.
SMALL_RUN = 50
_Edits = tuple[Edit, ...]


class BrokenUnit(Exception):
    def __init__(self, errors: Sequence[StackmendError]) -> None:
        self.errors = errors


class Inspector:
    """Of one unit."""

    def __init__(
        self, selection: Selection, language: Language, folder: str, rules: list[Rule]
    ) -> None:
        self.project = selection.project
        self.language = language
        self.folder = folder
        self.rules = rules
        self.notes: list[str] = []
        self._selection = selection

    def with_rules(self, comparing: bool) -> "Inspector":
        """Just those that need a base, or just the others."""
        rules = [rule for rule in self.rules if rule.needs_base == comparing]
        return Inspector(self._selection, self.language, self.folder, rules)

    def real_paths(self) -> set[str]:
        unit = self.language.load(self.project, self.folder)
        return set(map(self.project.tree.resolve, unit.paths))

    def findings(self) -> list[Finding]:
        """In the order of the rules. Raises BrokenUnit."""
        unit = self.language.load(self.project, self.folder)
        try:
            _require_sound(unit, self._selection.size <= SMALL_RUN or not self.project.shortcuts)
            wanted = [rule for rule in self.rules if self._may_apply(rule, unit)]
            found = [finding for rule in wanted for finding in self._shown(rule, unit)]
            if found:
                _require_sound(unit, needed=True)
            return found
        except StackmendError as error:
            raise BrokenUnit([error]) from None

    def _may_apply(self, rule: Rule, unit: Unit) -> bool:
        if rule.needs_base and not self.project.changed:
            return False
        return not (self.project.shortcuts and rule.needles) or unit.mentions(rule.needles)

    def _shown(self, rule: Rule, unit: Unit) -> list[Finding]:
        results = _run(rule, unit, self.folder)
        raw = [result for result in results if isinstance(result, Finding)]
        found = [f for f in self._wanted(raw, rule, unit) if not self._silenced(f)]
        if found or not raw:
            self.notes += [note.text for note in results if isinstance(note, Note)]
        others: dict[str, set[_Edits]] = {}
        return [self._guarded(finding, rule, others) for finding in found]

    def _wanted(self, found: list[Finding], rule: Rule, unit: Unit) -> list[Finding]:
        settings, selection = self.project.settings, self._selection
        new = found
        if found and not rule.needs_base and (settings.new_only or settings.whole_change):
            new = _without(found, self._at_base(rule, unit))
        in_change = set(map(id, new)) if settings.whole_change and self.project.base else set()

        def is_wanted(finding: Finding) -> bool:
            if selection.reports(finding.path):
                return True
            # To exclude a module is not to exclude what it does to those that call it.
            if selection.excludes(finding.path) and finding.path in unit.paths:
                return False
            return id(finding) in in_change or any(map(selection.covers, finding.concerns))

        return list(filter(is_wanted, new if settings.new_only else found))

    def _silenced(self, finding: Finding) -> bool:
        source = self.project.source(finding.path)
        return any(silenced(source, at, finding.rule) for at in (finding.line, *finding.anchors))

    def _at_base(self, rule: Rule, unit: Unit) -> list[Finding]:
        base = self.project.base
        if base is None:
            return []
        old_paths = [self._old_path(base, path) for path in unit.paths]
        try:
            return [
                result
                for folder in self.language.units(base, [path for path in old_paths if path])
                if self._may_apply(rule, old := self.language.load(base, folder))
                for result in _run(rule, old, folder)
                if isinstance(result, Finding)
            ]
        except FileError:
            return []  # code that didn't parse had no findings

    def _old_path(self, base: Project, path: str) -> str | None:
        if path not in self.project.changed or base.tree.read(path) is not None:
            return path
        return self.project.renamed().get(path)

    def _guarded(self, finding: Finding, rule: Rule, others: dict[str, set[_Edits]]) -> Finding:
        for path in dict.fromkeys(edit.path for edit in finding.fix.edits):
            if refusal := self._selection.refusal(path):
                return finding._replace(fix=Fix.declined(refusal))
            names = self._selection.names_of(path)
            # A shared file is patched only if every module that reads it asks for the same.
            for other in self.language.units(self.project, names) if len(names) > 1 else ():
                if other != self.folder and other not in others:
                    others[other] = self._fixes_in(rule, other, finding.fix)
                if other != self.folder and finding.fix.edits not in others[other]:
                    reason = (
                        f"{path} is shared through a symlink with {other or '.'}, where the same "
                        "fix does not hold. Edit it by hand, or give each its own copy."
                    )
                    return finding._replace(fix=Fix.declined(reason))
        return finding

    def _fixes_in(self, rule: Rule, folder: str, like: Fix) -> set[_Edits]:
        try:
            unit = self.language.load(self.project, folder)
            results = [] if unit.errors(needed=True) else _run(rule, unit, folder)
        except FileError:
            return set()
        fixes = (result.fix for result in results if isinstance(result, Finding))
        return {fix.edits for fix in fixes if fix.safety in ("safe", like.safety)}


def _require_sound(unit: Unit, needed: bool) -> None:
    if errors := unit.errors(needed):
        raise BrokenUnit(errors)


def _run(rule: Rule, unit: Unit, folder: str) -> list[Finding | Note]:
    try:
        return [_labelled(r, rule) if isinstance(r, Finding) else r for r in rule.check(unit)]
    except StackmendError:
        raise
    except RecursionError:
        raise FileError(folder or ".", None, "an expression here nests too deeply") from None
    except Exception as error:
        if os.environ.get("STACKMEND_DEBUG"):
            raise
        message = (
            f"{rule.id} failed here ({type(error).__name__}: {error}). This is a bug in "
            f"stackmend: please report it, and pass --ignore {rule.id} meanwhile"
        )
        raise FileError(folder or ".", None, message) from None


def _labelled(finding: Finding, rule: Rule) -> Finding:
    severity = rule.severity if rule.severity == "error" else finding.severity
    return finding._replace(rule=rule.id, severity=severity)


def _without(findings: list[Finding], old: list[Finding]) -> list[Finding]:
    """Lines shift and messages get reworded, so fall back on the address alone."""
    unmatched = Counter((finding.address, finding.message) for finding in old)
    reworded = [f for f in findings if not _take(unmatched, (f.address, f.message))]
    by_address = Counter((address, "") for address, _ in unmatched.elements())
    return [f for f in reworded if not _take(by_address, (f.address, ""))]


def _take(counts: Counter[tuple[str, str]], key: tuple[str, str]) -> bool:
    counts[key] -= 1
    return counts[key] >= 0
