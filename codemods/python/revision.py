"""A program as it is today or at the base. libcst is loaded only once a file is parsed."""

from __future__ import annotations

import posixpath
from functools import cached_property
from typing import TYPE_CHECKING

from codemods.engine.findings import Note
from codemods.engine.project import Project
from codemods.engine.tree import PROJECT_FILES
from codemods.python.folders import Folders
from codemods.python.sources import Sources

if TYPE_CHECKING:
    from codemods.pulumi.instances import Inventory
    from codemods.pulumi.stacks import Stacks
    from codemods.python.reading.file import Files


class Revision(Sources):
    def __init__(self, project: Project, folder: str) -> None:
        super().__init__(project, folder)
        self.notes: list[Note] = []
        self.inventories: dict[object, Inventory] = {}  # those that are asked for again

    @cached_property
    def files(self) -> Files:
        from codemods.python.reading.file import Files

        return Files(self)

    @cached_property
    def at_base(self) -> Revision | None:
        """Its folder may have moved since."""
        base, folder = self.project.base, self.folder
        if base is None:
            return None
        if not base.memo(Folders).python_files(folder):
            marks = (posixpath.join(folder, name) for name in PROJECT_FILES)
            was = next(filter(None, map(self.project.renamed().get, marks)), None)
            if was is None and not base.memo(Folders).is_program(folder):
                return None
            folder = posixpath.dirname(was) if was else folder
        latest = base.memo(_latest)
        if not latest or latest[0].folder != folder:
            latest[:] = [Revision(base, folder)]
        return latest[0]

    @property
    def is_gone(self) -> bool:
        """Whether it was a program, of which nothing is left. That deletes nothing."""
        base = self.project.base
        return (
            self.is_library
            and not self.paths
            and bool(base and base.memo(Folders).is_program(self.folder))
        )

    @property
    def old_stacks(self) -> Stacks | None:
        return self.at_base.stacks if self.at_base and not self.at_base.is_library else None


def _latest(base: Project) -> list[Revision]:
    """The program that was last read at the base, which each pass of fixes asks for again."""
    return []
