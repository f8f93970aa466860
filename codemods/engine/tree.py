"""Where files come from. Paths are posix, from the project root, which is ""."""

import os
import posixpath
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from stat import S_ISREG
from typing import Protocol

from codemods.engine.ignore_files import IgnoreFile, ignore_files_above, ignored, read_ignore_file
from codemods.errors import FileError
from codemods.git import ENVIRONMENT_MARKS, SCRIPTS

SUFFIXES = {
    "terraform": (".tf", ".tofu", ".tf.json", ".tofu.json"),
    "python": (".py",),
    "typescript": SCRIPTS,
}
INPUTS = (".tfvars", ".tfvars.json", "terragrunt.hcl")  # they say how a module is deployed
PROJECT_FILES = ("Pulumi.yaml", "Pulumi.yml")
PACKAGE = "package.json"
CODE = (*(end for ends in SUFFIXES.values() for end in ends), *PROJECT_FILES, PACKAGE, *INPUTS)
YAML = (".yaml", ".yml")
DATA = (*YAML, ".json", ".csv", ".txt")  # a module may read its keys from these
BACKEND_SETTINGS = (".tfbackend", ".hcl", ".conf", ".config", ".tfvars")
# The files in which a change may harm a unit of each language.
BEARING = {
    "terraform": (*SUFFIXES["terraform"], *INPUTS, *DATA, *BACKEND_SETTINGS),
    "python": (*SUFFIXES["python"], *YAML),
    "typescript": (*SUFFIXES["typescript"], *YAML, ".json"),
}
NEVER_SEARCHED = frozenset(
    {".git", ".terraform", ".terragrunt-cache", ".venv", "venv", "site-packages", "node_modules"}
)
JOURNAL = ".stackmend-journal"
MAX_READ_BYTES = 64 * 2**20


def upward(folder: str) -> Iterator[str]:
    """A folder, then each one above it up to the project root."""
    yield folder
    while folder and not folder.startswith(".."):
        folder = posixpath.dirname(folder)
        yield folder


def _is_leftover(path: str) -> bool:
    return path.endswith(JOURNAL) or (path.endswith(".tmp") and ".stackmend-" in path)


class Tree(Protocol):
    def read(self, path: str) -> bytes | None:
        """The file's bytes, or None if there is no such file."""

    def files(self, folder: str) -> list[str]:
        """The files directly in a folder."""

    def all_files(self) -> list[str]:
        """Every file of the project that may hold code."""

    def resolve(self, path: str) -> str:
        """The path with symlinks followed."""

    def close(self) -> None:
        """End any process that it reads through. The next read starts another."""
        return


class WorkingTree(Tree):
    def __init__(self, root: Path) -> None:
        self.root = root
        self._prefix = os.path.join(root, "")
        self._in_git = (root / ".git").exists()
        self._listings: dict[str, tuple[list[str], list[str]]] = {}
        self._links: set[str] = set()
        self._walks: dict[str, list[str]] = {}

    def read(self, path: str) -> bytes | None:
        try:
            status = os.stat(self._prefix + path)
            if not S_ISREG(status.st_mode):
                return None  # a pipe or a device would never end
            if status.st_size > MAX_READ_BYTES:
                limit = MAX_READ_BYTES >> 20
                raise FileError(path, None, f"the file is over the limit of {limit} MB")
            with open(self._prefix + path, "rb", buffering=0) as file:
                return file.readall()
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise FileError(path, None, f"can't read the file: {error.strerror}") from None

    def files(self, folder: str) -> list[str]:
        return self._listing(folder)[0]

    def all_files(self) -> list[str]:
        return self.walk("")

    def resolve(self, path: str) -> str:
        folder = posixpath.dirname(path)
        if folder in self._listings and path not in self._links and folder not in self._links:
            return path
        return Path(os.path.relpath(os.path.realpath(self._prefix + path), self.root)).as_posix()

    def walk(self, folder: str) -> list[str]:
        """The code below a folder, less what git ignores. Linked folders are not entered."""
        if folder not in self._walks:
            self._walks[folder] = list(self._walk(folder, ignore_files_above(self.read, folder)))
        return self._walks[folder]

    def leftovers(self, paths: Iterable[str]) -> list[str]:
        """The folders of these files, and those above, in which a write is or was under way."""
        found = []
        for folder in sorted(
            {f for each in set(map(posixpath.dirname, paths)) for f in upward(each)}
        ):
            with suppress(FileError):
                if any(map(_is_leftover, self.files(folder))):
                    found.append(folder)
        return found

    def _walk(self, start: str, inherited: tuple[IgnoreFile, ...]) -> Iterator[str]:
        pending = [(start, inherited)]
        while pending:
            folder, ignore_files = pending.pop()
            try:
                files, folders = self._listing(folder)
            except FileError:
                yield posixpath.join(folder, "")  # the caller meets the error again, and reports it
                continue
            if folder != start and self._is_foreign(folder, files, folders):
                continue
            if posixpath.join(folder, ".gitignore") in files:
                ignore_files += (read_ignore_file(self.read, folder),)
            yield from (f for f in files if f.endswith(CODE) and not self._hides(ignore_files, f))
            pending += [
                (child, ignore_files)
                for child in reversed(folders)
                if posixpath.basename(child) not in NEVER_SEARCHED
                and child not in self._links
                and not self._hides(ignore_files, child + "/")
            ]

    def _hides(self, ignore_files: tuple[IgnoreFile, ...], path: str) -> bool:
        """Git ignores nothing that it tracks."""
        return ignored(ignore_files, path) and path.removesuffix("/") not in self._tracked

    @cached_property
    def _tracked(self) -> set[str]:
        """The code in git's index, and the folders that lead to it."""
        from codemods.git.command import answer

        listing = answer(self.root, "ls-files", "-z") if self._in_git else None
        code = (path for path in (listing or "").split("\0") if path.endswith(CODE))
        return {way for path in code for way in upward(path)}

    def _is_foreign(self, folder: str, files: list[str], folders: list[str]) -> bool:
        """A virtual environment, or another repository inside ours."""
        marks = [*ENVIRONMENT_MARKS, *([".git"] if self._in_git else [])]
        return any(f"{folder}/{mark}" in paths for mark in marks for paths in (files, folders))

    def _listing(self, folder: str) -> tuple[list[str], list[str]]:
        if folder not in self._listings:
            files: list[str] = []
            folders: list[str] = []
            prefix = posixpath.join(folder, "")
            try:
                with os.scandir(self._prefix + folder) as entries:
                    for entry in entries:
                        path = prefix + entry.name
                        if entry.is_symlink():
                            self._links.add(path)
                            (folders if os.path.isdir(entry) else files).append(path)
                        elif entry.is_dir():
                            folders.append(path)
                        elif entry.is_file():
                            files.append(path)
            except (FileNotFoundError, NotADirectoryError):
                pass
            except OSError as error:
                raise FileError(folder, None, f"can't list the folder: {error.strerror}") from None
            self._listings[folder] = sorted(files), sorted(folders)
        return self._listings[folder]
