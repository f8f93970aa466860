"""The project's files as rules see them: read once, with the fixes so far laid over them."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, TypeVar

from codemods.engine.settings import Settings
from codemods.engine.source import Source, decode
from codemods.engine.tree import CODE, Tree
from codemods.engine.versions import Versions, in_force, upgraded
from codemods.errors import FileError

T = TypeVar("T")


class Project:
    def __init__(self, tree: Tree, settings: Settings) -> None:
        self.tree = tree
        self.settings = settings
        self.shortcuts = settings.shortcuts
        self.base: Project | None = None
        self.changed: frozenset[str] = frozenset()  # paths that differ from the base
        self.checked: frozenset[str] = frozenset()  # the folders of the units in this run
        self.upgrading: frozenset[str] = frozenset()  # those of them that --upgrade moves
        self.renamed: Callable[[], dict[str, str]] = dict  # each moved file's path at the base
        self.names_of: Callable[[str], list[str]] = lambda path: [path]  # a file and its links
        self.may_patch: Callable[[str], bool] = lambda path: True
        self.environment: Mapping[str, str] = {}  # the variables that the user has told us of
        self.patched: dict[str, Source] = {}
        self.unconstrained: set[tuple[str, str]] = set()  # each a dependency and a folder
        self.consulted: set[str] = set()  # the files and folders where a patch would have shown
        self.altered: set[str] = set()  # those where one does
        self._created: dict[str, set[str]] = {}  # by folder
        self._saved: dict[str, Source | None] = {}
        self._memos: dict[Callable[[Project], Any], Any] = {}

    def source(self, path: str) -> Source:
        """The file with the fixes so far. For a symlink, `.path` is that of its target."""
        found = self.find(path)
        if found is None:
            raise FileError(path, None, "can't read the file: it is missing, or a broken link")
        return found

    def find(self, path: str) -> Source | None:
        real = self.tree.resolve(path)
        self.consulted.add(real)
        return self.patched.get(real) or self.saved(real)

    def saved(self, real_path: str) -> Source | None:
        """The file as it was when first read."""
        if real_path not in self._saved:
            data = self.tree.read(real_path)
            self._saved[real_path] = None if data is None else decode(real_path, data)
        return self._saved[real_path]

    def files(self, folder: str) -> list[str]:
        """The files directly in a folder, with those that fixes have created."""
        self.consulted.add(folder)
        created = self._created.get(folder)
        listed = self.tree.files(folder)
        return sorted({*listed, *(created & self.patched.keys())}) if created else listed

    def unpatched(self) -> "Project":
        """As its author wrote it, for an index that must not depend on when it is built."""
        other = Project(self.tree, self.settings)
        other.base, other.changed, other.renamed = self.base, self.changed, self.renamed
        other._saved = self._saved
        return other

    def with_environment(self, variables: Mapping[str, str]) -> "Project":
        other = self.unpatched()
        other.patched, other._created, other.environment = self.patched, self._created, variables
        return other

    def patch(self, source: Source) -> None:
        self.patched[source.path] = source
        self.altered.add(source.path)
        if self.saved(source.path) is None:
            self.altered.add(folder := source.path.rpartition("/")[0])
            self._created.setdefault(folder, set()).add(source.path)

    def adopt(self, saved: Mapping[str, Source | None]) -> bool:
        """Keep files as another process read them. False if we have read one differently."""
        return all(self._saved.setdefault(path, each) == each for path, each in saved.items())

    @cached_property
    def code_files(self) -> list[str]:
        """All code and input files in the project, whatever paths were asked for."""
        return [path for path in self.tree.all_files() if path.endswith(CODE)]

    def memo(self, build: Callable[["Project"], T]) -> T:
        """Build a project-wide index once. It is not rebuilt as fixes are applied."""
        if build not in self._memos:
            self._memos[build] = build(self)
        value: T = self._memos[build]
        return value

    @cached_property
    def as_deployed(self) -> "Project":
        """Where --upgrade starts from: the base, or else the files before any fix."""
        return Project((self.base or self).tree, self.settings._replace(upgrade={}))

    def versions(
        self,
        name: str,
        declared: Versions | None,
        folder: str,
        held: Callable[[], Versions | None] = lambda: None,
    ) -> Versions:
        """What is in force in a folder, given what it declares, --assume-version and --upgrade.

        `held` gives the versions that --upgrade can't move it from.
        """
        if target := self.settings.upgrade.get(name):
            return upgraded(name, target, declared, held())
        versions = in_force(name, declared, self.settings.assume_version.get(name))
        if versions.unconstrained:
            self.unconstrained.add((name, folder))
        return versions
