"""Runs `ruff format` on text, with the settings of the file that it belongs to."""

import posixpath
import subprocess
from contextlib import suppress
from typing import Any

from ruff import find_ruff_bin  # type: ignore[import-untyped]

from codemods.errors import FileError
from codemods.python.folders import Folders, table, upward
from codemods.python.reading.file import PythonFile

_FLAGS = ("format", "--no-cache", "--no-force-exclude", "--config", "format.line-ending='lf'")


def formatted(file: PythonFile, text: str, *overrides: str) -> str | None:
    """None if ruff fails, which leaves a patch right but not laid out."""
    project = file.program.project
    config, is_ruffs = _nearest_config(file.program.folders, file.path)
    # Settings that are black's, or that this ruff refuses, still give their main points.
    attempts = [[], _main_points(config)] if is_ruffs else [_main_points(config)]
    common = [*_FLAGS, *(f"--config={each}" for each in overrides)]
    common += [f"--stdin-filename={project.settings.root / file.path}", "-"]
    for flags in attempts:
        with suppress(OSError, subprocess.CalledProcessError):
            command = [find_ruff_bin(), *common, *flags]
            data = subprocess.check_output(command, input=text.encode(), stderr=subprocess.DEVNULL)
            return data.decode()
    return None


def _nearest_config(folders: Folders, path: str) -> tuple[dict[str, Any], bool]:
    with suppress(FileError):  # Broken settings are as good as none.
        for folder in upward(posixpath.dirname(path)):
            for name in (".ruff.toml", "ruff.toml"):
                if folders.has(folder, name):
                    return folders.toml(posixpath.join(folder, name)), True
            tools = table(folders.toml(posixpath.join(folder, "pyproject.toml")), "tool")
            for tool in ("ruff", "black"):
                if tool in tools:
                    return table(tools, tool), tool == "ruff"
    return {}, False


def _main_points(config: dict[str, Any]) -> list[str]:
    given = {key.replace("_", "-"): v for key, v in (config | table(config, "format")).items()}
    flags = ["--isolated"]
    if (length := str(given.get("line-length"))).isdecimal() and 0 < int(length) <= 320:
        flags.append(f"--config=line-length={int(length)}")
    if given.get("skip-magic-trailing-comma"):
        flags.append("--config=format.skip-magic-trailing-comma=true")
    if given.get("skip-string-normalization"):
        flags.append("--config=format.quote-style='preserve'")
    return flags
