"""The committed code on disk, so that nothing uncommitted finds its way into the patch."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from codemods.git.command import answer, commit_of, git


@contextmanager
def checkout_of(root: Path, commit: str) -> Iterator[Path]:
    """`root` itself if it holds just `commit`, as in CI. Otherwise, a temporary worktree."""
    status = ("status", "--porcelain", "--untracked-files=normal", "--ignore-submodules=all")
    if commit_of(root, "HEAD") == commit and not git(root, *status):
        yield root
        return
    with tempfile.TemporaryDirectory(prefix="stackmend-") as folder:
        copy = Path(folder).resolve() / root.name
        no_hooks = ("-c", f"core.hooksPath={os.devnull}")
        add = ("worktree", "add", "--quiet", "--detach", str(copy), commit)
        git(root, *no_hooks, *add, env={"GIT_LFS_SKIP_SMUDGE": "1"}, timeout=600)
        try:
            _link_ignored(root, copy)
            yield copy
        finally:
            git(root, "worktree", "remove", "--force", str(copy))


def uncommitted_globs(root: Path) -> tuple[str, ...]:
    """What is left in a checkout that no .gitignore hides: the user's private excludes hid it."""
    others = ("ls-files", "-z", "--others", "--directory", "--exclude-per-directory=.gitignore")
    names = git(root, *others).split("\0")[:-1]
    return tuple("/" + re.sub(r"[][*?\\ ]", r"\\\g<0>", name) for name in names)


def sparse_patterns(root: Path) -> list[str]:
    listing = answer(root, "sparse-checkout", "list")  # which a full checkout refuses
    return [] if listing is None else listing.split("\n")


def _link_ignored(root: Path, copy: Path) -> None:
    """Lock files and virtual environments decide versions, and git often ignores them."""
    ignored = git(root, "ls-files", "-z", "-oi", "--exclude-standard", "--directory")
    for name in ignored.split("\0")[:-1]:
        # The commit may have a file of that name, or lack the folder.
        with suppress(OSError):
            (copy / name).symlink_to(root / name)
