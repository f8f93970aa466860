"""The files of one commit."""

import os
import posixpath
import subprocess
from functools import cached_property
from pathlib import Path

from codemods.engine.errors import FileError
from codemods.engine.git import git, start_git

_MAX_LINKS = 40


class CommitTree:
    """Reads a commit lazily. Only the files in `changed` have to come from git."""

    def __init__(self, root: Path, commit: str, changed: frozenset[str]) -> None:
        self._root = root
        self._commit = commit
        self._changed = changed
        self._batch: subprocess.Popen[bytes] | None = None

    def read(self, path: str) -> bytes | None:
        path = self.resolve(path)
        if path not in self._entries:
            return None
        if path not in self._changed:
            try:
                return (self._root / path).read_bytes()
            except OSError:
                pass  # A sparse checkout leaves unchanged files out.
        return self._blob(path)

    def files(self, folder: str) -> list[str]:
        """The files directly in `folder`, as paths from the root, which is ""."""
        return [
            posixpath.join(folder, name) for name in self._folders.get(self.resolve(folder), ())
        ]

    def all_files(self) -> list[str]:
        return list(self._entries)

    def resolve(self, path: str) -> str:
        """`path` with the commit's symlinks followed. It starts with ".." or "/" if it leaves."""
        done = ""
        pending = path.split("/")[::-1]
        followed = 0
        while pending:
            step = posixpath.normpath(posixpath.join(done, pending.pop()))
            if step in self._entries and self._entries[step][0] and followed < _MAX_LINKS:
                followed += 1
                target = os.fsdecode(self._blob(step))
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

    @cached_property
    def _entries(self) -> dict[str, tuple[bool, str]]:
        """For each file, whether it is a symlink, and its blob."""
        entries = {}
        for record in git(self._root, "ls-tree", "-r", "-z", self._commit).split("\0")[:-1]:
            about, path = record.split("\t", 1)
            mode, kind, blob = about.split()
            if kind == "blob":
                entries[path] = (mode == "120000", blob)
        return entries

    @cached_property
    def _folders(self) -> dict[str, list[str]]:
        folders: dict[str, list[str]] = {}
        for path in self._entries:
            folder, _, name = path.rpartition("/")
            folders.setdefault(folder, []).append(name)
        return folders

    def _blob(self, path: str) -> bytes:
        if self._batch is None:
            self._batch = start_git(self._root, "cat-file", "--batch")
        requests, replies = self._batch.stdin, self._batch.stdout
        assert requests is not None and replies is not None
        requests.write(f"{self._entries[path][1]}\n".encode())
        requests.flush()
        header = replies.readline().split()
        if len(header) != 3:
            self.close()
            lacking = f"this clone lacks the file as it was in {self._commit[:10]}"
            raise FileError(path, None, f"{lacking}; run `git fetch --refetch`")
        return replies.read(int(header[2]) + 1)[:-1]
