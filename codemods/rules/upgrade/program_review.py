"""A finding for each row that a program's code, stack files and versions call for."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property

from msgspec.structs import replace

from codemods.catalogue.upgrades import cures
from codemods.catalogue.upgrades.changes import Change, Standing, standing
from codemods.catalogue.upgrades.index import Index, Named
from codemods.catalogue.upgrades.notices import nested_object
from codemods.engine.findings import Declined, Finding, Fix, Note, Step
from codemods.engine.versions import Versions
from codemods.gathering import grouped
from codemods.pulumi.expressions import Expression
from codemods.pulumi.program import Program
from codemods.pulumi.resources import Lookup
from codemods.pulumi.spelling import snake
from codemods.pulumi.upgrading import stack_files
from codemods.pulumi.upgrading.classes import Family, made_plain, paths_of
from codemods.pulumi.upgrading.curing import Curer
from codemods.pulumi.upgrading.sites import (
    Site,
    holds,
    may_concern,
    package_of,
    sites,
    subjects,
)
from codemods.rules.upgrade import wording


class Review:
    """Of one program and one SDK. `needs` has each finding with its row."""

    def __init__(self, program: Program, sdk: str) -> None:
        self.needs: list[tuple[Change, Finding | None]] = []
        self._program, self._sdk, self._dialect = program, sdk, program.dialect
        self._index = program.project.memo(Index)
        self._text = program.text
        self._has = cache(program.may_spell)
        self._is_upgraded = sdk in program.project.settings.upgrade
        self._blocked: set[str] = set()  # the types of which a call keeps its old name
        self._ties: dict[str, str] = {}  # by row, why the class must be renamed in all places
        self._renamed: set[tuple[str, int]] = set()  # the names that a finding is about

    def results(self) -> Iterator[Finding | Note]:
        yield from self._of_stack_files()
        package = package_of(self._sdk)
        if not self._program.mentions((package,)):
            return
        kinds = self._index.types(self._sdk)
        by_path = {f"{package}.{paths_of(kind, self._dialect)[0]}": kind for kind in kinds}
        by_kind = {by_path[x]: self._rows(by_path[x]) for x in self._program.may_name([*by_path])}
        results: list[Finding | Note] = []
        for subject, rows in subjects(self._program, self._sdk, by_kind):
            if subject.call.is_inherited:  # the name of its base is cured with the loose ones
                rows = [row for row in rows if all(path for _, path in row[1].steps)]
                results += self._of_heir(subject.call, rows)
            for site in wording.first_words(sites(subject, rows), _spots, self._standing_of):
                results += self._of_call(*site)
        for kind, rows in sorted(by_kind.items(), key=lambda each: not _is_member(each[0])):
            whole = (x for x in rows if any(path is None for _, path in x[1].steps))
            results += self._of_loose_names(kind, list(whole))
        yield from (self._in_step(x, results) if isinstance(x, Finding) else x for x in results)

    def _in_step(self, found: Finding, results: list[Finding | Note]) -> Finding:
        """Where the code tests for a class, or is checked against it, all of it changes or none."""
        tie = self._ties.get(found.change)
        alike = (x for x in results if isinstance(x, Finding) and x.change == found.change)
        others = [x for x in alike if x.fix.safety != "safe"] if tie else []
        if not (tie and others and found.fix.edits):
            return found
        worst = min(others, key=lambda each: each.fix.safety)
        reason = f"{tie}, so it must change along with {worst.path}:{worst.line}."
        if worst.fix.safety == "none":
            return found._replace(fix=Fix.declined(reason))
        return found._replace(fix=Fix.of(found.fix.edits, found.fix.reason or reason))

    def _rows(self, kind: str) -> list[Named]:
        rows = self._index.rows(self._sdk, kind)
        # A cast comes last, as it is of the value that the other rows leave.
        rows = sorted(rows, key=lambda row: isinstance(row[1].cure, cures.Cast))
        if self._program.project.shortcuts:
            rows = [row for row in rows if may_concern(row[1], self._program, self._has)]
        return [
            (name, self._worded(row))
            for name, row in rows
            if row.language in (None, self._dialect.language)
            if not row.is_only_for_upgrades or self._is_upgraded
        ]

    def _worded(self, change: Change) -> Change:
        advice, worded = change.advice, self._dialect.worded
        for new in filter(nested_object, advice.split("`")[1::2]):
            advice = advice.replace(f"`{new}`", f"`{paths_of(new, self._dialect)[0]}`")
        return replace(change, advice=worded(advice), unsafe=worded(change.unsafe or "") or None)

    def _of_heir(self, call: Lookup, rows: list[Named]) -> Iterator[Note]:
        steps = (step for _, row in rows if self._standing(row) for step in row.steps)
        names = (x for cure, x in steps if x and "." not in x and not cures.is_about_absence(cure))
        if self._is_upgraded and (listed := ", ".join(f"`{x}`" for x in dict.fromkeys(names))):
            listed, base = self._dialect.worded(listed), self._dialect.name(call.type)
            yield Note(
                Step(
                    f"The class at {call.call.path}:{call.call.line} extends {base}, and its "
                    f"users are not followed. Check that none passes or reads any of {listed}."
                )
            )

    def _of_call(self, site: Site, status: Standing) -> Iterator[Finding | Note]:
        change, call, first = site.change, site.subject.call, site.steps[0]
        names = [step.name for step in site.steps] if first.path else change.types[:1]
        if not first.path:
            names = [call.type.partition(".")[2]]
        message = wording.message(change, status, first.cure, [*map(self._dialect.name, names)])
        if (change.cured_by and not call.is_inherited) or change.is_note:
            self.needs.append((change, None))
            yield from [Note(Step(f"{message} {change.advice}"))] * change.is_note
            return
        try:
            is_excused = change.safe_when and holds(
                site.subject.arguments, change, change.safe_when
            )
            caveats = [
                None if is_excused else change.unsafe,
                None if site.is_certain else wording.UNSURE,
            ]
            fix = wording.judged(change, status, self._now, self._fix(site), *caveats)
        except Declined as why:
            fix = wording.declined(change, why)
            self._blocked |= set(names)
        at = next((code for code in first.code), None)
        found = call.finding(message, fix, at)
        if at and not first.places and at.path in self._program.paths:
            found = found._replace(path=at.path, line=at.line, column=at.column, end_line=0)
        yield self._labelled(found, site.name, change, status)

    def _fix(self, site: Site) -> Fix:
        cure, call = site.steps[0].cure, site.subject.call
        if isinstance(cure, cures.Extract):
            from codemods.pulumi.upgrading.extracting import extract

            return extract(site, cure, self._program.editor())
        if site.steps[0].path:
            return Curer(site, self._program.editor()).fix()
        family = Family(site.change, call.type.partition(".")[2], self._dialect)
        names = [x for x in self._names(family) if call.call.contains(x)]
        self._renamed |= {name.position for name in names}
        rest = Curer(site._replace(steps=site.steps[1:]), self._program.editor()).fix()
        if not isinstance(cure, cures.Retype):
            raise Declined("")
        if not names:
            raise Declined("The class goes by another name here. Change it where that is given.")
        fix = family.fix(self._program, names, call)
        is_open = call.unread_arguments and len(list(site.change.steps)) > 1
        unread = "Some of its arguments can't be read. Check that the new class takes them."
        return Fix.of(
            [*fix.edits, *rest.edits], fix.reason, rest.reason, unread if is_open else None
        )

    def _of_loose_names(self, kind: str, rows: list[Named]) -> Iterator[Finding]:
        """In an annotation, a base class or the like: one finding a file."""
        named = (x for x in rows if self._names(Family(x[1], kind, self._dialect)))
        due = (x for x in named if self._standing(x[1]))
        if not (row := next(due, None)) or row[1].is_note:
            return
        name, change = row
        family = Family(change, kind, self._dialect)
        loose = (x for x in self._names(family) if x.position not in self._renamed)
        for path, names in grouped((each.path, each) for each in loose).items():
            if tested := next((each for each in names if each.is_tested_for), None):
                self._ties[name] = f"{tested.path}:{tested.line} tests for the class"
            elif self._dialect.checks_types and not family.keeps_its_shape:
                self._ties.setdefault(name, f"{path}:{names[0].line} has the class as a type")
            if not (status := self._standing(change)) or kind in self._blocked:
                return
            if _is_member(kind):
                self._renamed |= {each.position for each in names}
            first, cure = min(names, key=lambda each: each.position), next(change.steps)[0]
            try:
                fix = wording.judged(change, status, self._now, self._renaming(family, cure, names))
            except Declined as why:
                fix = wording.declined(change, why)
            shown = paths_of(kind, self._dialect)[0]
            address = self._dialect.sdk_name(f"{package_of(self._sdk)}.{shown}")
            message = wording.message(change, status, cure, [self._dialect.name(shown)])
            found = Finding(path, first.line, first.column, address, message, fix)
            yield self._labelled(found, name, change, status)

    def _renaming(self, family: Family, cure: cures.Cure, names: list[Expression]) -> Fix:
        if isinstance(cure, cures.Cast):
            return made_plain(self._program, names, cure)
        if not isinstance(cure, cures.Retype):
            raise Declined("")
        return family.fix(self._program, names)

    def _of_stack_files(self) -> Iterator[Finding | Note]:
        program = self._program
        rows, package = self._index.rows(self._sdk, "Provider"), self._sdk.removeprefix("pulumi-")
        names = self._index.paths(self._sdk, "Provider")
        for setting in stack_files.settings(program, package, names):
            steps = (
                (x, y, cure) for x, y in rows for cure, path in y.steps if path == setting.name
            )
            for name, change, cure in steps:
                if cures.is_about_absence(cure) or not (status := self._standing(change)):
                    continue
                key, change = str(setting.key.value), self._worded(change)
                message = wording.message(change, status, cure, [key])
                if change.is_note:
                    yield Note(Step(f"{message} {change.advice}"))
                    break
                word = key.rpartition(":")[2]
                is_read = any(f"{x}{word}{y}" in self._text for x in "\"':" for y in "\"'")
                reader = f"The program seems to read `{word}` itself. Change that too." * is_read
                try:
                    inner = (x for x in setting.inner if f"{setting.name}.{snake(x)}" in names)
                    stale = (f"Its `{each}` is out of date too. Change that." for each in inner)
                    fix = Fix.of(stack_files.edits(setting, cure), change.unsafe, reader, *stale)
                    fix = wording.judged(change, status, self._now, fix)
                except Declined as why:
                    fix = wording.declined(change, why)
                place = setting.source.path, setting.line, setting.key.start_mark.column + 1
                found = Finding(*place, key, message, fix, concerns=tuple(program.paths))
                yield self._labelled(found, name, change, status)
                break

    def _names(self, family: Family) -> list[Expression]:
        return list(family.members(self._program.sdk_names(family.words)))

    def _labelled(self, found: Finding, name: str, change: Change, status: Standing) -> Finding:
        severity = wording.severity_of(status, not self._program.is_library)
        found = wording.labelled(found, name, change, severity)
        self.needs.append((change, found))
        return found

    def _standing_of(self, site: Site) -> Standing | None:
        return self._standing(site.change)

    def _standing(self, change: Change) -> Standing | None:
        if change.is_only_for_upgrades and not self._is_upgraded:
            return None
        return standing(change, self._now, self._before if self._is_upgraded else None)

    @cached_property
    def _now(self) -> Versions:
        return self._program.versions(self._sdk)

    @cached_property
    def _before(self) -> Versions:
        return self._program.versions_before(self._sdk)


def _is_member(kind: str) -> bool:
    """Of an enum, as in `ec2.InstanceType.T3_Micro`. Its row goes before that of the enum."""
    return kind.count(".") > 1


def _spots(site: Site) -> Sequence[tuple[str, int]]:
    return [code.position for step in site.steps for code in step.code]
