"""Which program or package a file belongs to, and which files are Pulumi code at all."""

import posixpath
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import cache, cached_property, lru_cache

from codemods.engine.project import Project
from codemods.engine.tree import NEVER_SEARCHED, PACKAGE, PROJECT_FILES, WorkingTree, upward
from codemods.errors import FileError
from codemods.gathering import grouped, reachable
from codemods.pulumi.adapter.layout import Layout
from codemods.typescript.manifests import Manifests, is_installed, joined
from codemods.typescript.modules import JSON, Modules
from codemods.typescript.screening import imports_pulumi, specifiers, words_in

_FILES_KEPT = 2048
_TEST = re.compile(r"/(?:tests?|__tests__|__mocks__)/|[./](?:test|spec)\.\w+$")


def is_test(path: str, unit: str) -> bool:
    return _TEST.search("/" + path.removeprefix(posixpath.join(unit, ""))) is not None


class Folders(Layout):
    """Get it with `project.memo(Folders)`. It goes by the files as they were saved."""

    LANGUAGE = "typescript"

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._modules = project.memo(Modules)
        self.read = lru_cache(_FILES_KEPT)(self._read)
        self.imported = cache(self._imported)
        self._named = cache(self._find_named)
        self.uses_pulumi = cache(self._uses_pulumi)
        self.words = cache(self._words)
        self._in_sdk = cache(self._is_sdk)
        self.entry = cache(self._entry)
        self.run_by = cache(self._run_by)
        self._unit_at = cache(self._find_unit)
        self._files = cache(self._find_files)

    def unit_of(self, path: str) -> str:
        """The nearest program; outside any, the nearest package, or else the file's folder."""
        return self._unit_at(posixpath.dirname(path))

    def files_of(self, unit: str) -> list[str]:
        """Those that have to do with Pulumi. An application's code may lie among them."""
        return self._files(unit, frozenset(self.asked_for[unit]))

    def is_code(self, path: str) -> bool:
        """What is installed is not, even if it is committed."""
        return super().is_code(path) and not is_installed(path)

    def is_source(self, path: str) -> bool:
        """Whether it is code that the project's authors write."""
        return (
            self.is_code(path)
            and not self._modules.is_compiled(path)
            and not self.is_sdk(posixpath.dirname(path))
        )

    def is_sdk(self, folder: str) -> bool:
        return self._in_sdk(folder)

    def module_path(self, specifier: str, importer: str) -> str | None:
        """Code or JSON. None for an installed package or a provider's generated SDK."""
        folder = posixpath.dirname(self._project.tree.resolve(importer))
        path = self._modules.find(specifier, folder)
        return None if path is None or self.is_sdk(posixpath.dirname(path)) else path

    def data_of(self, path: str) -> list[str]:
        """The JSON files that it imports."""
        return [each for each in self._named(path) if each.endswith(JSON)]

    def read_with(self, paths: Collection[str]) -> set[str]:
        """The JSON files that they import, and those that say where their imports lead."""
        manifests = self._project.memo(Manifests)
        above = {each for path in paths for each in upward(posixpath.dirname(path))}
        found = {each for folder in above for each in manifests.paths_in(folder)}
        return found.union(*map(self.data_of, paths))

    def keeps_imports(self, path: str) -> bool:
        """Whether the compiler keeps an import of which no value is used."""
        return any(self._project.memo(Manifests).options(posixpath.dirname(path)).keeping.values())

    def reach(self, paths: Iterable[str]) -> list[str]:
        """These files, and all that their imports may lead to."""
        return reachable(paths, self.imported)

    def dependents(self, paths: Iterable[str]) -> list[str]:
        """These files, and the Pulumi code whose imports may lead to them."""
        return reachable(paths, lambda path: self._importers.get(path, ()))

    def leading_to(self, paths: Iterable[str], among: Iterable[str]) -> list[str]:
        """These files, and those of the others whose imports may lead to them."""
        if not (found := list(paths)):
            return []
        importers = grouped((other, path) for path in among for other in self.imported(path))
        return reachable(found, lambda path: importers.get(path, ()))

    def code_run_with(self, unit: str) -> list[str]:
        """Its files, and those of other units that it may run."""
        return self.reach(dict.fromkeys([*self.run_by(unit), *self.files_of(unit)]))

    @cached_property
    def all_files(self) -> list[str]:
        code = filter(self.is_code, self._project.code_files)
        return [path for path in code if NEVER_SEARCHED.isdisjoint(path.split("/"))]

    @cached_property
    def units(self) -> list[str]:
        return [*self.programs(), *self.libraries]

    @cached_property
    def libraries(self) -> list[str]:
        return [unit for unit in self._by_unit if not self.is_program(unit) and self.files_of(unit)]

    @cached_property
    def _by_unit(self) -> dict[str, list[str]]:
        return grouped((self.unit_of(path), path) for path in self.all_files)

    @cached_property
    def _importers(self) -> dict[str, list[str]]:
        paths = {path: None for unit in self.units for path in self.code_run_with(unit)}
        return grouped((other, path) for path in paths for other in self.imported(path))

    def _find_unit(self, folder: str) -> str:
        program = self.program_around(folder)
        package = self._project.memo(Manifests).package_around(folder)
        return next(each for each in (program, package, folder) if each is not None)

    def _find_files(self, unit: str, asked_for: frozenset[str]) -> list[str]:
        own = set(filter(self.is_source, {*self._listed(unit), *asked_for}))
        found = [*self.run_by(unit), *filter(self.uses_pulumi, own)]
        if found and not self.run_by(unit):  # with no entry, any file may be the start of a run
            found = self.leading_to(found, own)
        return sorted(path for path in self.reach(found) if self.unit_of(path) == unit)

    def _listed(self, unit: str) -> list[str]:
        tree = self._project.tree
        if not isinstance(tree, WorkingTree):
            return self._by_unit.get(unit, [])
        reaches_down = self.is_program(unit) or self.has(unit, PACKAGE)
        paths = tree.walk(unit) if reaches_down else tree.files(unit)
        return [path for path in paths if self.unit_of(path) == unit]

    def _entry(self, folder: str) -> str | None:
        """The source of the file that Pulumi runs."""
        if not self.is_program(folder):
            return None
        main = folder
        if any(b"main" in self.read(posixpath.join(folder, name)) for name in PROJECT_FILES):
            from codemods.pulumi.stacks import Stacks

            with suppress(FileError):
                main = Stacks(self._project, folder).below("main")
        path = self._modules.at(main, is_folder=main == folder)
        return path if path and self.is_code(path) else None

    def _run_by(self, folder: str) -> list[str]:
        return self.reach(filter(None, [self.entry(folder)]))

    def _imported(self, path: str) -> list[str]:
        """At least the project's code that it imports."""
        return list(filter(self.is_code, self._named(path)))

    def _find_named(self, path: str) -> list[str]:
        found: list[str | None] = []
        for specifier, is_whole in specifiers(self.read(path)):
            if is_whole:
                found.append(self.module_path(specifier, path))
            elif specifier.startswith("."):
                start = joined(posixpath.dirname(path), specifier + "*")[:-1]
                found += (x for x in self.all_files if x.startswith(start) and self.is_source(x))
                near = (*self._project.tree.files(posixpath.dirname(start)), *self._project.changed)
                found += sorted(x for x in near if x.startswith(start) and x.endswith(JSON))
        return list(dict.fromkeys(filter(None, found)))

    def _uses_pulumi(self, path: str) -> bool:
        return imports_pulumi(self.read(path))

    def _words(self, path: str) -> frozenset[str]:
        return words_in(self.read(path).decode(errors="replace"))

    def _is_sdk(self, folder: str) -> bool:
        for name in ("utilities.ts", "utilities.js"):
            if self.has(folder, name):
                data = self.read(posixpath.join(folder, name))
                if b"this file was generated by" in data[:300] and b"getVersion" in data:
                    return True
        above = next((each for each in upward(folder) if each != folder), None)
        return above is not None and not self.is_program(folder) and self.is_sdk(above)

    def _read(self, path: str) -> bytes:
        with suppress(FileError):
            return self._project.tree.read(path) or b""
        return b""
