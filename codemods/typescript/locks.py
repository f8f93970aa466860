"""The version of a package that the lock of npm, yarn or pnpm holds for one of its members."""

import posixpath
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from codemods.engine.project import Project
from codemods.engine.source import Source
from codemods.engine.tree import upward
from codemods.errors import FileError
from codemods.gathering import table
from codemods.typescript.manifests import DEPENDENCIES, parse_json


class Wanted(NamedTuple):
    package: str
    member: str  # the folder of the package.json, from that of the lock
    given: str | None  # what that says, if it has the package


def locked(project: Project, folder: str, wanted: Wanted) -> tuple[str, list[str]] | None:
    """The lock in a folder, and its versions: several if it doesn't show which one is meant."""
    known = project.memo(_contents)
    for name, (parse, look_up) in _FORMATS.items():
        source = project.find(posixpath.join(folder, name))
        if source and wanted.package in source.text:
            if source.path not in known:
                known[source.path] = parse(source)
            found = [x for x in look_up(known[source.path], wanted) if x[:1].isdigit()]
            if found:
                return source.path, found
    return None


def _of_npm(lock: dict[str, Any], wanted: Wanted) -> list[str]:
    places = (posixpath.join(x, "node_modules", wanted.package) for x in upward(wanted.member))
    entries = [table(lock, "packages", place) for place in places]
    entries.append(table(lock, "dependencies", wanted.package))
    return [str(entry["version"]) for entry in entries if "version" in entry][:1]


def _of_pnpm(lock: dict[str, Any], wanted: Wanted) -> list[str]:
    importer = table(lock, "importers", wanted.member or ".") or ({} if wanted.member else lock)
    for kind in DEPENDENCIES:
        if entry := table(importer, kind).get(wanted.package):
            version = str(entry.get("version") if isinstance(entry, dict) else entry)
            return [version.partition("(")[0].partition("_")[0]]  # less its peers
    return []


def _of_yarn(lock: dict[str, Any], wanted: Wanted) -> list[str]:
    own = {key: each for key, each in lock.items() if key.startswith(f"{wanted.package}@")}
    keys = (f"{wanted.package}@{protocol}{wanted.given}" for protocol in ("", "npm:"))
    return [own[key] for key in keys if key in own] or sorted(set(own.values()))


def _parse_yarn(source: Source) -> dict[str, Any]:
    """The version for each request. Yarn 1 has a format of its own, which later YAML resembles."""
    return dict(_yarn_entries(source))


def _yarn_entries(source: Source) -> Iterator[tuple[str, str]]:
    requests: list[str] = []
    for number, line in enumerate(source.text.splitlines(), 1):
        if line.startswith("<<<<<<<"):
            raise FileError(source.path, number, "it has a merge conflict")
        if line[:1] not in " #":
            requests = [each.strip(' "') for each in line.rstrip(": ").split(",")]
        elif line.startswith(("  version ", "  version: ")):
            yield from ((each, line.split()[-1].strip('"')) for each in requests)


def _parse_pnpm(source: Source) -> dict[str, Any]:
    from codemods.pulumi.stacks import mapping_in

    # Its own tools may have a document before the project's. The list of all packages is long.
    before, mark, text = source.text.rpartition("\n---\n")
    blank = "\n" * (before + mark).count("\n")
    return mapping_in(source.path, blank + text.partition("\npackages:\n")[0])


def _parse_npm(source: Source) -> dict[str, Any]:
    return parse_json(source.path, source.text)


def _contents(project: Project) -> dict[str, dict[str, Any]]:
    return {}


_Parse = Callable[[Source], dict[str, Any]]
_LookUp = Callable[[dict[str, Any], Wanted], list[str]]
_FORMATS: dict[str, tuple[_Parse, _LookUp]] = {  # in the order in which Pulumi chooses
    "pnpm-lock.yaml": (_parse_pnpm, _of_pnpm),
    "yarn.lock": (_parse_yarn, _of_yarn),
    "npm-shrinkwrap.json": (_parse_npm, _of_npm),
    "package-lock.json": (_parse_npm, _of_npm),
}
