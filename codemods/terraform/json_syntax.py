"""Terraform's JSON syntax, turned into the HCL that says the same."""

import json
from collections.abc import Iterator
from typing import Any

import hcl_rewrite as hcl
from codemods.engine.source import Source
from codemods.errors import FileError

LABELS = {"resource": 2, "data": 2, "ephemeral": 2, "dynamic": 1, "provisioner": 1, "backend": 1}
LABELS |= dict.fromkeys(("module", "variable", "output", "provider", "check"), 1)
# The blocks of the language itself. Without its schema, a provider's blocks read as objects.
_RESOURCE_BLOCKS = ("lifecycle", "dynamic", "provisioner", "connection")
_NESTED = {
    "resource": _RESOURCE_BLOCKS,
    "data": _RESOURCE_BLOCKS,
    "module": ("lifecycle",),
    "removed": ("lifecycle",),
    "dynamic": ("content",),
    "content": ("dynamic",),
    "lifecycle": ("precondition", "postcondition"),
    "terraform": ("required_providers", "backend", "cloud"),
}
# Arguments whose strings are code, and blocks whose strings are no templates.
_META = ("depends_on", "provider")
_CODE = dict.fromkeys(("moved", "removed", "import"), ("from", "to", "provider")) | {
    "resource": _META,
    "data": _META,
    "module": ("depends_on", "providers"),
    "output": ("depends_on",),
    "variable": ("type",),
    "dynamic": ("iterator",),
    "lifecycle": ("ignore_changes", "replace_triggered_by"),
}
_PLAIN = ("variable", "terraform", "backend", "cloud", "required_providers")
_END = "END_OF_JSON_STRING"


def as_hcl(source: Source) -> str:
    """A configuration file or a `.tfvars.json`. Raises FileError."""
    try:
        members = _members(json.loads(source.text or "{}"))
        if source.path.endswith(".tfvars.json"):
            return "".join(_argument("variable", name, value, False) for name, value in members)
        return "".join(text for kind, body in members for text in _blocks(kind, (), body))
    except json.JSONDecodeError as error:
        raise FileError(source.path, error.lineno, f"invalid JSON: {error.msg}") from None
    except RecursionError:
        raise FileError(source.path, 1, "the JSON nests too deeply") from None


def position(source: Source, block: hcl.Block) -> tuple[int, int]:
    """The line and column of a top-level block's last label."""
    offset = 0
    for word in (block.type, *block.labels):
        offset = max(source.text.find(json.dumps(word, ensure_ascii=False), offset + 1), offset)
    return source.position(offset)


def _objects(value: Any) -> list[dict[str, Any]]:
    """Wherever it takes an object, the syntax takes a list of them too."""
    return [x for x in (value if isinstance(value, list) else [value]) if isinstance(x, dict)]


def _members(value: Any) -> list[tuple[str, Any]]:
    return [pair for each in _objects(value) for pair in each.items() if pair[0] != "//"]


def _blocks(kind: str, labels: tuple[str, ...], value: Any) -> Iterator[str]:
    if len(labels) < LABELS.get(kind, 0):
        for label, inner in _members(value):
            yield from _blocks(kind, (*labels, label), inner)
        return
    for body in _objects(value) if hcl.is_identifier(kind) else ():
        yield " ".join([kind, *map(hcl.quote, labels), "{\n"])
        for name, inner in _members(body):
            if name in _NESTED.get(kind, ()):
                yield from _blocks(name, (), inner)
            else:
                yield _argument(kind, name, inner, name in _CODE.get(kind, ()))
        yield "}\n"


def _argument(kind: str, name: str, value: Any, is_code: bool) -> str:
    def written(part: Any) -> str:
        if isinstance(part, dict):
            return "{" + ", ".join(f"{written(k)} = {written(v)}" for k, v in part.items()) + "}"
        if isinstance(part, list):
            return hcl.list_of(map(written, part))
        if not isinstance(part, str):
            return json.dumps(part)
        if is_code and part != "*":
            return f'"{part}"' if part.startswith("${") else part
        return hcl.quote(part) if kind in _PLAIN or "{" not in part else _template(part)

    return f"{name} = {written(value)}\n" if hcl.is_identifier(name) else ""


def _template(text: str) -> str:
    """JSON doesn't escape the quotes around an interpolation, and nor does a heredoc."""
    try:
        heredoc = hcl.parse(f"value = <<{_END}\n{text}\n{_END}\n").attributes["value"].value
    except hcl.ParseError:
        return f"unreadable({hcl.quote(text)})"
    assert isinstance(heredoc, hcl.Template)
    *parts, last = heredoc.parts
    if any(isinstance(part, hcl.Directive) for part in parts) or "{~" in text or "~}" in text:
        return f"chomp({heredoc.text}\n)"
    pieces = (
        hcl.quote(part)[1:-1] if isinstance(part, str) else f"${{{part.text}}}"
        for part in (*parts, str(last).removesuffix("\n"))
    )
    return f'"{"".join(pieces)}"'
