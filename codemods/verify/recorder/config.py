"""A stack's config, with stand-ins for secrets and for required keys that it lacks."""

import functools
import json
import os
from collections.abc import Callable
from typing import Any

import pulumi

from .draws import Draw

# By the ending of the getter's name. An object has none: an empty one would hide whole loops.
KINDS = {"": "text", "_int": "number", "_float": "number", "_bool": "flag"}


def install_config(
    config: dict[str, str], secret_keys: list[str], invented: set[str], draw: Draw
) -> None:
    os.environ["PULUMI_CONFIG"] = json.dumps(config)
    os.environ["PULUMI_CONFIG_SECRET_KEYS"] = json.dumps(secret_keys)

    def forgiving(getter: Callable[..., Any], ending: str) -> Callable[..., Any]:
        @functools.wraps(getter)
        def get(self: Any, key: str, *args: Any, **kwargs: Any) -> Any:
            full_key = self.full_key(key)
            if full_key in secret_keys:
                invented.add(f"secret {full_key}")
            try:
                return getter(self, key, *args, **kwargs)
            except pulumi.ConfigMissingError:
                if ending == "_object":
                    raise
                invented.add(f"config {full_key}")
            except pulumi.ConfigTypeError:
                if ending == "_object" or full_key not in secret_keys:
                    raise
            pulumi.runtime.set_config(full_key, draw.setting(key, KINDS[ending]))
            return getter(self, key, *args, **kwargs)

        return get

    for verb in ("get", "get_secret", "require", "require_secret"):
        for ending in ("_object", *KINDS):
            getter = getattr(pulumi.Config, verb + ending)
            setattr(pulumi.Config, verb + ending, forgiving(getter, ending))
