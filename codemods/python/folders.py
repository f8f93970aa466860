"""Which program a Python file belongs to, which file an import means, and its TOML files."""

import posixpath
import sys
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from codemods.engine.config import parse_toml
from codemods.engine.project import Project
from codemods.engine.tree import WorkingTree, upward
from codemods.gathering import grouped

PROJECT_FILES = ("Pulumi.yaml", "Pulumi.yml")


def table(data: Any, *keys: str) -> dict[str, Any]:
    """The nested table, or an empty one where there is none."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, dict) else {}


class Folders:
    """Get it with `project.memo(Folders)`."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._names: dict[str, frozenset[str]] = {}
        self._modules: dict[tuple[str, str], str | None] = {}
        self._tomls: dict[str, dict[str, Any]] = {}
        self.asked_for: dict[str, set[str]] = defaultdict(set)
        """By unit. A file named on the command line counts even if git ignores it."""

    def has(self, folder: str, *names: str) -> bool:
        if folder not in self._names:
            listing = self._project.tree.files(folder)
            self._names[folder] = frozenset(map(posixpath.basename, listing))
        return not self._names[folder].isdisjoint(names)

    def toml(self, path: str) -> dict[str, Any]:
        """Empty if there is no such file. Raises FileError."""
        if path not in self._tomls:
            source = self._project.find(path)
            self._tomls[path] = parse_toml(source) if source else {}
        return self._tomls[path]

    def is_program(self, folder: str) -> bool:
        return self.has(folder, *PROJECT_FILES)

    def unit_of(self, path: str) -> str:
        """The nearest program; outside any, the outermost package, or else the file's folder."""
        folders = list(upward(posixpath.dirname(path)))
        programs = (folder for folder in folders if self.is_program(folder))
        packages = (folder for folder in reversed(folders) if self.has(folder, "__init__.py"))
        return next(programs, next(packages, folders[0]))

    def python_files(self, unit: str) -> list[str]:
        tree = self._project.tree
        if not isinstance(tree, WorkingTree):
            return self._project.memo(_files_by_unit).get(unit, [])
        reaches_down = self.has(unit, *PROJECT_FILES, "__init__.py")
        paths = tree.walk(unit) if reaches_down else tree.files(unit)
        found = {path for path in paths if path.endswith(".py") and self.unit_of(path) == unit}
        return sorted(found | self.asked_for[unit])

    def module_path(self, module: str, importer: str) -> str | None:
        """The project's file for a dotted module name, which may be relative."""
        key = module, posixpath.dirname(importer)
        if key not in self._modules:
            self._modules[key] = next(filter(None, self._candidates(*key)), None)
        return self._modules[key]

    def _candidates(self, module: str, folder: str) -> Iterator[str | None]:
        name = module.lstrip(".")
        top = name.partition(".")[0]
        if dots := len(module) - len(name):
            roots = list(upward(folder))[dots - 1 : dots]
            yield from (self._module_in(root, name) for root in roots)
        elif top != "pulumi" and top not in sys.stdlib_module_names:
            for root in upward(folder):
                # Inside a package, a sibling is reached through the package's name.
                if not top.startswith("pulumi_") or not self.has(root, "__init__.py"):
                    yield self._module_in(root, name)
                    yield self._module_in(posixpath.join(root, "src"), name)
            # A package elsewhere in the project is installed. A generated SDK stays a library.
            homes = [] if top.startswith("pulumi_") else self._project.memo(_packages).get(top, [])
            yield self._module_in(homes[0], name) if len(homes) == 1 else None

    def _module_in(self, root: str, name: str) -> str | None:
        path = posixpath.join(root, *name.split(".")).rstrip("/")
        if self.has(path, "__init__.py"):
            return posixpath.join(path, "__init__.py")
        folder, stem = posixpath.split(path)
        return f"{path}.py" if name and self.has(folder, f"{stem}.py") else None


def _files_by_unit(project: Project) -> dict[str, list[str]]:
    paths = sorted(path for path in project.code_files if path.endswith(".py"))
    return grouped((project.memo(Folders).unit_of(path), path) for path in paths)


def _packages(project: Project) -> dict[str, list[str]]:
    """For each name of a top-level package, the folders that hold one."""
    marks = (path for path in project.code_files if path.endswith("/__init__.py"))
    packages = set(map(posixpath.dirname, marks))
    places = map(posixpath.split, sorted(packages))
    return grouped((name, home) for home, name in places if home not in packages)
