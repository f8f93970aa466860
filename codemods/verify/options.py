"""What a user can tell `verify`."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

DEFAULT_TIMEOUT = 300


class VerifyOptions(NamedTuple):
    allow_delete: Sequence[str] = ()
    python: str | None = None
    stacks: Sequence[str] = ()
    values: Path | None = None
    engine: str | None = None
    plugin_dirs: Sequence[Path] = ()
    timeout: float = DEFAULT_TIMEOUT
    original: Path | None = None
    """The user's own checkout, where the project being verified is a temporary worktree of it."""

    def allows_deleting(self, *names: str) -> bool:
        """Brackets in a pattern are plain text, as addresses are full of them."""
        patterns = [pattern.replace("[", "[[]") for pattern in self.allow_delete]
        return any(fnmatchcase(name, pattern) for name in names for pattern in patterns)
