"""Takes out of a copy what would reach outside, or stop a plan. Lines keep their numbers."""

import json
import posixpath
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import hcl_rewrite as hcl
from codemods.catalogue.offline import offline
from codemods.engine.source import decode
from codemods.terraform.files import is_json, is_loaded, parse
from codemods.terraform.json_syntax import LABELS
from codemods.terraform.module import name_of
from codemods.verify.process import CannotCheck
from hcl_rewrite.edits import splice

# Of an item: the types of the blocks around it, then its own type or name.
Unwanted = Callable[[tuple[str, ...]], bool]
_DEEPEST = 3
_CONDITIONS = ("validation", "precondition", "postcondition")


def keeps_state(path: tuple[str, ...]) -> bool:
    return path[0] == "terraform" and path[1:] in [
        (name,) for name in ("backend", "cloud", "encryption", "state_store")
    ]


def needs_cloud(path: tuple[str, ...]) -> bool:
    """So do all of a provider's settings but those that shape a plan: they may read key files."""
    if path[0] != "provider" or len(path) != 2:
        return path in (("import",), ("check",))
    kept = (name for cloud in offline().clouds.values() for name in cloud.kept)
    return path[1] not in ("alias", "version", "for_each", *kept)


def is_condition(path: tuple[str, ...]) -> bool:
    return path[-1] in _CONDITIONS and path[-2:-1] in (("variable",), ("output",), ("lifecycle",))


def is_protection(path: tuple[str, ...]) -> bool:
    return path[1:] == ("lifecycle", "prevent_destroy")


def prune(copy: Path, folder: str, unwanted: Unwanted) -> None:
    """Raises FileError."""
    for file in (copy / folder).glob("*"):
        if is_loaded(file.name) and file.is_file():
            prune_file(copy, posixpath.join(folder, file.name), unwanted)


def prune_file(copy: Path, path: str, unwanted: Unwanted, line: int | None = None) -> None:
    """With a line, only the top-level block there. JSON keeps no lines."""
    source = decode(path, (copy / path).read_bytes())
    document = parse(source)
    if is_json(path):
        content = json.loads(source.text or "{}")
        if (pruned := _pruned_json(content, (), 0, unwanted)) != content:
            replace(copy, copy / path, json.dumps(pruned))
        return
    blocks = (x for x in document.blocks() if line is None or x.line <= line <= x.end_line)
    found = (item for block in blocks for item in _items(block, (), unwanted))
    if edits := [hcl.Edit("", x.start, x.end, "\n" * x.text.count("\n")) for x in found]:
        replace(copy, copy / path, splice(source.text, edits))


def replace(copy: Path, file: Path, text: str) -> None:
    """Never through a link, which may be to the user's own file or to another copy's."""
    if not file.parent.resolve().is_relative_to(copy):
        raise CannotCheck(f"{file.parent.name} is a link to a folder outside the project")
    file.parent.mkdir(parents=True, exist_ok=True)
    file.unlink(missing_ok=True)
    file.write_text(text, encoding="utf-8")


def _items(
    item: hcl.Attribute | hcl.Block, above: tuple[str, ...], unwanted: Unwanted
) -> Iterator[hcl.Item]:
    path = (*above, name_of(item))
    if unwanted(path):
        yield item
    elif isinstance(item, hcl.Block) and len(path) < _DEEPEST:
        for inner in item.items:
            yield from _items(inner, path, unwanted)


def _pruned_json(value: Any, path: tuple[str, ...], labels: int, unwanted: Unwanted) -> Any:
    """`labels` counts the levels of them that have been passed."""
    if isinstance(value, list):
        return [_pruned_json(item, path, labels, unwanted) for item in value]
    if not isinstance(value, dict) or len(path) == _DEEPEST:
        return value
    if len(path) == 1 and labels < LABELS.get(path[0], 0):
        return {key: _pruned_json(x, path, labels + 1, unwanted) for key, x in value.items()}
    return {
        key: _pruned_json(item, (*path, key), labels, unwanted)
        for key, item in value.items()
        if not unwanted((*path, key))
    }
