"""What the project tells its formatter, ruff or black."""

import posixpath
from dataclasses import dataclass
from typing import Any

from codemods.engine.project import Project
from codemods.pulumi.folders import upward
from codemods.pulumi.toml_files import read_toml, table

_MAX_EXTENDS = 8


@dataclass(frozen=True)
class FormatSettings:
    line_length: int = 88
    indent_width: int = 4
    indent: str = "    "
    quote: str = '"'
    magic_trailing_comma: bool = True


def format_settings(project: Project, path: str) -> FormatSettings:
    for folder in upward(posixpath.dirname(path)):
        for name in (".ruff.toml", "ruff.toml", "pyproject.toml"):
            if (ruff := _ruff(project, posixpath.join(folder, name), _MAX_EXTENDS)) is not None:
                return _settings(ruff)
        if black := table(read_toml(project, posixpath.join(folder, name)), "tool", "black"):
            return _settings(black)
    return FormatSettings()


def _ruff(project: Project, path: str, extends: int) -> dict[str, Any] | None:
    """A ruff configuration with its `format` table laid flat, or None if the file holds none."""
    config = read_toml(project, path)
    if path.endswith("pyproject.toml"):
        if "ruff" not in table(config, "tool"):
            return None
        config = table(config, "tool", "ruff")
    elif project.find(path) is None:
        return None
    inherited = None
    if isinstance(parent := config.get("extend"), str) and extends:
        parent = posixpath.normpath(posixpath.join(posixpath.dirname(path), parent))
        inherited = _ruff(project, parent, extends - 1)
    return (inherited or {}) | config | table(config, "format")


def _settings(config: dict[str, Any]) -> FormatSettings:
    def number(key: str, default: int) -> int:
        value = str(config.get(key, config.get(key.replace("-", "_"))))
        return int(value) if value.isdecimal() else default

    width = number("indent-width", FormatSettings.indent_width)
    return FormatSettings(
        line_length=number("line-length", FormatSettings.line_length),
        indent_width=width,
        indent="\t" if config.get("indent-style") == "tab" else " " * width,
        quote="'" if config.get("quote-style") == "single" else '"',
        magic_trailing_comma=not config.get("skip-magic-trailing-comma"),
    )
