"""Which packages npm, yarn or pnpm install together."""

import posixpath
from contextlib import suppress
from typing import Any

from codemods.engine.ignore_files import ignored, patterns
from codemods.engine.project import Project
from codemods.engine.tree import PACKAGE, upward
from codemods.errors import FileError
from codemods.typescript.manifests import Manifests

PNPM_WORKSPACE = "pnpm-workspace.yaml"


def workspace_of(project: Project, package: str) -> str | None:
    """The folder of the workspace that lists it."""
    known = project.memo(_members)
    for root in upward(package):
        if root not in known:
            known[root] = _globs(project, root)
        inside = posixpath.join(package.removeprefix(root).lstrip("/"), PACKAGE)
        if known[root] and (root == package or ignored((patterns("", known[root]),), inside)):
            return root
    return None


def pnpm_settings(project: Project, folder: str) -> dict[str, Any]:
    """Raises FileError."""
    source = project.find(posixpath.join(folder, PNPM_WORKSPACE))
    if source is None:
        return {}
    from codemods.pulumi.stacks import mapping_in

    return mapping_in(source.path, source.text)


def _globs(project: Project, root: str) -> tuple[str, ...]:
    """For its members' package.json files, in the syntax of .gitignore."""
    listed = project.memo(Manifests).package(root).get("workspaces")
    with suppress(FileError):
        listed = pnpm_settings(project, root) or listed
    listed = listed.get("packages") if isinstance(listed, dict) else listed
    return tuple(
        f"{'!' * glob.startswith('!')}/{posixpath.normpath(glob.lstrip('!'))}/package.json"
        for glob in (listed if isinstance(listed, list) else ())
        if isinstance(glob, str)
    )


def _members(project: Project) -> dict[str, tuple[str, ...]]:
    return {}
