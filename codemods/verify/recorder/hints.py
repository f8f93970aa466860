"""The shapes that the Python SDK's type hints describe."""

from __future__ import annotations

import enum
import typing
from collections import abc
from typing import Any

import pulumi
from pulumi import _types

_KINDS: dict[Any, str] = {str: "text", Any: "any", bool: "flag", int: "number", float: "number"}
_KINDS |= {list: "list", abc.Sequence: "list", dict: "map", abc.Mapping: "map"}


class Hints:
    def __init__(self, classes: dict[str, type]) -> None:
        self._classes = classes

    def outputs(self, type_: str) -> dict[str, Hint]:
        cls = self._classes.get(type_)
        return _hints(_types.resource_types(cls), self._classes) if cls else {}

    def result(self, token: str) -> dict[str, Hint]:
        cls = self._classes.get(token)
        return Hint(cls, self._classes).fields() if cls else {}


class Hint:
    def __init__(self, hint: Any, classes: dict[str, type]) -> None:
        self._hint = _types.unwrap_type(hint)
        self._class: Any = typing.get_origin(self._hint) or self._hint
        self._classes = classes

    @property
    def kind(self) -> str:
        if self._class in _KINDS or not isinstance(self._class, type):
            return _KINDS.get(self._class, "")
        if _types.is_output_type(self._class):
            return "object"
        if issubclass(self._class, enum.Enum):
            return "choice"
        return "resource" if issubclass(self._class, pulumi.CustomResource) else ""

    def item(self) -> Hint:
        return Hint((typing.get_args(self._hint) or (Any,))[0], self._classes)

    def fields(self) -> dict[str, Hint]:
        return _hints(_types.output_type_types(self._class), self._classes)

    def choices(self) -> list[Any]:
        return [each.value for each in self._class]

    def token(self) -> str:
        if token := getattr(self._class, "pulumi_type", ""):
            self._classes.setdefault(token, self._class)
        return str(token)


def _hints(fields: dict[str, Any], classes: dict[str, type]) -> dict[str, Hint]:
    return {name: Hint(hint, classes) for name, hint in fields.items()}
