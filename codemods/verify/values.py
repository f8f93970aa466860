"""The `--values` file: what a user knows that a recording would otherwise make up."""

import json
from pathlib import Path
from typing import Any

import yaml
from msgspec import Struct, ValidationError, convert

from codemods.verify.process import CannotCheck


class Values(Struct, frozen=True, forbid_unknown_fields=True):
    config: dict[Any, Any] = {}
    env: dict[Any, Any] = {}
    functions: dict[Any, dict[Any, Any]] = {}
    stacks: dict[Any, dict[Any, Any]] = {}
    resources: dict[Any, dict[Any, Any]] = {}

    @classmethod
    def read(cls, path: Path) -> "Values":
        try:
            return convert(read_mapping(path, str(path)), cls)
        except ValidationError as error:
            shape = "config and env map names to values; functions, stacks and resources, to fields"
            raise CannotCheck(f"{path}: {error} ({shape})") from None


class _DatesAsText(yaml.SafeLoader):
    """Leaves dates as the text that Pulumi would pass on."""


_DatesAsText.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value)


def read_mapping(path: Path, shown_as: str) -> dict[str, Any]:
    try:
        content = yaml.load(path.read_bytes(), _DatesAsText) or {}
    except OSError as error:
        raise CannotCheck(f"{shown_as}: {error.strerror}") from error
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise CannotCheck(f"{shown_as}:{line}: {error.problem}") from error
    except yaml.YAMLError as error:
        raise CannotCheck(f"{shown_as}: {error}") from error
    if not isinstance(content, dict):
        raise CannotCheck(f"{shown_as}:1: expected a mapping")
    return content


def as_text(value: Any) -> str:
    """A value as Pulumi hands it to a program."""
    return "" if value is None else value if isinstance(value, str) else json.dumps(value)
