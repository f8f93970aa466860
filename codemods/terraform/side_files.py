"""JSON, overrides and .tf files with a .tofu twin. We don't patch them, but must know them."""

import json
from collections.abc import Iterator
from typing import Any

from codemods.engine.source import Source
from codemods.errors import FileError
from codemods.terraform.files import is_json
from codemods.terraform.module import Module, address, parse

_LABEL_COUNTS = {"resource": 2, "data": 2, "module": 1, "variable": 1, "output": 1, "locals": 1}


def read_json(source: Source) -> Any:
    try:
        return json.loads(source.text or "{}")
    except json.JSONDecodeError as error:
        raise FileError(source.path, error.lineno, f"invalid JSON: {error.msg}") from None
    except RecursionError:
        raise FileError(source.path, 1, "the JSON nests too deeply") from None


def declarations(module: Module) -> dict[str, str]:
    found: dict[str, str] = {}
    for path in module.side_paths:
        source = module.project.source(path)
        found |= dict.fromkeys(
            _in_json(read_json(source)) if is_json(path) else _in_hcl(source), path
        )
    return found


def json_values(value: Any, *keys: str) -> Iterator[Any]:
    """What lies under these keys. Terraform's JSON allows a list at every level."""
    if isinstance(value, list):
        for item in value:
            yield from json_values(item, *keys)
    elif not keys:
        yield value
    elif isinstance(value, dict) and keys[0] in value:
        yield from json_values(value[keys[0]], *keys[1:])


def _in_hcl(source: Source) -> Iterator[str]:
    for block in parse(source).blocks():
        if block.type == "locals":
            yield from (f"local.{name}" for name in block.attributes)
        else:
            yield address(block)


def _in_json(document: Any) -> Iterator[str]:
    for kind, depth in _LABEL_COUNTS.items():
        prefix = {"resource": "", "locals": "local."}.get(kind, f"{kind}.")
        for body in json_values(document, kind):
            yield from (prefix + labels for labels in _labels(body, depth))
    yield from (k for k in ("terraform", "moved", "removed") if any(json_values(document, k)))


def _labels(body: Any, depth: int) -> Iterator[str]:
    for name, inner in body.items() if isinstance(body, dict) else ():
        if depth == 1:
            yield name
        else:
            yield from (
                f"{name}.{rest}" for item in json_values(inner) for rest in _labels(item, 1)
            )
