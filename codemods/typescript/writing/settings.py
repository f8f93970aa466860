"""What a project's settings for Prettier or Biome say, for where a file's own code doesn't."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import yaml

from codemods.engine.project import Project
from codemods.engine.source import Source
from codemods.engine.tree import upward
from codemods.errors import FileError
from codemods.gathering import table
from codemods.typescript.reading.literals import key_of, number_in, string_in
from codemods.typescript.reading.syntax import Syntax

_SCRIPTS = (".js", ".cjs", ".mjs", ".ts")
_NAMES = (
    *(f".prettierrc{ending}" for ending in ("", ".json", ".json5", ".yaml", ".yml", *_SCRIPTS)),
    *(f"prettier.config{ending}" for ending in _SCRIPTS),
    *("biome.json", "biome.jsonc"),
)
_BIOME = {"lineWidth": "printWidth", "trailingCommas": "trailingComma"}


def formatter_settings(project: Project, path: str) -> dict[str, Any] | None:
    """By Prettier's names. None if no formatter is in use; empty if its settings can't be read."""
    is_used = False
    for folder in upward(posixpath.dirname(path)):
        with suppress(FileError, yaml.YAMLError):
            for name, text in _texts(project, folder):
                is_used |= name != "package.json" or '"prettier"' in text
                if name != "package.json":
                    return _read(text)
                if is_used and "prettier" in (manifest := table(yaml.safe_load(text.expandtabs()))):
                    return table(manifest, "prettier")
    return {"printWidth": 80} if is_used else None


def _texts(project: Project, folder: str) -> Iterator[tuple[str, str]]:
    for name in (*_NAMES, "package.json"):
        if (data := project.tree.read(posixpath.join(folder, name))) is not None:
            yield name, data.decode("utf-8-sig", errors="replace")


def _read(text: str) -> dict[str, Any]:
    found = _pairs(f"({text}\n)\n") or _pairs(f"{text}\n") or table(yaml.safe_load(text))
    found = {_BIOME.get(key, key): value for key, value in found.items()}
    return found if "..." in text or "extends" in found else {"printWidth": 80} | found


def _pairs(script: str) -> dict[str, Any]:
    """Of JSON with comments, or of a module: the plain values, but not those for some files."""
    found: dict[str, Any] = {}
    with suppress(FileError):
        for pair in Syntax(Source("settings.ts", script)).nodes("pair"):
            value = pair.children[-1]
            if all(each.kind != "array" for each in pair.ancestors):
                flag = {"true": True, "false": False}.get(value.kind)
                found[key_of(pair) or ""] = string_in(value) or number_in(value) or flag
    return found
