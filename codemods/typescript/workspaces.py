"""Which packages npm, yarn or pnpm install together."""

import posixpath
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from codemods.engine.ignore_files import ignored, patterns
from codemods.engine.project import Project
from codemods.engine.tree import PACKAGE, upward
from codemods.errors import FileError

PNPM_WORKSPACE = "pnpm-workspace.yaml"


class Workspaces:
    """`package` gives the content of a folder's package.json."""

    def __init__(self, project: Project, package: Callable[[str], dict[str, Any]]) -> None:
        self._project, self._package = project, package
        self._globs = cache(self._find_globs)

    def root_of(self, package: str) -> str | None:
        """The folder of the workspace that lists it."""
        for root in filter(self._globs, upward(package)):
            inside = posixpath.join(package.removeprefix(root).lstrip("/"), PACKAGE)
            if root == package or ignored((patterns("", self._globs(root)),), inside):
                return root
        return None

    def _find_globs(self, root: str) -> tuple[str, ...]:
        """For its members' package.json files, in the syntax of .gitignore."""
        listed = self._package(root).get("workspaces")
        with suppress(FileError):
            listed = pnpm_settings(self._project, root) or listed
        listed = listed.get("packages") if isinstance(listed, dict) else listed
        return tuple(
            f"{'!' * glob.startswith('!')}/{posixpath.normpath(glob.lstrip('!'))}/{PACKAGE}"
            for glob in (listed if isinstance(listed, list) else ())
            if isinstance(glob, str)
        )


def pnpm_settings(project: Project, folder: str) -> dict[str, Any]:
    """Raises FileError."""
    source = project.find(posixpath.join(folder, PNPM_WORKSPACE))
    if source is None:
        return {}
    from codemods.pulumi.stacks import mapping_in

    return mapping_in(source.path, source.text)
