"""The files of one commit, all read through one git process."""

import os
import posixpath
import subprocess
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from itertools import filterfalse
from pathlib import Path

from codemods.errors import FileError
from codemods.gathering import grouped
from codemods.git import ENVIRONMENT_MARKS
from codemods.git.command import files_of, start_git

_MAX_LINKS = 40
LINK = "120000"  # the mode of a symlink


class CommitTree:
    """Only the files in `changed` have to come from git.

    A file that git ignores, as `terraform.tfvars` often is, is taken to have been what it is now.
    """

    def __init__(
        self, root: Path, commit: str, changed: frozenset[str], asked_for: Iterable[str]
    ) -> None:
        self._root = root
        self._commit = commit
        self._changed = changed
        ways = (way.as_posix() for path in map(Path, asked_for) for way in (path, *path.parents))
        self._inside = dict.fromkeys(["", *ways], False)  # an environment, by folder
        self._batch: subprocess.Popen[bytes] | None = None

    @cached_property
    def entries(self) -> dict[str, tuple[str, str]]:
        return files_of(self._root, self._commit)

    def read(self, path: str) -> bytes | None:
        path = self.resolve(path)
        if path not in self._changed and (self._root / path).is_file():
            with suppress(OSError):
                return (self._root / path).read_bytes()
        # A sparse checkout leaves unchanged files out.
        return self.blob(path) if path in self.entries else None

    def files(self, folder: str) -> list[str]:
        """The files directly in `folder`, as paths from the root, which is ""."""
        real = self.resolve(folder)
        names = set(self._names.get(real, ()))
        with suppress(OSError), os.scandir(self._root / real) as entries:
            present = (entry.name for entry in entries if entry.is_file())
            names.update(x for x in present if posixpath.join(real, x) not in self._changed)
        return [posixpath.join(folder, name) for name in sorted(names)]

    def all_files(self) -> list[str]:
        return list(filterfalse(self.in_environment, self.entries))

    def in_environment(self, path: str) -> bool:
        """Whether it is in a virtual environment, in this commit or in the working tree."""
        folder = posixpath.dirname(path)
        if folder not in self._inside:
            marks = [f"{folder}/{mark}" for mark in ENVIRONMENT_MARKS]
            self._inside[folder] = (
                self.in_environment(folder)
                or folder.endswith("/site-packages")
                or any(mark in self.entries or mark in self._names for mark in marks)
                or any(os.path.exists(self._root / mark) for mark in marks)
            )
        return self._inside[folder]

    def resolve(self, path: str) -> str:
        """`path` with the commit's symlinks followed. It starts with ".." or "/" if it leaves."""
        done = ""
        pending = path.split("/")[::-1]
        followed = 0
        while pending:
            step = posixpath.normpath(posixpath.join(done, pending.pop()))
            if step in self.entries and self.entries[step][0] == LINK and followed < _MAX_LINKS:
                followed += 1
                target = os.fsdecode(self.blob(step))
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

    def blob(self, path: str) -> bytes:
        """What git holds for a path. For a symlink, that is its target's name."""
        if self._batch is None:
            self._batch = start_git(self._root, "cat-file", "--batch")
        requests, replies = self._batch.stdin, self._batch.stdout
        assert requests is not None and replies is not None
        requests.write(f"{self.entries[path][1]}\n".encode())
        requests.flush()
        header = replies.readline().split()
        if len(header) != 3:
            self.close()
            lacking = f"this clone lacks it as it was in {self._commit[:10]}"
            raise FileError(path, None, f"{lacking}; run `git fetch --refetch`")
        return replies.read(int(header[2]) + 1)[:-1]

    @cached_property
    def _names(self) -> dict[str, list[str]]:
        """Of the files in each folder."""
        return grouped(path.rpartition("/")[::2] for path in self.entries)
