"""Which programs and modules a change can affect."""

import os
import posixpath
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import filterfalse
from pathlib import PurePosixPath

from codemods.engine.project import Project
from codemods.engine.selection import Selection
from codemods.engine.tree import BEARING, DATA, PROJECT_FILES, upward
from codemods.errors import FileError
from codemods.gathering import reachable
from codemods.python import folders as python
from codemods.terraform.deployments import LOCK_FILE, VARIABLE_FILES
from codemods.terraform.files import SUFFIXES, is_loaded
from codemods.terraform.module import Module
from codemods.terraform.reach import naming, reached
from codemods.terraform.terragrunt import is_unit_file, units
from codemods.typescript import folders as typescript
from codemods.typescript.manifests import Manifests

_PROSE = (".md", ".rst", "LICENSE", "CODEOWNERS")
_NOT_FOR_NODE = (".py", ".tsx", ".jsx")


class Affected:
    """`changed` are the paths that differ between the two projects, fixes included."""

    def __init__(self, before: Project, selection: Selection, changed: set[str]) -> None:
        self.before = before
        self._after = after = selection.project
        self._selection = selection
        self._changed = changed
        self._gone = [path for path in changed if path not in after.files(posixpath.dirname(path))]

    def programs(self) -> list[str]:
        """Those that were asked for, and in whose folder something differs."""
        asked = _owners(self._asked_for, self._programs)
        inside = (path for path in self._changed if not path.endswith((*SUFFIXES, LOCK_FILE)))
        return sorted(asked & _owners(inside, self._programs))

    def programs_using_shared_files(self) -> list[str]:
        """Others that may import or read a changed file. Only running them would tell."""
        shared = [path for path in self._changed if _may_be_read(path)]
        others = _owners(self._asked_for, self._programs).difference(self.programs())
        return sorted(folder for folder in others if self._may_use(folder, shared))

    def libraries(self) -> list[str]:
        """Changed Pulumi code outside any program. Only a program that imports it can check it."""
        return sorted(
            path
            for path in self._changed.intersection(self._selection.paths)
            if not _owners([path], self._programs) and self._is_pulumi_code(path)
        )

    def stale_builds(self, scripts: Sequence[str]) -> dict[str, str]:
        """For each package, a compiled file among these that is as it was, and a changed source."""
        folders, manifests = self._after.memo(typescript.Folders), self._after.memo(Manifests)
        listed = set(folders.all_files)
        sources = set(filter(folders.is_source, self._changed & listed))
        builds = {
            manifests.package_around(posixpath.dirname(path)): path
            for path in sorted(set(scripts) - self._changed, reverse=True)
            if folders.is_code(path) and not path.endswith("ts")
            if not (path in listed and folders.is_source(path))
            if not folders.is_sdk(posixpath.dirname(path))
        }
        return {
            builds[package]: path
            for path in sorted(sources.difference(scripts))
            if (package := manifests.package_around(posixpath.dirname(path))) in builds
            and not typescript.is_test(path, package or "")
        }

    def gone_programs(self) -> list[str]:
        return sorted(_folders(path for path in self._gone if path.endswith(PROJECT_FILES)))

    def modules(self) -> list[str]:
        """Those that differ, and their callers at any remove."""
        modules = _folders(filter(is_loaded, [*self._after.code_files, *self._changed]))
        code = {path for path in self._changed if is_loaded(path) or path.endswith(LOCK_FILE)}
        others = self._changed - self.inputs
        data = [path for path in others if _may_be_read(path) and not path.endswith(".py")]
        owners = _owners(data, modules | self._programs) - self._programs
        owners.update(reached(self._after, [x for x in data if x.endswith(DATA)]))
        read = [x for x in others if _may_be_read(x) and not _owners([x], self._programs - {""})]
        owners.update(naming(self._after, read))
        differing = list((_folders(code) | owners) & modules)
        # A file that is linked into several modules changes them all.
        differing += _folders(p for p in self._asked_for if self._after.tree.resolve(p) in code)
        affected = set(reachable(differing, self._callers))
        asked = _folders(filter(is_loaded, self._asked_for))
        return sorted(folder for folder in affected & asked if not self._is_absorbed(folder))

    @cached_property
    def inputs(self) -> set[str]:
        """The changed files that belong to some deployments of a module, and not to all."""
        return {x for x in self._changed if x.endswith(VARIABLE_FILES) or is_unit_file(x)}

    def modules_given_inputs(self) -> list[str]:
        """With the folders of Terragrunt units. A file of inputs may be all that was asked for."""
        paths = [x for x in self._changed if not x.endswith(LOCK_FILE) and not is_loaded(x)]
        asked = _folders(self._asked_for)
        found = reached(self._after, [x for x in paths if x.endswith(BEARING["terraform"])])
        # A unit may read Terraform's code too, to generate it.
        code = {path for path in self._changed if is_loaded(path)}
        readers = [x for x in self._after.memo(units).values() if code and code & x.files_read()]
        found += (y for x in readers for y in (x.folder, x.module_folder) if y is not None)
        is_asked = any(map(self._selection.covers, self.inputs))
        return [folder for folder in found if is_asked or folder in asked]

    def touches(self, paths: Iterable[str]) -> bool:
        return not self._changed.isdisjoint(paths)

    def is_excluded(self, module: Module) -> bool:
        return all(map(self._selection.excludes, module.paths))

    @cached_property
    def _asked_for(self) -> list[str]:
        """What lies under the PATH arguments now, or did before."""
        given = set(self._after.settings.paths)
        gone = (path for path in self._gone if not given.isdisjoint(upward(path)))
        return [*self._selection.paths, *filterfalse(self._selection.excludes, gone)]

    @cached_property
    def _programs(self) -> set[str]:
        paths = [*self._after.code_files, *self._selection.paths, *self._gone]
        return _folders(path for path in paths if posixpath.basename(path) in PROJECT_FILES)

    def _is_pulumi_code(self, path: str) -> bool:
        scripts = self._after.memo(typescript.Folders)
        if scripts.is_code(path):
            is_own = scripts.is_source(path) and not typescript.is_test(path, "")
            return is_own and scripts.uses_pulumi(path)
        return (
            path.endswith(".py")
            and not posixpath.basename(path).startswith(("test_", "conftest."))
            and b"pulumi" in (self._after.tree.read(path) or b"")
        )

    def _may_use(self, program: str, paths: list[str]) -> bool:
        """A file of another program counts only if this one names that program or that file."""
        scripts = self._after.memo(typescript.Folders)
        if is_node := scripts.is_program(program):
            # Its imports can be followed, and an application's code often lies beside it.
            sides = (self._after, self.before)
            now, was = (x.memo(typescript.Folders).code_run_with(program) for x in sides)
            if self.touches([*now, *was]) or self.stale_builds(now):
                return True
            paths = [x for x in paths if not scripts.is_code(x) and not x.endswith(_NOT_FOR_NODE)]
        names: set[str] = set()
        for path in paths:
            owner = next(iter(_owners([path], self._programs)), "")
            if not owner or owner in upward(program):
                return True
            names |= {posixpath.basename(owner), *PurePosixPath(path).relative_to(owner).parts[:-1]}
            names.add(PurePosixPath(path).stem)
        names -= {"__main__", "__init__", "Pulumi", "requirements", "package", "tsconfig"}
        files = (scripts if is_node else self._after.memo(python.Folders)).files_of(program)
        texts = [self._after.tree.read(file) or b"" for file in files]
        linked = any(self._after.tree.resolve(file) in paths for file in files)
        return linked or any(os.fsencode(name) in text for name in names for text in texts)

    def _callers(self, folder: str) -> list[str]:
        callers = []
        for project in (self.before, self._after):
            # A caller that can't be parsed is reported by the rules, or by its own check.
            with suppress(FileError):
                callers += [caller.folder for caller, _ in Module(project, folder).callers]
        return callers

    def _is_absorbed(self, folder: str) -> bool:
        """A module that is gone needs no check of its own if it was only called, or has moved."""
        if Module(self._after, folder).paths:
            return False
        moved = set(self._after.renamed().values())
        return bool(self._callers(folder)) or moved.issuperset(Module(self.before, folder).paths)


def _owners(paths: Iterable[str], units: set[str]) -> set[str]:
    """For each path, the nearest of `units` that holds it."""
    nearest = (next((f for f in upward(path) if f in units), None) for path in paths)
    return {folder for folder in nearest if folder is not None}


def _folders(paths: Iterable[str]) -> set[str]:
    return set(map(posixpath.dirname, paths))


def _may_be_read(path: str) -> bool:
    """Whether code elsewhere could plausibly depend on this file."""
    hidden = any(part.startswith(".") for part in path.split("/"))
    return not hidden and not path.endswith((*_PROSE, *SUFFIXES))
