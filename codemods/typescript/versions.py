"""The versions of an SDK that a folder's package.json admits, or that its lock holds."""

import posixpath
from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from codemods.engine.project import Project
from codemods.engine.source import Source
from codemods.engine.tree import PACKAGE, upward
from codemods.engine.versions import Versions
from codemods.errors import FileError
from codemods.gathering import table
from codemods.typescript.locks import Wanted, locked
from codemods.typescript.manifests import DEPENDENCIES, Manifests, parse_json
from codemods.typescript.ranges import admitted, is_range
from codemods.typescript.workspaces import PNPM_WORKSPACE, pnpm_settings


class Requirement(NamedTuple):
    source: Source
    keys: tuple[str, ...]  # that lead to it in the file
    text: str

    @property
    def is_peer(self) -> bool:
        return self.keys[0] == "peerDependencies"

    def admitted(self, name: str, text: str) -> Versions:
        """By a text in its place. Raises FileError."""
        try:
            return admitted(name, text, f'"{text}" in {self.source.path}')
        except ValueError as error:
            from codemods.pulumi.stacks import line_of

            line = line_of(self.source, *self.keys)
            raise FileError(self.source.path, line, f"{name}: {error}") from None


def npm_name(name: str) -> str:
    return name.replace("pulumi-", "@pulumi/", 1)


def declared_versions(project: Project, folder: str, name: str) -> Versions | None:
    """What the lock or node_modules holds, else what the nearest package.json admits."""
    return _versions(project, folder, name, looks_at_installed=True)


def pinned_versions(project: Project, folder: str, name: str) -> Versions | None:
    """Likewise, by the project's files alone, whatever is installed."""
    return _versions(project, folder, name, looks_at_installed=False)


def nearest_package(project: Project, folder: str, name: str) -> str | None:
    """The folder of the nearest package.json that has the SDK."""
    return next((x for x in upward(folder) if any(_listed(project, x, npm_name(name)))), None)


def requirements(project: Project, home: str, name: str) -> list[Requirement]:
    """Of the package in a folder. One that names a catalog is where that has it."""
    found = (_from_catalog(project, home, x) for x in _listed(project, home, npm_name(name)))
    return [each for each in found if each and is_range(each.text)]


def overrides(project: Project, home: str, name: str) -> list[Requirement]:
    """What its workspace puts in the place of every requirement."""
    root, package = project.memo(Manifests).workspace_of(home), npm_name(name)
    root = home if root is None else root
    places = (("overrides",), ("resolutions",), ("pnpm", "overrides"))
    found = [x for keys in places for x in _at(project, root, PACKAGE, *keys, package)]
    found += _at(project, root, PNPM_WORKSPACE, "overrides", package)
    return [each for each in found if is_range(each.text)]


def _versions(
    project: Project, folder: str, name: str, looks_at_installed: bool
) -> Versions | None:
    home = nearest_package(project, folder, name)
    given = [] if home is None else requirements(project, home, name)
    if home is not None and not any(each.is_peer for each in given):
        given = overrides(project, home, name) or given
    # A library runs with whatever its users have of a peer, and not with what it is built with.
    peers = [x for x in given if x.is_peer and not _is_program(project, folder)]
    ranges = [x.admitted(name, x.text) for x in peers or [x for x in given if not x.is_peer]]
    ranges = ranges or [x.admitted(name, x.text) for x in given]
    required = reduce(Versions.either, ranges) if ranges else None
    if peers:
        return required
    start = folder if home is None else home
    written = next((x.text for x in _listed(project, start, npm_name(name))), None)
    for above in upward(start):
        wanted = Wanted(npm_name(name), start.removeprefix(above).lstrip("/"), written)
        found = locked(project, above, wanted)
        found = found or (_installed(project, above, name) if looks_at_installed else None)
        if found is None:
            continue
        exact = [_exactly(name, version, found[0]) for version in found[1]]
        if agreed := [each for each in exact if required is None or each.both(required).spans]:
            is_its_own = home is None or above in (home, project.memo(Manifests).workspace_of(home))
            return reduce(Versions.either, agreed) if is_its_own or not required else required
        # Further up it is another project's. Beside the requirements, one of the two is stale.
        return reduce(Versions.either, [*ranges, *(exact if above == home else ())])
    return required


def _is_program(project: Project, folder: str) -> bool:
    from codemods.typescript.folders import Folders

    return project.memo(Folders).is_program(folder)


def _listed(project: Project, folder: str, package: str) -> Iterator[Requirement]:
    return (x for kind in DEPENDENCIES for x in _at(project, folder, PACKAGE, kind, package))


def _from_catalog(project: Project, home: str, listed: Requirement) -> Requirement | None:
    protocol, _, catalog = listed.text.partition(":")
    if protocol != "catalog":
        return listed
    places: list[tuple[str, ...]] = [("catalogs", catalog or "default")]
    places += [("catalog",)] if catalog in ("", "default") else []
    found = (
        each
        for above in upward(home)
        for keys in places
        for each in _at(project, above, PNPM_WORKSPACE, *keys, listed.keys[-1])
    )
    return next(found, None)


def _at(project: Project, folder: str, file: str, *keys: str) -> list[Requirement]:
    source = project.find(posixpath.join(folder, file))
    if source is None or keys[-1] not in source.text:
        return []
    is_json = file == PACKAGE
    content = parse_json(source.path, source.text) if is_json else pnpm_settings(project, folder)
    text = table(content, *keys[:-1]).get(keys[-1])
    return [Requirement(source, keys, str(text))] if isinstance(text, str | int | float) else []


def _installed(project: Project, folder: str, name: str) -> tuple[str, list[str]] | None:
    modules = posixpath.join(folder, "node_modules")
    path = posixpath.join(modules, npm_name(name), PACKAGE)
    data = project.tree.read(path)
    version = data and parse_json(path, data.decode("utf-8-sig", "replace")).get("version")
    return (modules, [version]) if isinstance(version, str) else None


def _exactly(name: str, version: str, path: str) -> Versions:
    try:
        return Versions.exactly(name, version, f"{version} in {path}")
    except ValueError as error:
        raise FileError(path, None, f"{name}: {error}") from None
