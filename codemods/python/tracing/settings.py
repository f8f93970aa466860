"""What the SDK answers a program about its stack: its name, its project and its config."""

import json
from contextlib import suppress
from typing import Any

import libcst as cst

from codemods.pulumi.expressions import UNREAD
from codemods.pulumi.spelling import camel
from codemods.pulumi.stacks import Stack, as_text, is_secret
from codemods.python.tracing.computing import Computing
from codemods.python.tracing.frames import Traced
from codemods.python.tracing.made_up import written_out

_KINDS = ("", "_bool", "_int", "_float", "_object")
_GETTERS = frozenset(
    verb + kind for verb in ("get", "require", "get_secret", "require_secret") for kind in _KINDS
)
_TRUTHS = {"true": True, "True": True, "false": False, "False": False}


class Settings(Computing):
    def __init__(self, stack: Stack) -> None:
        self.stack = stack

    def setting(self, call: Traced) -> Traced | None:
        if not call.members:
            names = {"pulumi.get_stack": self.stack.name, "pulumi.get_project": self.stack.project}
            name = names.get(call.callee)
            return call.at(written_out(name)) if name else None
        if (key := self.key_read_by(call)) is None:
            return None
        verb, _, kind = call.method[1].replace("_secret", "").partition("_")
        # An ESC environment's map is merged into the file's.
        if (
            isinstance(self.stack.config.get(key), dict)
            and self.stack.name
            and not self.stack.is_complete
        ):
            return None
        if key in self.stack.config:
            value = _converted(self.stack.config[key], kind)
            return None if value is UNREAD else call.at(written_out(value))
        # A required key that no file has is supplied in some other way.
        if verb == "require" or not self.stack.is_complete:
            return None
        default = self.keywords(call, ("key", "default")).entries.get("default")
        return default or call.at(cst.Name("None"))

    def provider_setting(self, read: Traced) -> list[Traced] | None:
        """Such as `aws.config.region`."""
        match read.qualified_name.split("."):
            case [package, "config", name] if package.startswith("pulumi_"):
                text = self.stack.text(f"{package.removeprefix('pulumi_')}:{camel(name)}")
                return None if text is None else [read.at(written_out(text))]
        return None

    def key_read_by(self, call: Traced) -> str | None:
        """The full key, for a call such as `config.require("size")`."""
        owner, method = call.method
        if method not in _GETTERS or (config := self.resolve(owner)).callee != "pulumi.Config":
            return None
        key = self.keywords(call, ["key"]).entries.get("key")
        given = self.keywords(config, ["name"]).entries.get("name")
        space = self.text(given) if given and not self.is_null(given) else self.stack.project
        name = self.text(key) if key else None
        return f"{space}:{name}" if space and name else None


def _converted(value: Any, kind: str) -> Any:
    if kind == "object" and isinstance(value, list | dict):
        return _without_secrets(value)
    text = as_text(value)
    with suppress(ValueError, KeyError):
        if '"secure"' not in text:
            readers = {"bool": _TRUTHS.__getitem__, "int": int, "float": float, "": str}
            return readers.get(kind, json.loads)(text)  # type: ignore[operator]
    return UNREAD


def _without_secrets(value: Any) -> Any:
    if is_secret(value):
        return UNREAD
    if isinstance(value, dict):
        return {key: _without_secrets(each) for key, each in value.items()}
    return list(map(_without_secrets, value)) if isinstance(value, list) else value
