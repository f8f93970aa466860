"""A finding for each row that a module's code and versions call for."""

from collections.abc import Iterator
from functools import cache

import hcl_rewrite as hcl
from codemods.catalogue.upgrades import cures
from codemods.catalogue.upgrades.changes import Change, Standing, standing
from codemods.catalogue.upgrades.index import Index, Named
from codemods.engine.findings import Declined, Finding, Fix, Note, Step
from codemods.engine.versions import OLDEST, Versions, version
from codemods.rules.upgrade import wording
from codemods.terraform.deployments import is_library
from codemods.terraform.findings import PROVIDERS, finding, place
from codemods.terraform.generated import generated_code
from codemods.terraform.module import Module, address, blocks_around
from codemods.terraform.terragrunt import unit_in
from codemods.terraform.upgrading.places import holds
from codemods.terraform.upgrading.sites import Site, Subject, sites, subjects
from codemods.terraform.version_constraints import called_version
from codemods.terraform.versions import other_users, versions, versions_before


class Review:
    """Of one module. `needs` has what each finding's fix needs of its provider."""

    def __init__(self, module: Module) -> None:
        self.needs: list[tuple[Change, Finding | None]] = []
        self._module = module
        self._before = cache(self._versions_before)

    def results(self) -> Iterator[Finding | Note]:
        module = self._module
        for subject, rows in subjects(module):
            yield from self._of_block(subject, rows)
        unit = unit_in(module.project, module.folder) if module.settings.upgrade else None
        for code in generated_code(unit) if unit else ():
            for block in (each for each in code.document.blocks("provider") if each.labels):
                name = block.labels[0].removesuffix("-beta")
                rows = module.project.memo(Index).rows(name, f"provider.{name}")
                yield from self._of_block(Subject(module, block, code), rows)

    def _of_block(self, subject: Subject, rows: list[Named]) -> Iterator[Finding | Note]:
        def spots(site: Site) -> Iterator[tuple[str, int]]:
            return ((code.document.path, code.start) for code in site.code)

        crossed = self._module.settings.upgrade
        wanted = (x for x in rows if not x[1].is_only_for_upgrades or x[1].dependency in crossed)
        found = sites(subject, wanted)
        for each in wording.first_words(found, spots, lambda x: self._standing(subject, x.change)):
            yield from self._told(*each)
        yield from self._unfollowed(subject, rows)

    def _told(self, site: Site, status: Standing) -> Iterator[Finding | Note]:
        change, block = site.change, site.subject.block
        if change.cured_by:
            self.needs.append((change, None))
            return
        names = [step.name or (block.labels or change.types)[0] for step in site.steps]
        names = names[:1] if not site.steps[0].path else names
        message = wording.message(change, status, site.steps[0].cure, names)
        if change.is_note:
            yield Note(Step(f"{message} {change.advice}"))
            return
        found = self._placed(site, message, self._fix(site, status))
        is_deployed = status.is_certain or not is_library(self._module)
        found = wording.labelled(found, site.name, change, wording.severity_of(status, is_deployed))
        self.needs.append((change, found))
        yield found

    def _fix(self, site: Site, status: Standing) -> Fix:
        from codemods.terraform.upgrading.curing import cure

        change, subject = site.change, site.subject
        try:
            fix = cure(site)
        except Declined as why:
            return wording.declined(change, why)
        is_excused = change.safe_when and holds(self._module, subject.block, change.safe_when)
        caveats = [
            None if is_excused else change.unsafe,
            None if site.is_certain else wording.UNSURE,
        ]
        if change.is_for_any_version and not change.needs:
            return Fix.of(fix.edits, fix.reason, *caveats)._replace(claims=fix.claims)
        return wording.judged(change, status, self._now(subject, change), fix, *caveats)

    def _placed(self, site: Site, message: str, fix: Fix) -> Finding:
        block, at, code = site.subject.block, site.code[0], site.subject.generated
        if code:
            if others := other_users(self._module.project, code.path):
                fix = Fix.declined(
                    f"{others[0].path} takes it too. Upgrade all that do in one run."
                )
            try:
                fix = fix._replace(edits=tuple(code.edited(fix.edits))) if fix.edits else fix
            except Declined as why:
                fix = Fix.declined(str(why))
            here, name = code.place_of(at), address(block)
            return Finding(code.path, here.line, here.column, name, message, fix)
        if block.type == "terraform":
            return Finding(at.document.path, at.line, at.column, PROVIDERS, message, fix)
        if block.contains(at):
            return finding(self._module, block, message, fix, None if at is block else at)
        found = finding(self._module, block, message, fix)
        read = next(read for step in site.steps for read in step.reads)
        if read.module is not self._module or at.document.path.endswith(".json"):
            return found._replace(message=f"{message} {place(at)} reads it.")
        anchors = (blocks_around(read.argument)[0].line, read.argument.line)
        return found._replace(
            path=at.document.path, line=at.line, column=at.column, anchors=anchors
        )

    def _unfollowed(self, subject: Subject, rows: list[Named]) -> Iterator[Note]:
        """Whatever reads the whole object out of our sight may read an old name."""
        names = []
        for _, change in rows:
            steps = ((cure, path) for cure, path in change.steps if path and "." not in path)
            moved = [path for cure, path in steps if isinstance(cure, cures.Rename | cures.Nest)]
            is_upgraded = change.dependency in self._module.settings.upgrade
            if not moved or (change.deprecated and not change.removed):
                continue
            is_set = change.is_for_any_version or any(x in subject.block.attributes for x in moved)
            if (is_set or is_upgraded) and subject.reads.escapes:
                status = self._standing(subject, change)
                since = status and status.since
                is_crossed = (
                    is_upgraded and since and self._before(change.dependency).admits("0", since)
                )
                names += moved if status and (is_set or is_crossed) else []
        for escape in subject.reads.escapes if names else ():
            yield Note(
                Step(
                    f"At {place(escape.code)}, all of {address(subject.block)} goes into "
                    f"{escape.into}, where its reads can't be followed. Check that nothing there "
                    f"reads {' or '.join(f'`{name}`' for name in dict.fromkeys(names))}."
                )
            )

    def _standing(self, subject: Subject, change: Change) -> Standing | None:
        if change.is_for_any_version:
            return Standing("deprecated")
        name = change.dependency
        is_crossed = change.changed and name in self._module.settings.upgrade
        return standing(
            change, self._now(subject, change), self._before(name) if is_crossed else None
        )

    def _now(self, subject: Subject, change: Change) -> Versions:
        if change.module:
            return called_version(subject.block)
        return versions(self._module, change.dependency)

    def _versions_before(self, name: str) -> Versions:
        """Code that sets what a version refuses was never deployed with that version."""
        declared = versions_before(self._module, name)
        if name in self._module.settings.assume_version:
            return declared
        old = Module(self._module.project.as_deployed, self._module.folder)
        ends = [
            version(site.change.removed)
            for subject, rows in (subjects(old) if not old.errors(needed=True) else ())
            for site in sites(subject, (x for x in rows if x[1].dependency == name))
            if site.change.removed and site.is_certain and _is_written(site)
        ]
        shown = declared._replace(spans=((OLDEST, min(ends)),)) if ends else declared
        return both if (both := declared.both(shown)).spans else shown


def _is_written(site: Site) -> bool:
    return any(isinstance(code, hcl.Item) for code in site.code)
