"""The SDKs of a Pulumi program whose pins differ between the two sides."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from codemods.engine.project import Project
from codemods.engine.settings import Settings
from codemods.engine.tree import WorkingTree
from codemods.engine.versions import END, OLDEST, Versions
from codemods.errors import FileError
from codemods.python import versions as python
from codemods.typescript import versions as typescript
from codemods.verify.interpreters import both_sdks
from codemods.verify.process import CannotCheck


class Repin(NamedTuple):
    name: str
    was: Versions | None
    now: Versions | None

    @property
    def is_major(self) -> bool:
        """By the newest that each admits, as that is what gets installed; else by the floors."""
        if self.was and (newest := _newest_major(self.was)) is not None:
            return self.now is None or newest != _newest_major(self.now)
        floors = [min(x.spans)[0] if x else OLDEST for x in (self.was, self.now)]
        return OLDEST not in floors and floors[0][0] != floors[1][0]

    def told(self, installed: str) -> str:
        was, now = (each.origin if each else "no pin" for each in (self.was, self.now))
        return (
            f"the pin of {self.name} went from {was} to {now}, but both sides ran under one SDK, "
            f"{installed}; {both_sdks('nodejs' if _is_of_npm(self.name) else 'python')}"
        )


def _is_of_npm(name: str) -> bool:
    return name.startswith("@")


def _newest_major(versions: Versions) -> int | None:
    ceiling = versions.ceiling()
    return ceiling.spans[0][0][0] if ceiling else None


def repins(
    settings: Settings, old: tuple[Path, str], new: tuple[Path, str], names: Iterable[str]
) -> Iterator[Repin]:
    """Each side is a copy of the project, and the program's folder in it."""
    sides = [(Project(WorkingTree(copy), settings), folder) for copy, folder in (old, new)]
    for name in sorted(names):
        was, now = (_pin(project, folder, name) for project, folder in sides)
        if _admitted(was) == _admitted(now):
            continue
        if isinstance(was, FileError) or isinstance(now, FileError):
            error = now if isinstance(now, FileError) else was
            raise CannotCheck(f"can't tell whether the pin of {name} changed: {error}")
        yield Repin(name, was, now)


def _pin(project: Project, folder: str, name: str) -> Versions | FileError | None:
    try:
        read = typescript.pinned_versions if _is_of_npm(name) else python.pinned_versions
        return read(project, folder, name)
    except FileError as error:
        return error


def _admitted(pin: Versions | FileError | None) -> object:
    """A pin that can't be read is no change if it is the same on both sides."""
    if isinstance(pin, FileError):
        return str(pin)
    return pin.spans if pin else ((OLDEST, END),)
