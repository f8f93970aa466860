"""Reads a recorded resource's inputs: by Pulumi's property paths, and by the catalogue's."""

import json
import re
from collections.abc import Iterator
from typing import Any

from codemods.catalogue.shapes import plural
from codemods.pulumi.holders import spellings
from codemods.pulumi.spelling import snake
from codemods.verify.recorder.wire import SECRET_KEY

_STEP = re.compile(r'\["((?:[^"\\]|\\.)*)"\]|([^.\[\]]+)')


def revealed(value: Any) -> Any:
    """For comparing, never for showing: to make a value secret doesn't change it."""
    if isinstance(value, list):
        return [revealed(item) for item in value]
    if not isinstance(value, dict):
        return value
    if SECRET_KEY in value:
        return revealed(value[SECRET_KEY])
    return {key: revealed(item) for key, item in value.items()}


def respelled(old: Any, new: Any) -> Any:
    """`old` as `new` spells it: what is `logging` in one SDK is a list `loggings` in another."""
    if isinstance(old, list) and len(old) == 1 and _are_blocks(old[0], new):
        return respelled(old[0], new)
    if isinstance(new, list) and len(new) == 1 and _are_blocks(old, new[0]):
        return [respelled(old, new[0])]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(respelled, old, new))
    if not _are_blocks(old, new):
        return old
    names = {
        was: now
        for was in old.keys() - new.keys()
        for now in new.keys() - old.keys()
        if (now == plural(was) or was == plural(now))
        and {type(old[was]), type(new[now])} == {list, dict}
    }
    moved = {names.get(key, key): item for key, item in old.items()}
    return {key: respelled(item, new.get(key)) for key, item in moved.items()}


def _are_blocks(*values: Any) -> bool:
    return all(isinstance(each, dict) and SECRET_KEY not in each for each in values)


def steps_of(path: str) -> list[str]:
    """Of a property path, such as `rules[0].tags["a.b"]`, in which `*` is any key or index."""
    return [plain or quoted.replace('\\"', '"') for quoted, plain in _STEP.findall(path)]


def without(value: Any, steps: list[str]) -> Any:
    if not steps:
        return None
    if isinstance(value, list):
        return [_pruned(str(index), item, steps) for index, item in enumerate(value)]
    if isinstance(value, dict):
        kept = {key: _pruned(key, item, steps) for key, item in value.items()}
        return {key: item for key, item in kept.items() if item is not None}
    return value


def _pruned(key: str, item: Any, steps: list[str]) -> Any:
    return without(item, steps[1:]) if steps[0] in (key, "*") else item


def found_at(value: Any, steps: list[str], path: str = "") -> Iterator[tuple[str, Any]]:
    """Each value that a property path matches, with its own path."""
    if not steps:
        yield path, value
    elif isinstance(value, list):
        for index, item in enumerate(value):
            if steps[0] in (str(index), "*"):
                yield from found_at(item, steps[1:], f"{path}[{index}]")
    elif isinstance(value, dict):
        for key, item in value.items():
            if steps[0] in (key, "*"):
                yield from found_at(item, steps[1:], f"{path}.{key}" if path else key)


def argument(type_: str, inputs: dict[str, Any], path: str) -> tuple[str, list[Any]]:
    """By its path in Terraform: its name in Pulumi, and its items in all blocks on the way."""
    values: list[Any] = [inputs]
    names = []
    for step in path.split("."):
        wanted = spellings(type_, step)
        blocks = (each for each in values if isinstance(each, dict))
        found = [(key, x) for block in blocks for key, x in block.items() if snake(key) in wanted]
        names += [key for key, _ in found[:1]]
        items = (item for _, x in found for item in (x if isinstance(x, list) else [x]))
        values = [item for item in items if item not in (None, "")]
    return ".".join(names) if values else "", values


def as_row_text(values: list[Any]) -> str | None:
    """As a row spells a value: a block that is there is true. Most lists are sets to a provider."""
    texts = ("true" if isinstance(each, dict) else as_plain_text(each) for each in values)
    return ", ".join(sorted(texts)) or None


def as_plain_text(value: Any) -> str:
    if value in (None, [], {}):
        return ""
    return value if isinstance(value, str) else json.dumps(value, sort_keys=True)
