"""Patterns in the syntax of .gitignore."""

import os
import posixpath
import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


class IgnoreFile(NamedTuple):
    prefix: str
    lines: tuple[tuple[str, str], ...]  # each pattern, with some text that all its matches contain


def patterns(folder: str, lines: Iterable[str]) -> IgnoreFile:
    kept = (line for line in lines if line.strip() and not line.startswith("#"))
    return IgnoreFile(posixpath.join(folder, ""), tuple((x, _fixed_text(x)) for x in kept))


def read_ignore_file(read: Callable[[str], bytes | None], folder: str) -> IgnoreFile:
    data = read(posixpath.join(folder, ".gitignore")) or b""
    return patterns(folder, os.fsdecode(data).removeprefix("\ufeff").splitlines())


def ignore_files_above(read: Callable[[str], bytes | None], folder: str) -> tuple[IgnoreFile, ...]:
    """Those that apply in a folder; none if they hide it, since it was asked for by name."""
    parts = folder.split("/") if folder else []
    found = tuple(read_ignore_file(read, "/".join(parts[:depth])) for depth in range(len(parts)))
    return () if ignored(found, folder + "/") else found


def ignored(ignore_files: tuple[IgnoreFile, ...], path: str) -> bool:
    for prefix, lines in reversed(ignore_files):
        # Compiling and trying every pattern on every path would cost more than parsing.
        if candidates := tuple([line for line, text in lines if text in path]):
            verdict = _spec(candidates).check_file(path[len(prefix) :]).include
            if verdict is not None:
                return verdict
    return False


def _fixed_text(pattern: str) -> str:
    return max(re.split(r"\[.*\]|[*?\\/!\s]", pattern), key=len)


@cache
def _spec(lines: tuple[str, ...]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    spec = GitIgnoreSpec([])
    for line in lines:
        try:
            spec += GitIgnoreSpec.from_lines([line])
        except ValueError:
            continue  # as in git, a malformed pattern matches nothing
    return spec
