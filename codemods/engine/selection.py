"""Which files are reported on, and which may be patched."""

import posixpath
from collections.abc import Iterable
from functools import cache, cached_property

from codemods.engine.ignore_files import ignored, patterns
from codemods.engine.markers import is_generated
from codemods.engine.project import Project
from codemods.engine.tree import CODE, WorkingTree, upward
from codemods.errors import FileError
from codemods.gathering import grouped


class Selection:
    def __init__(self, project: Project, tree: WorkingTree) -> None:
        self.project = project
        self._tree = tree
        globs = project.settings.exclude
        self._excludes = (patterns("", globs),) if globs else ()
        self._given = frozenset(project.settings.paths)
        self.refusal = cache(self._refusal)
        project.names_of = self.names_of
        project.may_patch = lambda path: not self.refusal(path)
        self.errors: list[FileError] = []
        self.paths = [path for path in dict.fromkeys(self._asked_for()) if not self.excludes(path)]
        self.size = 0  # how many of them the languages take for theirs
        self._reported = {*self.paths, *map(tree.resolve, self.paths)}

    def include(self, paths: Iterable[str]) -> None:
        """Report on these too, unless they are excluded."""
        wanted = [path for path in paths if not self.excludes(path)]
        self._reported |= {*wanted, *map(self._tree.resolve, wanted)}

    def excludes(self, path: str) -> bool:
        return ignored(self._excludes, path)

    def reports(self, path: str) -> bool:
        return path in self._reported or self.project.saved(path) is None

    def covers(self, path: str) -> bool:
        """Whether it is one of the paths asked for, or below one. It need not exist."""
        return not self._given.isdisjoint(upward(path)) and not self.excludes(path)

    def names_of(self, real_path: str) -> list[str]:
        """A file's own path and the links to it."""
        return [real_path, *self._links.get(real_path, [])]

    def _refusal(self, path: str) -> str | None:
        """Why a file must not be patched, if so."""
        if path.startswith("../"):
            return f"The fix belongs in {path}, which is outside the project. Run stackmend there."
        source = self.project.saved(path)
        if source and is_generated(source):
            return f"{path} says that it is generated or not to be edited. Fix it at its source."
        hidden = (
            source is not None
            and path.endswith(CODE)
            and path not in self._reported
            and path not in self._tree.walk(posixpath.dirname(path))
        )
        if hidden or self.excludes(path):
            return f"The fix belongs in {path}, which is excluded. Include it, or edit it by hand."
        return None

    @cached_property
    def _links(self) -> dict[str, list[str]]:
        paths = dict.fromkeys([*self.project.code_files, *self.paths])
        return grouped((real, path) for path in paths if (real := self._tree.resolve(path)) != path)

    def _asked_for(self) -> list[str]:
        paths = []
        for given in self.project.settings.paths:
            paths += self._tree.walk(given) if (self._tree.root / given).is_dir() else [given]
        for folder in (path for path in paths if path.endswith("/") and not self.excludes(path)):
            self.errors.append(FileError(folder.rstrip("/"), None, "can't list the folder"))
        return paths
