"""Reads a YAML file into its schema. Whatever is wrong with it is a `FileError` with the line."""

import re
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import yaml

from codemods.errors import FileError

T = TypeVar("T")

# By the place that a message ends with.
_HINTS: dict[tuple[str, ...], str] = {
    (".deprecated`", ".removed`", ".changed`", ".needs`"): 'A version is in quotes, such as "5.1"',
    (".is`",): "`stackmend catalogue --schema` lists the operations",
}


class Row(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The base of every schema."""


def load(path: Path, schema: type[T]) -> T:
    """A file that is one `schema` as a whole."""
    return _checked(path, *_parse(path), schema)


def load_rows(path: Path, schema: type[T]) -> dict[str, T]:
    """A file that gives a `schema` for each name."""
    root, data = _parse(path)
    rows = _checked(path, root, data, dict[str, Any])
    nodes = {key.value: node for key, node in root.value}
    return {name: _checked(path, nodes[name], row, schema) for name, row in rows.items()}


class _Loader(yaml.CSafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        """YAML would let the second row for a type replace the first in silence."""
        seen = set()
        for key, _ in node.value:
            if (name := str(key.value)) in seen:
                raise yaml.MarkedYAMLError(None, None, f"`{name}` is given twice", key.start_mark)
            seen.add(name)
            if isinstance(key, yaml.ScalarNode) and name != "<<":
                key.tag = "tag:yaml.org,2002:str"  # `true` and `1` are keys like any other
        return super().construct_mapping(node, deep)


def _parse(path: Path) -> tuple[yaml.Node, object]:
    try:
        loader = _Loader(path.read_bytes())
        if (root := loader.get_single_node()) is None:
            raise FileError(str(path), None, "It is empty")
        return root, loader.construct_document(root)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        cause = ", ".join(filter(None, [error.context, error.problem]))
        raise FileError(str(path), line, cause) from error
    except (OSError, ValueError, yaml.YAMLError) as error:
        raise FileError(str(path), None, str(error)) from error


def _checked(path: Path, node: yaml.Node, data: object, schema: type[T]) -> T:
    try:
        return msgspec.convert(data, schema)
    except msgspec.ValidationError as error:
        hint = next((f". {text}" for sign, text in _HINTS.items() if str(error).endswith(sign)), "")
        raise FileError(str(path), _line(node, str(error)), f"{error}{hint}") from error


def _line(node: yaml.Node, error: str) -> int:
    """Follows the place in a message such as "unknown field `x` - at `$.body[2]`"."""
    cause, _, place = error.partition(" - at ")
    line = node.start_mark.line
    for step in re.findall(r"\w+", place) + re.findall(r"unknown field `(.+)`", cause):
        if isinstance(node, yaml.SequenceNode) and step.isdigit():
            node = node.value[int(step)]
            line = node.start_mark.line
        elif isinstance(node, yaml.MappingNode):
            key, node = next((pair for pair in node.value if pair[0].value == step), (node, node))
            line = key.start_mark.line
    return int(line) + 1
