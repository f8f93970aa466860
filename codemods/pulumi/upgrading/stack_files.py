"""A provider's settings in the stacks' files, and the edits of them."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

import yaml

from codemods.catalogue.upgrades import cures
from codemods.engine.findings import Declined, Edit
from codemods.engine.source import Source
from codemods.pulumi.program import Program
from codemods.pulumi.spelling import camel, snake
from codemods.pulumi.stacks import mapping_in


class Setting(NamedTuple):
    source: Source
    key: yaml.Node
    value: yaml.Node
    beside: frozenset[str]  # all keys of its file

    @property
    def name(self) -> str:
        return snake(self.key.value.rpartition(":")[2])

    @property
    def inner(self) -> list[str]:
        pairs = self.value.value if isinstance(self.value, yaml.MappingNode) else ()
        return [str(key.value) for key, _ in pairs]

    @property
    def line(self) -> int:
        return int(self.key.start_mark.line) + 1


def settings(program: Program, package: str, names: Container[str]) -> Iterator[Setting]:
    """Those of each file that may have one of the names. Raises FileError."""
    stacks = program.stacks
    if stacks.source is None:
        return
    for source in (stacks.source, *map(program.project.source, stacks.files.values())):
        # Only the slower loader counts its places in characters.
        if _may_set(source, package, names) and mapping_in(source.path, source.text).get("config"):
            root = yaml.compose(source.text, yaml.SafeLoader)
            assert root is not None
            config = next(value for key, value in root.value if key.value == "config")
            pairs = config.value if isinstance(config, yaml.MappingNode) else []
            keys = frozenset(str(key.value) for key, _ in pairs)
            own = (pair for pair in pairs if str(pair[0].value).startswith(f"{package}:"))
            yield from (Setting(source, key, value, keys) for key, value in own)


def _may_set(source: Source, package: str, names: Container[str]) -> bool:
    """This only picks what to parse."""
    keys = re.findall(rf"{re.escape(package)}:(?:config:)?(\w+)", source.text)
    return any(snake(key) in names for key in keys)


def edits(setting: Setting, cure: cures.Cure) -> list[Edit]:
    """Raises Declined, with no text where the row has only advice."""
    source, key, value = setting.source, setting.key, setting.value
    start, text = key.start_mark.index, source.text
    if isinstance(cure, cures.Drop) and isinstance(value, yaml.ScalarNode):
        first, last = start - key.start_mark.column, text.index("\n", value.end_mark.index - 1) + 1
        if not text[first:start].strip():
            comment = text[value.end_mark.index : last].lstrip(" \t").removeprefix("\n")
            return [Edit(source.path, first, last, comment and text[first:start] + comment)]
    if not isinstance(cure, cures.Rename) or cure.values or cure.suffix or cure.form == "item":
        raise Declined("")
    namespace, _, old = key.value.rpartition(":")
    new = camel(cures.new_name(cure, setting.name))
    if f"{namespace}:{new}" in setting.beside:
        raise Declined(f"The file sets `{namespace}:{new}` too. Keep just that one.")
    at = text.index(old, start)
    return [Edit(source.path, at, at + len(old), new), *(_as_list(setting) if cure.form else ())]


def _as_list(setting: Setting) -> Iterator[Edit]:
    source, value = setting.source, setting.value
    start, end = value.start_mark.index, value.end_mark.index
    if isinstance(value, yaml.MappingNode):
        names = {key.value for key, _ in value.value}
        is_plain = names.isdisjoint({"secure", "value", "default"})
    else:
        is_plain = isinstance(value, yaml.ScalarNode) and value.value[:1] not in "{["
        is_plain = is_plain and "\n" not in source.text[start:end] and "," not in value.value
    if not is_plain or start < setting.key.end_mark.index or source.text[start] in "&!":
        raise Declined("Its value is not written out plainly here. Make it a list by hand.")
    if not isinstance(value, yaml.MappingNode) or value.flow_style:
        yield from (Edit(source.path, start, start, "["), Edit(source.path, end, end, "]"))
        return
    yield Edit(source.path, start, start, "- ")
    margin, at = " " * value.start_mark.column, source.text.index("\n", start) + 1
    for line in source.text[at:end].splitlines(keepends=True):
        if line.startswith(margin) and line.strip():
            yield Edit(source.path, at, at, "  ")
        at += len(line)
