"""The files of one commit, all read through one git process."""

import os
import posixpath
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from codemods.errors import FileError
from codemods.git import ENVIRONMENT_MARKS
from codemods.git.command import start_git

_MAX_LINKS = 40
_FOLDER, _LINK, _SUBMODULE = b"40000", b"120000", b"160000"


class _Entry(NamedTuple):
    mode: bytes
    object_id: str


class CommitTree:
    """Reads a commit lazily. Only the files in `changed` have to come from git."""

    def __init__(
        self, root: Path, commit: str, changed: frozenset[str], asked_for: Iterable[str]
    ) -> None:
        self._root = root
        self._commit = commit
        self._changed = changed
        ways = (way.as_posix() for path in map(Path, asked_for) for way in (path, *path.parents))
        self._inside = dict.fromkeys(["", *ways], False)  # an environment, by folder
        self._batch: subprocess.Popen[bytes] | None = None
        self._listings: dict[str, dict[str, _Entry]] = {}

    def read(self, path: str) -> bytes | None:
        path = self.resolve(path)
        entry = self._entry(path)
        if entry is None or entry.mode == _FOLDER:
            return None
        if path not in self._changed:
            try:
                return (self._root / path).read_bytes()
            except OSError:
                pass  # A sparse checkout leaves unchanged files out.
        return self._object(path, entry.object_id)

    def has(self, path: str) -> bool:
        return self._entry(path) is not None

    def files(self, folder: str) -> list[str]:
        """The files directly in `folder`, as paths from the root, which is ""."""
        entries = self._listing(self.resolve(folder)).items()
        return [posixpath.join(folder, name) for name, entry in entries if entry.mode != _FOLDER]

    def all_files(self) -> list[str]:
        return list(self._walk(""))

    def in_environment(self, path: str) -> bool:
        """Whether it is in a virtual environment, in this commit or in the working tree."""
        folder = posixpath.dirname(path)
        if folder not in self._inside:
            marks = (f"{folder}/{mark}" for mark in ENVIRONMENT_MARKS)
            self._inside[folder] = (
                self.in_environment(folder)
                or folder.endswith("/site-packages")
                or any(os.path.exists(self._root / mark) or self.has(mark) for mark in marks)
            )
        return self._inside[folder]

    def resolve(self, path: str) -> str:
        """`path` with the commit's symlinks followed. It starts with ".." or "/" if it leaves."""
        done = ""
        pending = path.split("/")[::-1]
        followed = 0
        while pending:
            step = posixpath.normpath(posixpath.join(done, pending.pop()))
            entry = self._entry(step)
            if entry and entry.mode == _LINK and followed < _MAX_LINKS:
                followed += 1
                target = os.fsdecode(self._object(step, entry.object_id))
                if posixpath.isabs(target):
                    return posixpath.join(target, *reversed(pending))
                pending += target.split("/")[::-1]
            else:
                done = "" if step == "." else step
        return done

    def close(self) -> None:
        if self._batch is not None:
            self._batch.communicate()
            self._batch = None

    def _walk(self, folder: str) -> Iterator[str]:
        for name, entry in self._listing(folder).items():
            path = posixpath.join(folder, name)
            if entry.mode != _FOLDER:
                yield path
            elif not self.in_environment(f"{path}/"):
                yield from self._walk(path)

    def _entry(self, path: str) -> _Entry | None:
        folder, _, name = path.rpartition("/")
        return None if path.startswith("/") else self._listing(folder).get(name)

    def _listing(self, folder: str) -> dict[str, _Entry]:
        if folder not in self._listings:
            entry = self._entry(folder) if folder else _Entry(_FOLDER, f"{self._commit}^{{tree}}")
            tree = self._object(folder, entry.object_id) if entry and entry.mode == _FOLDER else b""
            self._listings[folder] = dict(_entries(tree, id_size=len(self._commit) // 2))
        return self._listings[folder]

    def _object(self, path: str, object_id: str) -> bytes:
        if self._batch is None:
            self._batch = start_git(self._root, "cat-file", "--batch")
        requests, replies = self._batch.stdin, self._batch.stdout
        assert requests is not None and replies is not None
        requests.write(f"{object_id}\n".encode())
        requests.flush()
        header = replies.readline().split()
        if len(header) != 3:
            self.close()
            lacking = f"this clone lacks it as it was in {self._commit[:10]}"
            raise FileError(path or ".", None, f"{lacking}; run `git fetch --refetch`")
        return replies.read(int(header[2]) + 1)[:-1]


def _entries(tree: bytes, id_size: int) -> Iterator[tuple[str, _Entry]]:
    """A tree object is a run of a mode, a space, a name, a NUL and a binary object id."""
    start = 0
    while start < len(tree):
        name_end = tree.index(b"\0", start)
        mode, _, name = tree[start:name_end].partition(b" ")
        start = name_end + 1 + id_size
        if mode != _SUBMODULE:
            yield os.fsdecode(name), _Entry(mode, tree[name_end + 1 : start].hex())
