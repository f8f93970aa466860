"""The TOML files around a program."""

import tomllib
from typing import Any

from codemods.engine.project import Project
from codemods.errors import FileError


def read_toml(project: Project, path: str) -> dict[str, Any]:
    """Empty if there is no such file. Raises FileError."""
    cache = project.memo(_cache)
    if path not in cache:
        source = project.find(path)
        try:
            cache[path] = tomllib.loads(source.text) if source else {}
        except tomllib.TOMLDecodeError as error:
            cause, _, place = str(error).partition(" (at line ")
            line = int(place.partition(",")[0]) if place else None
            raise FileError(path, line, f"invalid TOML: {cause}") from None
    return cache[path]


def table(data: Any, *keys: str) -> dict[str, Any]:
    """The nested table, or an empty one where there is none."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, dict) else {}


def _cache(project: Project) -> dict[str, dict[str, Any]]:
    return {}
