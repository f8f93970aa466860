"""Pulumi in TypeScript and JavaScript, for the engine. Importing this loads no parser."""

import posixpath
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from codemods.engine.findings import Edit
from codemods.engine.project import Project
from codemods.engine.source import Source
from codemods.gathering import grouped
from codemods.typescript.folders import Folders
from codemods.typescript.program import TypeScriptProgram

if TYPE_CHECKING:
    from codemods.pulumi.program import Program


class TypeScript:
    def units(self, project: Project, paths: Sequence[str]) -> Mapping[str, Sequence[str]]:
        folders, units = project.memo(Folders), {}
        for unit, given in grouped((folders.unit_of(path), path) for path in paths).items():
            folders.asked_for[unit].update(given)
            own = set(folders.files_of(unit))
            units[unit] = [path for path in given if path in own]
        return {unit: given for unit, given in units.items() if given}

    def reached(self, project: Project, paths: Collection[str]) -> Iterable[str]:
        from codemods.typescript.base.risk import Risk

        assert project.base
        folders, old = project.memo(Folders), project.base.memo(Folders)
        code = list(filter(folders.is_code, paths))
        if not (code or folders.all_files):
            return ()
        risk, asked = project.memo(Risk), set(code)
        units = {*folders.programs(), *map(folders.unit_of, risk.harmed)}
        units |= set(filter(old.is_program, map(old.unit_of, code)))
        if len(code) == len(paths) and not project.settings.whole_change:
            units = {
                unit
                for unit in units
                if any(not asked.isdisjoint(each.code_run_with(unit)) for each in (folders, old))
            }
        found = {unit for unit in units if risk.concerns(TypeScriptProgram(project, unit))}
        if project.settings.whole_change:
            beside = set(map(posixpath.dirname, code))
            others = [path for path in folders.all_files if posixpath.dirname(path) in beside]
            found |= self.units(project, others).keys()
        return found

    def upgraded_with(self, project: Project, paths: Sequence[str]) -> Mapping[str, Sequence[str]]:
        return {}

    def load(self, project: Project, folder: str) -> "Program":
        return TypeScriptProgram(project, folder)

    def rewrite(self, project: Project, source: Source, edits: Sequence[Edit]) -> str:
        from codemods.typescript.writing.editor import rewritten

        program = TypeScriptProgram(project, project.memo(Folders).unit_of(source.path))
        return rewritten(program.files.get(source.path), edits)

    def confirm(self, before: Source, after: Source) -> None:
        from codemods.typescript.reading.syntax import require_valid

        require_valid(after)


LANGUAGE = TypeScript()
