"""Patterns in the syntax of .gitignore."""

import os
import posixpath
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

Read = Callable[[str], bytes | None]


class IgnoreFile(NamedTuple):
    prefix: str
    spec: "GitIgnoreSpec"


def patterns(folder: str, lines: Iterable[str]) -> IgnoreFile:
    from pathspec import GitIgnoreSpec

    spec = GitIgnoreSpec([])
    for line in lines:
        try:
            spec += GitIgnoreSpec.from_lines([line])
        except ValueError:
            continue  # as in git, a malformed pattern matches nothing
    return IgnoreFile(posixpath.join(folder, ""), spec)


def read_ignore_file(read: Read, folder: str) -> IgnoreFile:
    data = read(posixpath.join(folder, ".gitignore")) or b""
    return patterns(folder, os.fsdecode(data).removeprefix("\ufeff").splitlines())


def ignore_files_above(read: Read, folder: str) -> tuple[IgnoreFile, ...]:
    """Those that apply in a folder; none if they hide it, since it was asked for by name."""
    parts = folder.split("/") if folder else []
    found = tuple(read_ignore_file(read, "/".join(parts[:depth])) for depth in range(len(parts)))
    return () if ignored(found, folder + "/") else found


def ignored(ignore_files: tuple[IgnoreFile, ...], path: str) -> bool:
    for prefix, spec in reversed(ignore_files):
        verdict = spec.check_file(path[len(prefix) :]).include
        if verdict is not None:
            return verdict
    return False
