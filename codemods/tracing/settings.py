"""What the SDK answers a program about its stack: its name, its project and its config."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from codemods.pulumi.expressions import UNREAD
from codemods.pulumi.spelling import camel
from codemods.pulumi.stacks import Stack, as_text, is_secret

UNSET = object()
_TRUTHS = {"true": True, "True": True, "false": False, "False": False}
_READERS: dict[str, Callable[[str], Any]] = {
    "": str,
    "bool": _TRUTHS.__getitem__,
    "int": int,
    "float": float,
    "object": json.loads,
}


def setting(stack: Stack, key: str, kind: str, is_required: bool) -> Any:
    """Its value as that kind, in which a secret is UNREAD; UNSET; or UNREAD."""
    if key not in stack.config:
        # A required key that no file has is supplied in some other way.
        return UNSET if stack.is_complete and not is_required else UNREAD
    value = stack.config[key]
    if isinstance(value, dict) and stack.name and not stack.is_complete:
        return UNREAD  # An ESC environment's map is merged into the file's.
    if kind == "object" and isinstance(value, list | dict):
        return _without_secrets(value)
    text = as_text(value)
    with suppress(ValueError, KeyError):
        if '"secure"' not in text:
            return _READERS[kind](text)
    return UNREAD


def own_name(stack: Stack, function: str) -> str | None:
    """The answer of `pulumi.get_stack` or `pulumi.get_project`."""
    return {"pulumi.get_stack": stack.name, "pulumi.get_project": stack.project}.get(function)


def provider_setting(stack: Stack, path: str) -> str | None:
    """Such as `pulumi_aws.config.region`."""
    match path.split("."):
        case [package, "config", name] if package.startswith("pulumi_"):
            return stack.text(f"{package.removeprefix('pulumi_')}:{camel(name)}")
    return None


def _without_secrets(value: Any) -> Any:
    if is_secret(value):
        return UNREAD
    if isinstance(value, dict):
        return {key: _without_secrets(each) for key, each in value.items()}
    return list(map(_without_secrets, value)) if isinstance(value, list) else value
