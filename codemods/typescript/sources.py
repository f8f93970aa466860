"""The text of a Node.js program, or of a package or folder outside any. This loads no parser."""

import posixpath
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from codemods.engine.project import Project
from codemods.engine.source import Source
from codemods.engine.versions import Versions
from codemods.errors import FileError
from codemods.pulumi.adapter.sources import BaseSources
from codemods.typescript.folders import Folders, is_test
from codemods.typescript.manifests import Manifests
from codemods.typescript.screening import spelled

if TYPE_CHECKING:
    from codemods.pulumi.pins import Pin


class Sources(BaseSources):
    LAYOUT = Folders
    folders: Folders

    @property
    def entry(self) -> str | None:
        """The file that Pulumi runs, or its source. It may lie outside the folder."""
        return self.folders.entry(self.folder)

    def module_path(self, specifier: str, importer: str) -> str | None:
        """The project's own file; None for an installed package or a provider's generated SDK."""
        return self.folders.module_path(specifier, importer)

    def paths_with(self, needles: tuple[str, ...]) -> Iterator[str]:
        return super().paths_with(spelled(needles))

    def users_of(self, home: str, word: str) -> Iterator[str]:
        """The files that may use a name from `home`, in the whole project."""
        if home not in self._users:
            paths = sorted({*self.paths, *self.folders.dependents([home])})
            self._users[home] = [path for path in paths if not self.is_test(path)]
        needle = word.encode()
        return (path for path in self._users[home] if needle in self.folders.read(path))

    def is_test(self, path: str) -> bool:
        return path not in self._run and is_test(path, self.folder)

    def is_essential(self, path: str) -> bool:
        if path in self._run:
            return True
        return self.folders.uses_pulumi(path) and not self.is_test(path)

    def errors(self, needed: bool) -> list[FileError]:
        manifests = self.project.memo(Manifests)
        folders = dict.fromkeys(map(posixpath.dirname, filter(self.is_essential, self.paths)))
        broken = {error.path: error for each in folders for error in manifests.errors(each)}
        return [
            *(x for x in broken.values() if not self.is_excluded(x.path)),
            *super().errors(needed),
        ]

    @property
    def install_command(self) -> str:
        from codemods.typescript.pins import install_command

        return install_command(self.project, self.folder)

    @cached_property
    def _users(self) -> dict[str, list[str]]:
        return {}

    @cached_property
    def _run(self) -> frozenset[str]:
        return frozenset(self.folders.run_by(self.folder))

    def _require_valid(self, source: Source) -> None:
        from codemods.typescript.reading.syntax import require_valid

        require_valid(source)

    def _declared(self, project: Project, name: str) -> Versions | None:
        from codemods.typescript.versions import declared_versions

        return declared_versions(project, self.folder, name)

    def _pins(self, folder: str, name: str) -> "list[Pin]":
        from codemods.typescript.pins import pins

        return pins(self.project, folder, name)
