"""Finds a project's Node, and lends its installed packages to a copy of it."""

import os
import posixpath
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from codemods.engine.project import Project
from codemods.engine.tree import upward
from codemods.gathering import table
from codemods.typescript.manifests import DEPENDENCIES, Manifests
from codemods.verify.process import CannotCheck

MODULES = "node_modules"
CORE = "@pulumi/pulumi"


class Node(NamedTuple):
    executable: Path
    installed: Path
    """Stands for the project's root: its node_modules folders, at any depth, are the ones used."""
    program: str = ""  # the program's folder in it. The old side may have had it elsewhere


def find_node(chosen: Path | None, root: Path, program: str) -> Node:
    """`root` is the real project. `chosen` is a node_modules folder, or another checkout."""
    found = shutil.which("node")
    if found is None:
        raise CannotCheck("found no `node` on PATH; install Node.js")
    folder = next(root / each for each in upward(program) if (root / each).is_dir())
    # A version manager's shim chooses by the folder, and needs the user's own HOME to do so.
    command = [found, "--print", "process.execPath"]
    try:
        asked = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise CannotCheck(f"can't run {found}: {error}") from error
    if asked.returncode:
        raise CannotCheck(f"can't run {found}: {' '.join(asked.stderr.split())}")
    installed = Path(os.path.abspath(chosen or root))
    executable = Path(asked.stdout.strip().rpartition("\n")[2])
    if chosen and installed.name == MODULES:
        return Node(executable, installed.parent)
    return Node(executable, installed, program)


def core_sdk(folder: Path) -> Path:
    """The one that code in this folder gets."""
    above = (folder, *folder.parents)
    if found := next((x for x in above if (x / MODULES / CORE / "package.json").exists()), None):
        return (found / MODULES / CORE).resolve()
    if any((each / ".pnp.cjs").exists() for each in above):
        raise CannotCheck("Yarn's Plug'n'Play is not supported; set `nodeLinker: node-modules`")
    raise CannotCheck(
        f"found no {MODULES} with {CORE}; run `pulumi install`, or pass --node-modules"
    )


@contextmanager
def lent(node: Node, copy: Path, program: str, project: Project) -> Iterator[None]:
    """Gives the copy folders of links. Those to the project's own packages stay within it."""
    links: dict[Path, Path] = {}
    manifests = project.memo(Manifests)
    for folder in _folders(copy):
        modules = _modules_for(node.installed, folder)
        if folder == program and not modules.is_dir():
            modules = _modules_for(node.installed, node.program)
        for name, target in _packages(modules):
            links[copy / folder / MODULES / name] = _counterpart(target, node.installed, copy)
        # What is installed may be a snapshot, or be from the other side's manifests.
        package = manifests.package(folder)
        for name in (name for kind in DEPENDENCIES for name in table(package, kind)):
            home = manifests.home_of(name, folder)
            if home is not None and not home.startswith("..") and _is_package_name(name):
                links[copy / folder / MODULES / name] = copy / home
    homes = {next(x for x in link.parents if x.name == MODULES) for link in links}
    missing = {home for home in homes if not os.path.lexists(home)}
    with ExitStack() as cleanup:
        for modules in missing:
            modules.mkdir()
            cleanup.callback(shutil.rmtree, modules)
        for link, target in links.items():
            if not missing.isdisjoint(link.parents[:2]):
                link.parent.mkdir(exist_ok=True)
                link.symlink_to(target)
        yield


def _is_package_name(name: str) -> bool:
    """It becomes a path, which must lie in node_modules."""
    parts = name.split("/")
    return len(parts) == 1 + name.startswith("@") and all(x and x[0] != "." for x in parts)


def _folders(copy: Path) -> Iterator[str]:
    for folder, inner, _ in os.walk(copy):
        inner[:] = [name for name in inner if name not in (MODULES, ".git")]
        yield posixpath.join("", *Path(folder).relative_to(copy).parts)


def _modules_for(installed: Path, folder: str) -> Path:
    """Node looks above the project too."""
    own = installed / folder / MODULES
    above = (each / MODULES for each in (installed, *installed.parents))
    return own if folder else next(filter(Path.is_dir, above), own)


def _packages(modules: Path) -> Iterator[tuple[str, Path]]:
    for entry in modules.iterdir() if modules.is_dir() else ():
        is_scope = entry.name.startswith("@") and entry.is_dir()
        for package in entry.iterdir() if is_scope else [entry]:
            yield package.relative_to(modules).as_posix(), package


def _counterpart(package: Path, installed: Path, copy: Path) -> Path:
    real, home = Path(os.path.realpath(package)), installed.resolve()
    if real.is_relative_to(home) and MODULES not in real.relative_to(home).parts:
        return copy / real.relative_to(home)
    return real
