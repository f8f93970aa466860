"""Which folders are programs, in which language, and which files belong to them."""

import json
import posixpath
from abc import ABC, abstractmethod
from collections import defaultdict
from contextlib import suppress
from typing import ClassVar

from codemods.engine.project import Project
from codemods.engine.tree import PROJECT_FILES, RUNTIMES, SUFFIXES, upward
from codemods.errors import FileError


class Runtimes:
    """Get it with `project.memo(Runtimes)`."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._names: dict[str, frozenset[str]] = {}
        self._runtimes: dict[str, str | None] = {}

    def has(self, folder: str, *names: str) -> bool:
        if folder not in self._names:
            listing = self._project.tree.files(folder)
            self._names[folder] = frozenset(map(posixpath.basename, listing))
        return not self._names[folder].isdisjoint(names)

    def of(self, folder: str) -> str | None:
        """None if the folder has no project file."""
        if folder not in self._runtimes:
            name = next((x for x in PROJECT_FILES if self.has(folder, x)), None)
            self._runtimes[folder] = name and (
                self._named_in(posixpath.join(folder, name)) or self._apparent(folder)
            )
        return self._runtimes[folder]

    def _named_in(self, path: str) -> str | None:
        with suppress(FileError):  # the rules report it, to the program that it seems to be
            data = self._project.tree.read(path) or b""
            text = data.decode(json.detect_encoding(data), "replace")
            for line in text.splitlines():  # the usual form spares loading a parser
                key, _, value = line.partition(": ")
                if key == "runtime" and value.strip().isalpha():
                    return value.strip().lower()
            from codemods.pulumi.stacks import mapping_in

            runtime = mapping_in(path, text).get("runtime")
            name = runtime.get("name") if isinstance(runtime, dict) else runtime
            return name.lower() if isinstance(name, str) else None
        return None

    def _apparent(self, folder: str) -> str:
        is_node = self.has(folder, "package.json", "index.ts", "index.js")
        return "nodejs" if is_node and not self.has(folder, "__main__.py") else "python"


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
        return RUNTIMES.get(self._runtimes.of(folder) or "") == self.LANGUAGE

    def is_shared(self, path: str) -> bool:
        return not self.is_program(self.unit_of(path))

    def program_around(self, folder: str) -> str | None:
        """None also where the nearest one is in another language, which only ships the folder."""
        nearest = next((x for x in upward(folder) if self._runtimes.of(x)), None)
        return nearest if nearest is not None and self.is_program(nearest) else None

    def programs(self) -> list[str]:
        marks = (path for path in self._project.code_files if path.endswith(PROJECT_FILES))
        return sorted(filter(self.is_program, set(map(posixpath.dirname, marks))))
