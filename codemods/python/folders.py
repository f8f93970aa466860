"""Which program a Python file belongs to, which file an import means, and its TOML files."""

import posixpath
import sys
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Any

from codemods.engine.config import parse_toml
from codemods.engine.project import Project
from codemods.engine.tree import WorkingTree, upward
from codemods.gathering import grouped
from codemods.pulumi.adapter.layout import Layout

_SDK_FILES = ("_utilities.py", "pulumi-plugin.json", "pulumiplugin.json")
_TESTS = ("*/test_*.py", "*_test.py", "*/conftest.py", "*/tests/*", "*/test/*")


def is_test(path: str, unit: str) -> bool:
    inside = "/" + path.removeprefix(posixpath.join(unit, ""))
    return any(fnmatchcase(inside, glob) for glob in _TESTS)


class Folders(Layout):
    """Get it with `project.memo(Folders)`."""

    LANGUAGE = "python"

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._modules: dict[tuple[str, str], str | None] = {}
        self._tomls: dict[str, dict[str, Any]] = {}

    def toml(self, path: str) -> dict[str, Any]:
        """Empty if there is no such file. Raises FileError."""
        if path not in self._tomls:
            source = self._project.find(path)
            self._tomls[path] = parse_toml(source) if source else {}
        return self._tomls[path]

    def is_sdk(self, folder: str) -> bool:
        is_named_so = posixpath.basename(folder).startswith(("pulumi_", "pulumiverse_"))
        return is_named_so and (self.has(folder, *_SDK_FILES) or is_test(f"{folder}/", ""))

    def unit_of(self, path: str) -> str:
        """The nearest program; outside any, the outermost package, or else the file's folder."""
        folders = list(upward(posixpath.dirname(path)))
        if (program := self.program_around(folders[0])) is not None:
            return program
        packages = (folder for folder in reversed(folders) if self.has(folder, "__init__.py"))
        return next(packages, folders[0])

    def files_of(self, unit: str) -> list[str]:
        tree = self._project.tree
        if not isinstance(tree, WorkingTree):
            return self._project.memo(_files_by_unit).get(unit, [])
        reaches_down = self.is_program(unit) or self.has(unit, "__init__.py")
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
            # A package elsewhere in the project is installed.
            homes = self._project.memo(_packages).get(top, [])
            yield self._module_in(homes[0], name) if len(homes) == 1 else None

    def _module_in(self, root: str, name: str) -> str | None:
        path = posixpath.join(root, *name.split(".")).rstrip("/")
        if name and self.is_sdk(posixpath.join(root, name.partition(".")[0])):
            return None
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
