"""A copy of a checkout for a build to work on, which can tell what was written in and around it."""

import os
import shutil
import stat
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from codemods.git.command import git

PATIENCE_SECONDS = 600


class Entry(NamedTuple):
    mode: int
    data: bytes  # a link's is its target


class Change(NamedTuple):
    before: Entry | None
    after: Entry | None


class Written(NamedTuple):
    files: dict[str, Change]  # by path from the project root
    outside: list[str]  # git's own files too


class Scratch:
    def __init__(self, checkout: Path, area: Path) -> None:
        self.checkout = checkout
        self.area = area
        self.root = area / "project"
        for name in ("home", "tmp", "linked"):
            (area / name).mkdir()
        self._copy()
        self._stamps = _stamps(area)

    def run(self, command: Sequence[str], stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        """With none of the user's tokens, git settings or CI variables."""
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.area / "home"),
            "TMPDIR": str(self.area / "tmp"),
            "GIT_CONFIG_NOSYSTEM": "1",
        }
        return subprocess.run(
            command,
            cwd=self.root,
            env=environment,
            input=stdin,
            capture_output=True,
            timeout=PATIENCE_SECONDS,
        )

    def written(self) -> Written:
        """Since the last call."""
        old, self._stamps = self._stamps, _stamps(self.area)
        written = Written({}, [])
        for name in sorted({name for name, _ in old.items() ^ self._stamps.items()}):
            path = Path(os.path.relpath(name, self.root))
            if path.parts[:1] in [("..",), (".git",)]:
                written.outside.append(path.as_posix())
            else:
                change = Change(_entry(self.checkout / path), _entry(self.root / path))
                written.files[path.as_posix()] = change
        return written

    def _copy(self) -> None:
        if (self.checkout / ".git").exists():
            git(self.area, "clone", "-q", "--shared", "-n", str(self.checkout), str(self.root))
            # The index knows what is staged, and what a sparse checkout leaves out.
            index = self.checkout / git(self.checkout, "rev-parse", "--git-path", "index")
            if index.exists():
                shutil.copy(index, self.root / ".git")
        else:
            git(self.area, "init", "-q", str(self.root))
        skipped = shutil.ignore_patterns(".git")
        shutil.copytree(self.checkout, self.root, symlinks=True, ignore=skipped, dirs_exist_ok=True)
        for number, link in enumerate(filter(Path.is_symlink, list(self.root.rglob("*")))):
            self._confine(link, self.area / "linked" / str(number))
        self.run(["git", "update-index", "-q", "--refresh"])

    def _confine(self, link: Path, stand_in: Path) -> None:
        """So that a build which writes through a link can't reach the real file."""
        if Path(os.path.realpath(link)).is_relative_to(self.root):
            return
        target = Path(os.path.realpath(self.checkout / link.relative_to(self.root)))
        if target.is_relative_to(self.checkout):
            stand_in = self.root / target.relative_to(self.checkout)
        elif target.is_file():
            shutil.copy(target, stand_in)
        link.unlink()
        link.symlink_to(stand_in)


@contextmanager
def scratch_copy(checkout: Path) -> Iterator[Scratch]:
    with TemporaryDirectory(prefix="ecosystem-") as area:
        yield Scratch(checkout.resolve(), Path(area).resolve())


def _stamps(area: Path) -> dict[str, tuple[int, int, int]]:
    """Any write to a file changes its stamp, even one of the same bytes."""
    stamps = {}
    for parent, folders, files in os.walk(area):
        for name in (*folders, *files):
            found = os.lstat(path := os.path.join(parent, name))
            changed = 0 if stat.S_ISDIR(found.st_mode) else found.st_ctime_ns
            stamps[path] = (found.st_mode, found.st_ino, changed)
    return stamps


def _entry(path: Path) -> Entry | None:
    if path.is_symlink():
        return Entry(path.lstat().st_mode, os.fsencode(path.readlink()))
    if path.exists():
        return Entry(path.stat().st_mode, path.read_bytes() if path.is_file() else b"")
    return None
