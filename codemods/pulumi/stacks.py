"""A Pulumi project's settings and its stacks' config, from their YAML files."""

import json
import posixpath
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

import yaml

from codemods.engine.project import Project
from codemods.engine.source import Source
from codemods.engine.tree import PROJECT_FILES, YAML
from codemods.errors import FileError
from codemods.gathering import table


class Stack(NamedTuple):
    """A deployment of a program. Without a name, it stands for any."""

    name: str | None = None
    project: str | None = None
    path: str = ""  # of its file
    config: Mapping[str, Any] = {}  # by `namespace:key`
    is_complete: bool = False  # whether a key that is not in `config` is unset

    def text(self, key: str) -> str | None:
        """A setting that is there, and is no secret."""
        value = self.config.get(key)
        return None if value is None or is_secret(value) else as_text(value)


ANY_STACK = Stack()


class Stacks:
    """Of the program in a folder. Each property may raise FileError."""

    def __init__(self, project: Project, folder: str) -> None:
        self._project = project
        self._folder = folder
        found = (project.find(posixpath.join(folder, name)) for name in PROJECT_FILES)
        self.source = next(filter(None, found), None)

    @cached_property
    def settings(self) -> dict[str, Any]:
        return mapping_in(self.source.path, self.source.text) if self.source else {}

    @property
    def name(self) -> str | None:
        return as_text(self.settings.get("name")) or None

    @cached_property
    def files(self) -> dict[str, str]:
        """By the stack's name."""
        return stack_files(self._project.files(self.below("stackConfigDir")) if self.source else ())

    def below(self, setting: str) -> str:
        """The path that a setting gives, or else the program's folder."""
        path = posixpath.normpath(posixpath.join(self._folder, as_text(self.settings.get(setting))))
        return "" if path == "." else path

    def stack(self, name: str | None) -> Stack:
        if name is None:
            return Stack(None, self.name, config=layered_config(self.settings))
        path = self.files[name]
        content = mapping_in(path, self._project.source(path).text)
        config = layered_config(self.settings, table(content, "config"))
        return Stack(name, self.name, path, config, not content.get("environment"))


def stack_files(paths: Iterable[str]) -> dict[str, str]:
    found = {}
    for path in sorted(paths, reverse=True):  # `.yaml` wins over `.yml`
        stem, ending = posixpath.splitext(posixpath.basename(path))
        if stem.startswith("Pulumi.") and ending in YAML:
            found[stem.removeprefix("Pulumi.")] = path
    return {name: found[name] for name in sorted(found) if not name.endswith(".deploy")}


def layered_config(settings: Mapping[str, Any], *layers: Mapping[Any, Any]) -> dict[str, Any]:
    """The project's defaults under the layers, by full key."""
    declared = (
        (key, entry.get("value", entry.get("default")) if isinstance(entry, dict) else entry)
        for key, entry in table(settings, "config").items()
    )
    defaults = {key: value for key, value in declared if value is not None}
    entries = ((str(key), value) for layer in (defaults, *layers) for key, value in layer.items())
    return {
        key.replace(":config:", ":") if ":" in key else f"{settings.get('name')}:{key}": _sorted(
            value
        )
        for key, value in entries
    }


def _sorted(value: Any) -> Any:
    """The engine hands a map over with its keys in order."""
    if isinstance(value, dict):
        return {str(key): _sorted(value[key]) for key in sorted(value, key=str)}
    return list(map(_sorted, value)) if isinstance(value, list) else value


def is_secret(value: Any) -> bool:
    return isinstance(value, dict) and list(value) == ["secure"]


def as_text(value: Any) -> str:
    """A value as Pulumi hands it to a program."""
    return "" if value is None else value if isinstance(value, str) else json.dumps(value)


def line_of(source: Source, *keys: str) -> int:
    """Of a key, or of the nearest one around it that is there. A namespace may be left out."""
    line = 1
    with suppress(yaml.YAMLError):
        node = yaml.compose(source.text, _Loader)
        for key in keys:
            pairs = node.value if isinstance(node, yaml.MappingNode) else ()
            for name, value in pairs:
                if name.value in (key, key.partition(":")[2]):
                    line, node = name.start_mark.line + 1, value
    return line


class _Loader(yaml.CSafeLoader):
    """Leaves dates as the text that Pulumi would pass on."""


_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value)


class _PulumisLoader(_Loader):
    """Leaves as text what only YAML 1.1 takes for a boolean or number: `no`, `1.10`, `12:30`."""

    def scalar(self, node: yaml.ScalarNode) -> Any:
        with suppress(ValueError):
            text = node.value.lower()
            return value if json.dumps(value := json.loads(text)) == text else node.value
        return node.value


for _kind in ("bool", "int", "float"):
    _PulumisLoader.add_constructor(f"tag:yaml.org,2002:{_kind}", _PulumisLoader.scalar)


def mapping_in(path: str, text: str | bytes, is_pulumis: bool = True) -> dict[str, Any]:
    try:
        content = yaml.load(text, _PulumisLoader if is_pulumis else _Loader) or {}
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise FileError(path, line, str(error.problem)) from error
    except (yaml.YAMLError, ValueError) as error:
        raise FileError(path, None, str(error)) from error
    if not isinstance(content, dict):
        raise FileError(path, 1, "expected a mapping")
    return content
