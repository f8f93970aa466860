"""The files of a program in which a change may have renamed something. This needs no libcst."""

import posixpath
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property

from codemods.engine.project import Project
from codemods.errors import FileError
from codemods.gathering import grouped
from codemods.python.base.outline import Outline, outline
from codemods.python.folders import PROJECT_FILES, Folders
from codemods.python.reading.native import is_too_large
from codemods.python.sources import Sources


def old_folder(program: Sources, base: Project) -> str | None:
    """Where the program is at the base: its folder may have moved since."""
    if base.memo(Folders).python_files(program.folder):
        return program.folder
    marks = (posixpath.join(program.folder, name) for name in PROJECT_FILES)
    was = next(filter(None, map(program.project.renamed().get, marks)), None)
    return posixpath.dirname(was) if was else None


class ChangedNames:
    """Get it with `project.memo(ChangedNames)`."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._folders = project.memo(Folders)
        changed = sorted(path for path in project.changed if path.endswith(".py"))
        self._by_unit = grouped((self._folders.unit_of(path), path) for path in changed)

    def disturbed_names(self, program: Sources) -> set[str] | None:
        """The names that may mean something else for its URNs; None if nothing can."""
        if posixpath.basename(program.folder).startswith("pulumi_") and program.is_library:
            return None  # a generated SDK
        changed = (x for x in self._by_unit.get(program.folder, ()) if not program.is_test(x))
        own = {name for path in changed for name in self._disturbed(path)}
        if any(posixpath.join(program.folder, x) in self._project.changed for x in PROJECT_FILES):
            own.add("")
        names, takers = self._with_dependents(own | self._shared_names, program.sources)
        return names if own or takers or not self._project.shortcuts else None

    def entry_points(self, program: Sources, names: set[str]) -> list[str]:
        """Of either version: its changed files, and those that use one of the names."""
        changed = self._project.changed if self._project.shortcuts else program.sources
        return [
            path
            for path, source in program.sources.items()
            if path in changed or _takes(program.project, path, names)
            if program.is_essential(path) and not (is_too_large(source) or program.is_test(path))
        ]

    @cached_property
    def _shared_names(self) -> set[str]:
        """What is disturbed outside any program."""
        is_program, unit_of = self._folders.is_program, self._folders.unit_of
        paths = (x for unit, own in self._by_unit.items() if not is_program(unit) for x in own)
        names = {name for path in paths for name in self._offered(path)}
        code = (path for path in self._project.code_files if path.endswith(".py")) if names else ()
        return self._with_dependents(names, [x for x in code if not is_program(unit_of(x))])[0]

    def _offered(self, path: str) -> set[str]:
        """What changed inside a component is found in its package, once for all its callers."""
        names = self._disturbed(path) - {""}
        old, new = self._outlines(path)
        if old and new and path in self._folders.asked_for[self._folders.unit_of(path)]:
            components = ((name, old.component_parameters(name)) for name in names)
            names -= {x for x, was in components if was and was == new.component_parameters(x)}
        return names

    def _outlines(self, path: str) -> tuple[Outline | None, Outline | None]:
        assert self._project.base
        return _outline(self._project.base, path), _outline(self._project, path)

    def _disturbed(self, path: str) -> set[str]:
        old, new = self._outlines(path)
        if old and new:
            return old.disturbed_by(new)
        return {"", *(name for each in (old, new) if each for name in each.definitions)}

    def _with_dependents(self, names: set[str], paths: Iterable[str]) -> tuple[set[str], set[str]]:
        """With the names of all that is built on them; and the files that use any."""
        found, fresh = set(names), names - {""}
        takers: set[str] = set()
        while fresh:
            taken = {path: each for path in paths if (each := _takes(self._project, path, fresh))}
            takers |= taken.keys()
            fresh = {name for each in taken.values() for name in each} - found - {""}
            found |= fresh
        return found, takers


def _outline(project: Project, path: str) -> Outline | None:
    with suppress(FileError):
        source = project.find(path)
        return outline(source.text if source and not is_too_large(source) else "")
    return None


def _takes(project: Project, path: str, names: set[str]) -> set[str]:
    """The file's definitions that are built on any of the names."""
    with suppress(FileError):
        text = project.source(path).text
        if used := {name for name in names if name and name in text}:
            found = _outline(project, path)
            return found.taking(used) if found else {""}
    return set()
