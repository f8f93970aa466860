"""Two temporary copies of a project: as deployed, and as it would be after the fixes."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path

from codemods.git import ENVIRONMENT_MARKS
from codemods.git.base import BaseCommit
from codemods.git.commit_tree import LINK

_NOT_CODE = (
    *(".git", ".terraform", ".terragrunt-cache", "*.tfstate", "*.tfstate.*", "node_modules"),
    *("__pycache__", ".*_cache", ".tox"),
)


def is_copied(root: Path, path: str) -> bool:
    return not any(_is_left_out(root / part) for part in [Path(path), *Path(path).parents[:-1]])


def _is_left_out(path: Path) -> bool:
    """State, caches and virtual environments are neither copied nor compared."""
    is_environment = any(os.path.exists(path / mark) for mark in ENVIRONMENT_MARKS)
    return is_environment or any(fnmatch(path.name, name) for name in _NOT_CODE)


class Copies:
    """`original` is the user's own checkout, of which the project may be a temporary worktree."""

    def __init__(self, original: Path, scratch: Path) -> None:
        self.original = original
        self.scratch = scratch
        self.before, self.after = scratch / "before", scratch / "after"
        self.mount = scratch / "run" / original.name

    @contextmanager
    def mounted(self, copy: Path) -> Iterator[Path]:
        """Both copies run at one path, as a program may put its own path into an input."""
        (self.scratch / "run").mkdir(exist_ok=True)
        copy.rename(self.mount)
        try:
            yield self.mount
        finally:
            self.mount.rename(copy)

    def linked(self, scratch: Path) -> "Copies":
        """Another pair, in which a file may be replaced, but not written to."""
        pair = Copies(self.original, scratch)
        for source, target in ((self.before, pair.before), (self.after, pair.after)):
            shutil.copytree(source, target, symlinks=True, copy_function=os.link)
        return pair

    def fill(self, root: Path, fixes: Mapping[str, bytes]) -> None:
        """Files that git ignores are the same on both sides: a program may need them."""
        self._copy(root, Path())
        shutil.copytree(self.before, self.after, symlinks=True)
        for path, content in fixes.items():
            (self.after / path).parent.mkdir(parents=True, exist_ok=True)
            (self.after / path).write_bytes(content)

    def _copy(self, root: Path, path: Path) -> None:
        source, target = root / path, self.before / path
        if source.is_symlink():
            text = os.readlink(source)
            if root != self.original and Path(text) == self.original / path:
                # A worktree borrows its ignored files, and nothing may be written through them.
                self._copy(self.original, path)
            else:
                self._link(path, text)
        elif source.is_dir():
            target.mkdir()
            for child in source.iterdir():
                if child != self.scratch and not _is_left_out(child):
                    self._copy(root, path / child.name)
        elif source.is_file() and os.access(source, os.R_OK):
            shutil.copy2(source, target)

    def _link(self, path: Path, text: str) -> None:
        """A link into the project stays within its copy; one that leaves still gets there."""
        folder = self.original / path.parent
        target = Path(os.path.normpath(folder / text))
        inside = target.is_relative_to(self.original)
        (self.before / path).symlink_to(os.path.relpath(target, folder) if inside else target)

    def rewind(self, base: BaseCommit, changed: frozenset[str]) -> None:
        # All go before any returns, as a file may have become a folder.
        for path in changed:
            _remove(self.before, path)
        for path in sorted(changed.intersection(base.tree.entries)):
            mode, _ = base.tree.entries[path]
            file = self.before / path
            file.parent.mkdir(parents=True, exist_ok=True)
            if mode == LINK:
                self._link(Path(path), os.fsdecode(base.tree.blob(path)))
            else:
                file.write_bytes(base.tree.read(path) or b"")
                file.chmod(int(mode[-3:], 8))


def _remove(root: Path, path: str) -> None:
    """Folders left empty go too, as a program may list them."""
    file = root / path
    if any((root / folder).is_symlink() for folder in Path(path).parents):
        return
    if file.is_symlink() or file.is_file():
        file.unlink()
        folder = file.parent
        while folder != root and not any(folder.iterdir()):
            folder.rmdir()
            folder = folder.parent
