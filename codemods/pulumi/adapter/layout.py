"""Which folders are programs, in which language, and which files belong to them."""

import posixpath
from abc import ABC, abstractmethod
from collections import defaultdict
from typing import ClassVar

from codemods.engine.project import Project
from codemods.engine.runtimes import Runtimes, project_folders
from codemods.engine.tree import SUFFIXES, YAML


class Layout(ABC):
    """Of one language's code. Get it with `project.memo`."""

    LANGUAGE: ClassVar[str]

    def __init__(self, project: Project) -> None:
        self._project = project
        self._runtimes = project.memo(Runtimes)
        self.has = self._runtimes.has
        self.asked_for: dict[str, set[str]] = defaultdict(set)
        """By unit. A file named on the command line counts even if git ignores it."""

    @abstractmethod
    def unit_of(self, path: str) -> str: ...

    @abstractmethod
    def files_of(self, unit: str) -> list[str]: ...

    @abstractmethod
    def is_sdk(self, folder: str) -> bool:
        """Whether it is a provider's generated package, which is a library like any installed."""

    def is_code(self, path: str) -> bool:
        return path.endswith(SUFFIXES[self.LANGUAGE])

    def is_program(self, folder: str) -> bool:
        return self._runtimes.language_of(folder) == self.LANGUAGE

    def is_settings(self, path: str) -> bool:
        """Whether it is a project's or a stack's file, and not that of another language's."""
        folder, name = posixpath.split(path)
        is_named_so = name.startswith("Pulumi.") and name.endswith(YAML)
        return is_named_so and (self.is_program(folder) or not self._runtimes.of(folder))

    def is_shared(self, path: str) -> bool:
        return not self.is_program(self.unit_of(path))

    def program_around(self, folder: str) -> str | None:
        """None also where the nearest one is in another language, which only ships the folder."""
        nearest = self._runtimes.nearest(folder)
        return nearest if nearest is not None and self.is_program(nearest) else None

    def programs(self) -> list[str]:
        return list(filter(self.is_program, self._project.memo(project_folders)))
