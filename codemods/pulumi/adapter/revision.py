"""A program as it is today or at the base."""

from __future__ import annotations

import posixpath
from abc import abstractmethod
from collections.abc import Collection
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from codemods.engine.findings import Note
from codemods.engine.project import Project
from codemods.engine.tree import PROJECT_FILES
from codemods.pulumi.adapter.sources import BaseSources

if TYPE_CHECKING:
    from codemods.pulumi.instances import Inventory
    from codemods.pulumi.stacks import Stack, Stacks


class BaseRevision(BaseSources):
    def __init__(self, project: Project, folder: str) -> None:
        super().__init__(project, folder)
        self.notes: list[Note] = []
        self.inventories: dict[object, Inventory] = {}  # those that are asked for again

    @abstractmethod
    def traced(
        self,
        stack: Stack,
        edited: Collection[str] | None,
        only: str | None,
        newer: Inventory | None,
    ) -> Inventory:
        """A run, with the `edited` files that it doesn't lead to; or `only` one definition.

        With None for the files, a run of nothing.
        """

    @cached_property
    def at_base(self) -> Self | None:
        """Its folder may have moved since."""
        base, folder = self.project.base, self.folder
        if base is None:
            return None
        layout = base.memo(self.LAYOUT)
        if not layout.files_of(folder):
            marks = (posixpath.join(folder, name) for name in PROJECT_FILES)
            was = next(filter(None, map(self.project.renamed().get, marks)), None)
            if was is None and not layout.is_program(folder):
                return None
            folder = posixpath.dirname(was) if was else folder
        latest = base.memo(_latest)
        if not latest or (latest[0].folders, latest[0].folder) != (layout, folder):
            latest[:] = [type(self)(base, folder)]
        found: Self = latest[0]
        return found

    @property
    def is_gone(self) -> bool:
        """Whether it was a program, of which nothing is left. That deletes nothing."""
        base = self.project.base
        return (
            self.is_library
            and not self.paths
            and bool(base and base.memo(self.LAYOUT).is_program(self.folder))
        )

    @property
    def old_stacks(self) -> Stacks | None:
        return self.at_base.stacks if self.at_base and not self.at_base.is_library else None


def _latest(base: Project) -> list[Any]:
    """The program that was last read at the base, which each pass of fixes asks for again."""
    return []
