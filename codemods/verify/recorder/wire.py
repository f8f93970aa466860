"""URNs and values as Pulumi's protocol carries them, and as a recording keeps them."""

from __future__ import annotations

import hashlib
import re
from pathlib import Path
from typing import Any, NamedTuple

STACK = "pulumi:pulumi:Stack"
STACK_REFERENCE = "pulumi:pulumi:StackReference"
_PREFIX = "urn:pulumi:"
SIGNATURE = "4dabf18193072939515e22adb298388d"
RESOURCE = "5cf8f73096256a8f31e491e813e4eb8e"
_SECRET = "1b47061264138c4ac30d75fd1eb44270"
_FILES = ("c44067f5952c0a294b673a41bacd8c17", "0def7320c3a5731c473e5ecbe6d01bc7")

SECRET_KEY = "(secret)"
MARK = re.compile(r"sm[0-9a-f]{10}")


class Urn(NamedTuple):
    stack: str
    project: str
    types: str  # of its ancestors and its own, joined by `$`
    name: str

    @classmethod
    def parse(cls, text: str) -> Urn:
        """Text that is no URN gives one with empty parts, which matches no resource."""
        return cls(*[*text.removeprefix(_PREFIX).split("::", 3), "", "", ""][:4])

    @classmethod
    def of(cls, stack: str, project: str, parent: str, type_: str, name: str) -> Urn:
        above = cls.parse(parent).types
        return cls(stack, project, type_ if above in ("", STACK) else f"{above}${type_}", name)

    @property
    def type(self) -> str:
        return self.types.rpartition("$")[2]

    def __str__(self) -> str:
        return _PREFIX + "::".join(self)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def mark(urn: str) -> str:
    """What each made-up output of a resource contains, so that a rename can be seen through."""
    return f"sm{digest(urn)}"


def recorded(value: Any, folder: Path) -> Any:
    """`value` as plain data: an asset is its content's digest, and a resource is its mark."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, list):
        return [recorded(item, folder) for item in value]
    if not isinstance(value, dict):
        return value
    signature = value.get(SIGNATURE)
    if signature == _SECRET:
        return {SECRET_KEY: recorded(value.get("value"), folder)}
    if signature == RESOURCE:
        return mark(value["urn"])
    if signature in _FILES and "path" in value:
        return _content(folder / value["path"])
    return {key: recorded(x, folder) for key, x in sorted(value.items()) if key != SIGNATURE}


def _content(path: Path) -> str:
    if not path.exists():
        return f"missing file {path.name}"
    content = hashlib.sha256()
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        if file.is_file():
            content.update(bytes(file.relative_to(path)) + b"\0" + file.read_bytes())
    return f"content {content.hexdigest()[:10]}"
