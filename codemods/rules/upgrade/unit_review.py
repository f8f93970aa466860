"""A finding for each of the user's rows on modules that a Terragrunt unit calls for."""

from collections.abc import Iterator

import hcl_rewrite as hcl
from codemods.catalogue.upgrades import cures
from codemods.catalogue.upgrades.changes import Change, Standing, standing
from codemods.catalogue.upgrades.index import Index
from codemods.engine.findings import Finding, Fix
from codemods.engine.project import Project
from codemods.engine.versions import Versions
from codemods.gathering import grouped
from codemods.rules.upgrade import wording
from codemods.terraform.terragrunt import TerragruntUnit
from codemods.terraform.upgrading.units import Naming, namings
from codemods.terraform.version_constraints import module_version

_VERSIONED = "The row holds from some version of the module on. Check that the unit has that."
_SHARED = "It is set in JSON, or in a place that may serve other code too. Change it by hand."


def unit_findings(project: Project, unit: TerragruntUnit) -> Iterator[Finding]:
    for name, change in project.memo(Index).own.items():
        for cure, path in change.steps if change.module else ():
            named = namings(project, unit, change.module or "", path) if path else ()
            for runner, found in grouped((each.runner, each) for each in named).items():
                known = module_version(runner.source, runner.path)
                status = standing(change, known, None) if known else Standing("deprecated")
                if path and status:
                    at, fix = found[0].code, _fix(change, cure, path, found, known)
                    message = wording.message(change, status, cure, [path])
                    told = Finding(at.document.path, at.line, at.column, unit.path, message, fix)
                    yield wording.labelled(told, name, change, wording.severity_of(status, True))


def _fix(
    change: Change, cure: cures.Cure, old: str, found: list[Naming], known: Versions | None
) -> Fix:
    if not isinstance(cure, cures.Rename) or cure.converts:
        return Fix.declined(change.advice)
    if not all(each.is_own for each in found):
        return Fix.declined(_SHARED)
    edits = (edit for each in found for edit in hcl.replace(each.code, cures.new_name(cure, old)))
    if known:
        return Fix.of(edits, change.unsafe, known.caveat(change.needs or "0"))
    return Fix.of(edits, change.unsafe, None if change.is_for_any_version else _VERSIONED)
