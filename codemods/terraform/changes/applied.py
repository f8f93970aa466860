"""A scope as on a stack that exists, which knows more than a first plan would."""

import posixpath
from collections.abc import Sequence
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.renames.model import Code
from codemods.terraform import data_files
from codemods.terraform.addresses import Key, Segment
from codemods.terraform.deployments import Deployment
from codemods.terraform.evaluator import Bindings
from codemods.terraform.lifecycle import ignores
from codemods.terraform.module import Module, address, items_setting
from codemods.terraform.origins import bare
from codemods.terraform.scope import Caller, Instance, Scope
from codemods.terraform.values import (
    Handle,
    Unknown,
    Unreadable,
    Value,
    entries,
    index,
    text_or_none,
)


class ReadingFiles(Scope):
    """It reads the data files that the code names, and sees that a template gives some text."""

    applied = True

    def named(self, reference: hcl.Traversal, bound: Bindings) -> Value:
        if reference.names in (("path", "module"), ("path", "root"), ("path", "cwd")):
            home = self if reference.names[1] == "module" else [*self.outwards()][-1]
            return Unknown("fixed", home.module.folder, form=(Code(reference.text),))
        return super().named(reference, bound)

    def call(self, name: str, operands: list[Value]) -> Value:
        found: Value = None
        match name, operands:
            case "file", [given] if (path := self._path(given)) is not None:
                found = data_files.text_of(self.module.project, path)
            case "fileset", [given, str(pattern)] if (path := self._path(given)) is not None:
                found = data_files.file_set(self.module.project, path, pattern)
            case _, [str(text)] if name in data_files.DECODERS:
                return data_files.decoded(name, text)
            case (("==" | "!="), ([None | "", other] | [other, None | ""])) if _has_letters(other):
                return name == "!="
        return super().call(name, operands) if found is None else found

    def _path(self, value: Value) -> str | None:
        match parts_of(value):
            case [Unknown(operation="fixed", operands=(str(folder),)), *rest]:
                start = folder or "."
            case rest:
                start = f"{[*self.outwards()][-1].module.folder or '.'}/"
        texts = [text_or_none(part) for part in rest]
        return None if None in texts else posixpath.normpath(start + "".join(map(str, texts)))


class Read(NamedTuple):
    """An attribute of an instance, which may be of a data source."""

    instance: Instance
    attribute: str


class Applied(ReadingFiles):
    """It also reads an argument of one resource through another."""

    def __init__(
        self, module: Module, deployment: Deployment | None = None, caller: Caller | None = None
    ) -> None:
        super().__init__(module, deployment, caller)
        outer = caller and caller.scope
        self._homes: dict[str, Applied] = outer._homes if isinstance(outer, Applied) else {}

    def key(self, name: str) -> str:
        self._homes[key := super().key(name)] = self
        return key

    def walk(self, value: Value, steps: Sequence[hcl.Step], bound: Bindings) -> Value:
        value = super().walk(value, steps, bound)
        if read := self.read(value):
            instance, name = read
            block, scope = instance.block, instance.scope
            is_given = block.type == "resource" and name in block.attributes
            if is_given and not ignores(block, name) and isinstance(scope, Applied):
                given = scope._once(f"{instance.address}.{name}", lambda: instance.argument(name))
                return value if given is None else given
        return value

    def read(self, value: Value) -> Read | None:
        """What the value is, if it is just an attribute of something in this configuration."""
        match bare(value):
            case Unknown(operation="attribute" | "index", operands=(whole, str(name))):
                found = self._instance(bare(whole))
                return found and Read(found, name)
        return None

    def _instance(self, value: Value) -> Instance | None:
        wanted = None
        if isinstance(value, Unknown) and value.operation == "index":
            target, wanted = value.operands
            value = bare(target)
        if not isinstance(value, Handle) or not value.block or value.key not in self._homes:
            return None
        scope, block = self._homes[value.key], value.block
        keys = scope.instances_or_any(block)
        key: Key = wanted if isinstance(wanted, str | int) else None
        if key not in keys and scope.instances(block) is not None:
            return None
        key = key if key in keys else next(iter(keys))
        return Instance((*scope.prefix, Segment(address(block), key)), block, scope, keys[key])


def parts_of(text: Value) -> list[Value]:
    """The pieces that a string is put together from."""
    if isinstance(text := bare(text), Unknown) and text.operation == "text":
        return [piece for part in text.operands for piece in parts_of(part)]
    return [text]


def _has_letters(value: Value) -> bool:
    """Then it is neither null nor empty, whatever its other parts are."""
    return any(isinstance(part, str) and part for part in parts_of(value))


def setting(instance: Instance, path: str) -> Value:
    """An argument, also as `block.argument`. A block is True, and several give a list."""
    name = path.partition(".")[0]
    versions = reversed(instance.scope.module.versions_of(instance.block))
    body = next((x for x in versions if items_setting(x, name)), instance.block)
    found = _settings(instance.scope, body, instance.bound, path)
    return found[0] if len(found) == 1 else found or None


def _settings(scope: Scope, body: hcl.Block, bound: Bindings, path: str) -> list[Value]:
    name, _, rest = path.partition(".")
    found: list[Value] = []
    for item in items_setting(body, name):
        if isinstance(item, hcl.Attribute):
            value = scope.evaluate(item.value, bound)
            found.append(index(value, rest) if rest and value is not None else value)
            continue
        content, turns = item, [bound]
        if item.type == "dynamic" and (over := item.value("for_each")):
            content, collection = item.block("content") or item, scope.evaluate(over, bound)
            try:
                each: list[Value] = [{"key": k, "value": v} for k, v in entries(collection)]
            except Unreadable:
                found.append(Unknown("dynamic", collection))
                continue
            turns = [{**bound, hcl.iterator_name(item): one} for one in each]
        for inside in turns:
            found += _settings(scope, content, inside, rest) if rest else [True]
    return [value for value in found if value is not None]
