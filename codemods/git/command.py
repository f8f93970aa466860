"""The one way to run git."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from codemods.errors import StackmendError

# A hook inherits these from the git that started it. They would override the directory we name.
_REPOSITORY_VARIABLES = frozenset(
    {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"}
)
# No index refresh behind the user's back, and no prompt that nobody is there to answer.
_QUIET = {"GIT_OPTIONAL_LOCKS": "0", "GIT_TERMINAL_PROMPT": "0"}


class GitError(StackmendError):
    """Git ran and refused."""

    def __init__(self, command: str, status: int, stderr: str) -> None:
        cause = " ".join(stderr.split()) or f"exit status {status}"
        super().__init__(f"git {command} failed: {cause}")
        self.stderr = stderr


def start_git(
    root: Path, *args: str, env: Mapping[str, str] | None = None
) -> subprocess.Popen[bytes]:
    """Start git in `root` with all three streams piped. `env` adds to our own environment."""
    inherited = {k: v for k, v in os.environ.items() if k not in _REPOSITORY_VARIABLES}
    try:
        return subprocess.Popen(
            ["git", *args],
            cwd=root,
            env={**inherited, **_QUIET, **(env or {})},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
    except OSError as error:
        raise StackmendError(f"can't run git in {root}: {error.strerror}") from error


def git_bytes(
    root: Path,
    *args: str,
    env: Mapping[str, str] | None = None,
    input: bytes = b"",
    timeout: float = 120,
) -> bytes:
    """Run git and return its output, or raise `GitError`."""
    with start_git(root, *args, env=env) as process:
        try:
            stdout, stderr = process.communicate(input, timeout)
        except subprocess.TimeoutExpired:
            process.kill()
            raise StackmendError(f"git {args[0]} took more than {timeout:g} s") from None
    if process.returncode:
        raise GitError(args[0], process.returncode, stderr.decode(errors="replace").strip())
    return stdout


def git(root: Path, *args: str, **options: Any) -> str:
    """As `git_bytes`, but as text without the final newline."""
    return os.fsdecode(git_bytes(root, *args, **options)).removesuffix("\n")


def answer(root: Path, *args: str) -> str | None:
    """As `git`, but None if it refuses."""
    try:
        return git(root, *args)
    except GitError:
        return None


def commit_of(root: Path, ref: str) -> str | None:
    """The commit that `ref` names, or None if this clone doesn't have it."""
    return answer(root, "rev-parse", "--verify", "-q", "--end-of-options", f"{ref}^{{commit}}")


def files_of(root: Path, commit: str) -> dict[str, tuple[str, str]]:
    """The mode and object id of each file. A submodule is none."""
    rows = (row.partition("\t") for row in git(root, "ls-tree", "-rz", commit).split("\0")[:-1])
    entries = ((path, *about.split()) for about, _, path in rows)
    return {path: (mode, object_id) for path, mode, kind, object_id in entries if kind == "blob"}


def is_shallow(root: Path) -> bool:
    return git(root, "rev-parse", "--is-shallow-repository") == "true"
