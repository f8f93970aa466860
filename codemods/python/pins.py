"""Where a program's requirements name a package's version, for --upgrade to change it."""

import posixpath
from collections.abc import Iterator
from functools import partial

from codemods.engine.config import parse_toml
from codemods.engine.project import Project
from codemods.engine.source import Source
from codemods.engine.tree import upward
from codemods.engine.versions import Versions
from codemods.pulumi.pins import Pin
from codemods.python import versions
from codemods.python.folders import Folders

_LISTS = ("requirements.txt", "requirements.in", "constraints.txt")
_LOCKING = {"uv.lock": "uv lock", "poetry.lock": "poetry lock", "Pipfile.lock": "pipenv lock"}


def pins(project: Project, folder: str, name: str) -> list[Pin]:
    """Those in the nearest folder that has any."""
    for above in upward(folder):
        found = [*_in_lists(project, above, name), *_in_project_file(project, above, name)]
        if found:
            obstacle = _obstacle(project, above)
            return [each._replace(obstacle=each.obstacle or obstacle) for each in found]
    return []


def install_command(project: Project, folder: str) -> str:
    files = {posixpath.basename(x) for above in upward(folder) for x in project.files(above)}
    return next((command for lock, command in _LOCKING.items() if lock in files), "pulumi install")


def _obstacle(project: Project, folder: str) -> str | None:
    folders = project.memo(Folders)
    others = (x for x in folders.programs() if folder in upward(x) and x not in project.upgrading)
    for other in filter(folders.files_of, others):
        nearer = (x for x in upward(other) if x != folder and folder in upward(x))
        own = (posixpath.join(x, name) for x in nearer for name in (*_LISTS, "pyproject.toml"))
        if not any(map(project.find, own)):
            return f"The program in {other} takes it too. Upgrade all that do in one run."
    return None


def _in_lists(project: Project, folder: str, name: str) -> Iterator[Pin]:
    lists = (posixpath.join(folder, each) for each in _LISTS)
    paths = (x[0] for each in lists for x in versions.requirement_lines(project, each, set()))
    for source in map(project.source, dict.fromkeys(paths)):
        at = 0
        for line in source.text.splitlines(keepends=True):
            if pin := _requirement(source, at, line.partition("#")[0].rstrip("\n"), name):
                is_compiled = "--hash" in source.text or " via " in source.text
                reason = "Its file is compiled, or has hashes. Make that again from its source."
                yield pin._replace(obstacle=reason if is_compiled else None)
            at += len(line)


def _in_project_file(project: Project, folder: str, name: str) -> Iterator[Pin]:
    source = project.find(posixpath.join(folder, "pyproject.toml"))
    if source is None:
        return
    config = parse_toml(source)
    for line in dict.fromkeys(versions.dependencies(config)):
        starts = (at + 1 for quote in "\"'" for at in _places(source, f"{quote}{line}{quote}"))
        yield from filter(None, (_requirement(source, at, line, name) for at in starts))
    for key, text in dict.fromkeys(versions.poetry_constraints(config, name)):
        for start in (at for mark in (f"\n{key}", f'\n"{key}"') for at in _places(source, mark)):
            line = source.text[start + 1 : source.text.index("\n", start + 1)]
            if line.partition("=")[0].strip(' "') == key and text in line and text not in "*":
                obstacle = "It has several ranges. Change it by hand." if "|" in text else None
                yield _pin(source, start + 1 + line.rindex(text), text, name, obstacle)


def _places(source: Source, text: str) -> Iterator[int]:
    at = -1
    while (at := source.text.find(text, at + 1)) >= 0:
        yield at


def _requirement(source: Source, start: int, line: str, name: str) -> Pin | None:
    text = versions.constraint_in(line, name)
    if not text or not (text := text.strip("()")):
        return None
    return _pin(source, start + line.index(text), text, name)


def _pin(source: Source, start: int, text: str, name: str, obstacle: str | None = None) -> Pin:
    line = source.position(start)[0]
    return Pin(source, start, text, partial(_admitted, name, source.path, line), obstacle)


def _admitted(name: str, path: str, line: int, text: str) -> Versions:
    found = versions.parsed(name, text.partition("|")[0], path, line)
    assert found is not None, "a pin is never empty"
    return found
