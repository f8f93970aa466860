"""The `--values` file: what a user knows that a recording would otherwise make up."""

import json
from pathlib import Path
from typing import Any

import yaml
from msgspec import Struct

from codemods.errors import StackmendError


class BadYaml(StackmendError):
    """A YAML file that can't be used, with its name, line and cause."""


class Values(Struct, frozen=True):
    config: dict[str, Any] = {}
    env: dict[str, Any] = {}
    functions: dict[str, dict[str, Any]] = {}
    stacks: dict[str, dict[str, Any]] = {}
    resources: dict[str, dict[str, Any]] = {}

    @classmethod
    def read(cls, path: Path) -> "Values":
        sections = read_mapping(path, str(path))
        known = cls.__struct_fields__
        for name, section in sections.items():
            if name not in known:
                raise BadYaml(f"{path}: unknown key {name!r}; the keys are {', '.join(known)}")
            if not isinstance(section, dict):
                raise BadYaml(f"{path}: {name} must be a mapping")
            for key, entry in section.items():
                if name not in ("config", "env") and not isinstance(entry, dict):
                    raise BadYaml(f"{path}: {name}: {key} must map fields to their values")
        return cls(**sections)


class _DatesAsText(yaml.SafeLoader):
    """Leaves dates as the text that Pulumi would pass on."""


_DatesAsText.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value)


def read_mapping(path: Path, shown_as: str) -> dict[str, Any]:
    try:
        content = yaml.load(path.read_bytes(), _DatesAsText) or {}
    except OSError as error:
        raise BadYaml(f"{shown_as}: {error.strerror}") from error
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise BadYaml(f"{shown_as}:{line}: {error.problem}") from error
    except yaml.YAMLError as error:
        raise BadYaml(f"{shown_as}: {error}") from error
    if not isinstance(content, dict):
        raise BadYaml(f"{shown_as}:1: expected a mapping")
    return content


def as_text(value: Any) -> str:
    """A value as Pulumi hands it to a program."""
    return "" if value is None else value if isinstance(value, str) else json.dumps(value)
