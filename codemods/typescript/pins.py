"""Where package.json or a catalog names an SDK's version, for --upgrade to change it."""

import posixpath
import re
from functools import partial

import yaml

from codemods.engine.project import Project
from codemods.engine.tree import upward
from codemods.pulumi.pins import Pin
from codemods.typescript.folders import Folders
from codemods.typescript.manifests import Manifests
from codemods.typescript.ranges import raised_range
from codemods.typescript.versions import Requirement, nearest_package, overrides, requirements

_LOCKING = {
    "pnpm-lock.yaml": "pnpm install",
    "yarn.lock": "yarn install",
    "bun.lock": "bun install",
    "bun.lockb": "bun install",
    "npm-shrinkwrap.json": "npm install",
    "package-lock.json": "npm install",
}


def pins(project: Project, folder: str, name: str) -> list[Pin]:
    """Those of the nearest package that has the SDK."""
    return [
        Pin(
            each.source,
            start or 0,
            each.text,
            partial(each.admitted, name),
            _obstacle(project, each, name) if start else "It isn't plain text. Change it by hand.",
            raised_range,
            not each.is_peer,
        )
        for each in _in_force(project, folder, name)
        for start in [_start(each)]
    ]


def install_command(project: Project, folder: str) -> str:
    for above in upward(folder):
        files = set(map(posixpath.basename, project.files(above)))
        manager = str(project.memo(Manifests).package(above).get("packageManager"))
        for lock, command in _LOCKING.items():
            if lock in files or command == f"{manager.partition('@')[0]} install":
                return command
    return "pulumi install"


def _in_force(project: Project, folder: str, name: str) -> list[Requirement]:
    home = nearest_package(project, folder, name)
    if home is None:
        return []
    found = (*requirements(project, home, name), *overrides(project, home, name))
    return list(dict.fromkeys(found))


def _obstacle(project: Project, pin: Requirement, name: str) -> str | None:
    folders = project.memo(Folders)
    for other in (x for x in folders.programs() if x not in project.upgrading):
        if posixpath.dirname(pin.source.path) in upward(other) and (
            pin in _in_force(project, other, name)
        ):
            return f"The program in {other or '.'} takes it too. Upgrade all that do in one run."
    return None


def _start(requirement: Requirement) -> int | None:
    """Of its text. JSON is YAML too, once its tabs and escapes are blanked."""
    text = requirement.source.text
    try:
        node = yaml.compose(
            re.sub(r"\t|\\.", lambda match: " " * len(match[0]), text), yaml.CSafeLoader
        )
    except yaml.YAMLError:
        return None
    for key in requirement.keys:
        pairs = node.value if isinstance(node, yaml.MappingNode) else ()
        node = next((value for name, value in reversed(pairs) if name.value == key), None)
    found = text.find(requirement.text, node.start_mark.index, node.end_mark.index) if node else -1
    return found if found > 0 else None
