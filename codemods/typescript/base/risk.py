"""Which programs and libraries a change may harm, by their imports. This loads no parser."""

from __future__ import annotations

import posixpath
from functools import cached_property

from codemods.engine.project import Project
from codemods.pulumi.adapter.revision import BaseRevision
from codemods.tracing.risk import BaseRisk
from codemods.typescript.folders import Folders
from codemods.typescript.revision import Revision


class Risk(BaseRisk):
    REVISION = Revision
    _folders: Folders

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._old = (project.base or project).memo(Folders)
        self._edited = set(filter(self._folders.is_code, project.changed))
        # Then an import that is the same may lead elsewhere, or to other data.
        self._may_be_rewired = any(
            not path.endswith(".py") and not (path in self._edited and self._is_in_both(path))
            for path in project.changed
        )

    @cached_property
    def harmed(self) -> set[str]:
        return {
            path
            for folders in (self._folders, self._old)
            for unit in folders.libraries
            for path in self._harmed_in(folders, unit)
            if folders.is_shared(path)
        }

    @cached_property
    def _harmed_names(self) -> set[str]:
        return {word for path in self.harmed for word in self._folders.words(path)}

    def _may_harm(self, program: BaseRevision) -> bool:
        folder = program.folder
        if self._folders.entry(folder) != self._old.entry(folder):
            return program.at_base is not None
        if any(map(self._differs, self._folders.code_run_with(folder))):
            return True
        # A file that is no Pulumi code any more, and that nothing is known to import.
        own = (path for path in self._edited if self._old.unit_of(path) == folder)
        return any(path in self._old.files_of(folder) for path in own)

    def _harmed_in(self, folders: Folders, unit: str) -> list[str]:
        paths = folders.code_run_with(unit)
        return folders.leading_to(filter(self._differs, paths), paths)

    def _differs(self, path: str) -> bool:
        if path in self._edited or self._project.tree.resolve(path) in self._edited:
            return True
        if not self._may_be_rewired:
            return False
        now, before = self._folders, self._old
        data = (*now.data_of(path), *before.data_of(path))
        is_data_edited = not self._project.changed.isdisjoint(data)
        return is_data_edited or now.imported(path) != before.imported(path)

    def _is_in_both(self, path: str) -> bool:
        return all(each.has(*posixpath.split(path)) for each in (self._folders, self._old))
