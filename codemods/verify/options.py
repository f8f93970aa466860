"""What a user can tell `verify`."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from codemods.engine.allowance import allows, in_comments
from codemods.engine.source import Source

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
    base_python: str | None = None
    progress: Callable[[str], None] | None = None
    node_modules: Path | None = None
    base_node_modules: Path | None = None

    def allows_deleting(self, *names: str) -> bool:
        return allows(self.allow_delete, names)

    def with_comments(self, sources: Iterable[Source]) -> "VerifyOptions":
        """Allowing what the comments in these files allow, too."""
        return self._replace(allow_delete=[*self.allow_delete, *in_comments(sources)])
