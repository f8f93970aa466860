"""Pulumi in Python, for the engine. Importing this loads no parser."""

import posixpath
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from codemods.engine.findings import Edit
from codemods.engine.project import Project
from codemods.engine.source import Source
from codemods.errors import FileError
from codemods.python.folders import Folders
from codemods.python.program import PythonProgram
from codemods.python.sources import require_valid

if TYPE_CHECKING:
    from codemods.pulumi.program import Program


class Python:
    def units(self, project: Project, paths: Sequence[str]) -> Mapping[str, Sequence[str]]:
        folders = project.memo(Folders)
        units = defaultdict(list)
        for path in paths:
            unit = folders.unit_of(path)
            if folders.is_program(unit) or _mentions_pulumi(project, path):
                units[unit].append(path)
                folders.asked_for[unit].add(path)
        return units

    def reached(self, project: Project, paths: Collection[str]) -> Iterable[str]:
        from codemods.python.base.risk import Risk

        folders, risk = project.memo(Folders), project.memo(Risk)
        code = [path for path in paths if path.endswith(".py")]
        units = set(map(folders.unit_of, code))
        if any(map(folders.is_settings, paths)) or not all(map(folders.is_program, units)):
            units |= {*folders.programs(), *map(folders.unit_of, risk.harmed)}
        found = {unit for unit in units if risk.concerns(PythonProgram(project, unit))}
        if project.settings.whole_change:
            beside = set(map(posixpath.dirname, code))
            others = (x for x in project.code_files if posixpath.dirname(x) in beside)
            found |= self.units(project, [path for path in others if path.endswith(".py")]).keys()
        return found

    def upgraded_with(self, project: Project, paths: Sequence[str]) -> Mapping[str, Sequence[str]]:
        return {}

    def load(self, project: Project, folder: str) -> "Program":
        return PythonProgram(project, folder)

    def rewrite(self, project: Project, source: Source, edits: Sequence[Edit]) -> str:
        from codemods.python.writing.directives import kept_on_first_lines
        from codemods.python.writing.formatting import laid_out
        from codemods.python.writing.tidying import tidied

        program = PythonProgram(project, project.memo(Folders).unit_of(source.path))
        file = program.files.get(source.path)
        return kept_on_first_lines(file, tidied(file, laid_out(file, edits)))

    def confirm(self, before: Source, after: Source) -> None:
        require_valid(after, like=before)


def _mentions_pulumi(project: Project, path: str) -> bool:
    try:
        return b"pulumi" in (project.tree.read(path) or b"")
    except FileError:
        return False


LANGUAGE = Python()
