"""`stackmend.toml`, or `[tool.stackmend]` in `pyproject.toml`."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Any

from codemods.engine.registry import check_selectors
from codemods.engine.source import Source, decode
from codemods.engine.tree import WorkingTree
from codemods.engine.versions import TITLES, UPGRADABLE, version
from codemods.errors import FileError, StackmendError

OUTPUT_FORMATS = ("text", "json", "sarif", "github", "gitlab")
SEVERITIES = ("error", "warning")
VERSION_KEYS = {"assume-version": tuple(TITLES), "upgrade": UPGRADABLE}


def find_config(start: Path) -> tuple[Path, dict[str, Any]]:
    """The nearest config at or above a folder, within its repository, and where it is."""
    for folder in (start, *start.parents):
        for name in ("stackmend.toml", "pyproject.toml"):
            if (folder / name).is_file() and (values := _read(folder / name)) is not None:
                return folder, values
        if (folder / ".git").exists():
            break
    return start, {}


def parse_toml(source: Source) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(source.text)
    except tomllib.TOMLDecodeError as error:
        # Before Python 3.14 the line is only in the message.
        place = re.search(r"at line (\d+)", str(error))
        line = int(place[1]) if place else source.text.count("\n")
        raise FileError(source.path, line, f"invalid TOML: {error}") from None


def words(values: Iterable[str]) -> tuple[str, ...]:
    return tuple(word.strip() for value in values for word in value.split(",") if word.strip())


def named_versions(names: Collection[str] | None, value: object) -> dict[str, str]:
    """A table of versions, or a list of NAME=VERSION. Raises ValueError."""
    if not isinstance(value, Mapping):
        value = dict(item.partition("=")[::2] for item in _strings(value))
    for name, text in value.items():
        if names and name not in names:
            raise ValueError(f"expected NAME=VERSION with NAME in {', '.join(names)}; got {name!r}")
        if not isinstance(text, str):
            raise ValueError(f"put the version of {name} in quotes")
        version(text)
    return dict(value)


def _read(file: Path) -> dict[str, Any] | None:
    path = os.path.relpath(file)
    data = WorkingTree(Path.cwd()).read(path) or b""
    if file.name == "pyproject.toml" and b"stackmend" not in data:
        return None
    source = decode(path, data)
    table: Any = parse_toml(source)
    if file.name == "pyproject.toml":
        tool = table.get("tool")
        table = tool.get("stackmend") if isinstance(tool, dict) else None
        if table is None:
            return None
        if not isinstance(table, dict):
            raise FileError(path, _line(source, "stackmend"), "tool.stackmend must be a table")
    return dict(_setting(source, key, value) for key, value in table.items())


def _setting(source: Source, key: str, value: object) -> tuple[str, object]:
    convert = _KEYS.get(key.replace("_", "-"))
    if convert is None:
        close = get_close_matches(key, _KEYS, n=1)
        hint = f"Did you mean {close[0]}?" if close else f"The keys are {', '.join(_KEYS)}."
        raise FileError(source.path, _line(source, key), f"unknown key {key!r}. {hint}")
    try:
        return key.replace("-", "_"), convert(value)
    except (ValueError, StackmendError) as error:
        raise FileError(source.path, _line(source, key), f"{key}: {error}") from None


def _line(source: Source, key: str) -> int:
    """tomllib keeps no positions, so look for the key from the start of our table."""
    start = max(source.text.find("[tool.stackmend"), 0)
    found = re.compile(rf"^[^#\n]*?(?<![\w-]){re.escape(key)}\W*?[=\].]", re.M).search(
        source.text, start
    )
    return source.position(found.start() if found else start)[0]


def _strings(value: object) -> tuple[str, ...]:
    if not isinstance(value, list | tuple) or not all(isinstance(item, str) for item in value):
        raise ValueError("expected a list of strings")
    return tuple(value)


def _selectors(value: object) -> tuple[str, ...]:
    selectors = words(_strings(value))
    check_selectors(selectors)
    return selectors


def _of_type(kind: type, expected: str, value: object) -> object:
    if not isinstance(value, kind):
        raise ValueError(f"expected {expected}")
    return value


def _one_of(choices: tuple[str, ...], value: object) -> object:
    if value not in choices:
        raise ValueError(f"expected one of {', '.join(choices)}")
    return value


_switch = partial(_of_type, bool, "true or false")
_KEYS: dict[str, Callable[[object], object]] = {
    "select": _selectors,
    "ignore": _selectors,
    "unsafe-fixes": _switch,
    "exclude": _strings,
    **{key: partial(named_versions, names) for key, names in VERSION_KEYS.items()},
    "catalogue": _strings,
    "base": partial(_of_type, str, "a string"),
    "new-only": _switch,
    "import-blocks": _switch,
    "output-format": partial(_one_of, OUTPUT_FORMATS),
    "allow-delete": _strings,
    "fail-on": partial(_one_of, SEVERITIES),
}
