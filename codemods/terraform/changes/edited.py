"""What was edited in a module, by text alone. Most edits rule out a move without the matcher."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TypeVar

import hcl_rewrite as hcl
from codemods.terraform.deployments import by_default
from codemods.terraform.graph import mentioned
from codemods.terraform.module import Module
from codemods.terraform.values import form_of

_REPEATERS = frozenset({"count", "for_each"})

K = TypeVar("K")
Name = tuple[str, ...]  # ("resource", TYPE, NAME), ("module", NAME), ("local", NAME), ...


class Edited:
    def __init__(self, old: Module, new: Module) -> None:
        self.old, self.new = old, new
        self._was, self._now = _in_edited_files(old, new), _in_edited_files(new, old)
        self._names = _differing(self._was, self._now)
        self._managed = [name for name in self._names if name[0] in ("resource", "module")]
        self._values = {name for name in self._names if name[0] in ("local", "var")}
        self._values |= {("var", n) for n in _differing_inputs(old, new)}

    def may_move_something(self) -> bool:
        return (
            not self.new.project.shortcuts
            or any(name not in self._now for name in self._managed)
            or bool(self.rekeyed or self.rekeyed_calls)
            or self._traded_arguments()
            or (any(name not in self._was for name in self._managed) and bool(self.edited_calls))
            or bool(self._names) + sum(c._is_reshaped() for c in self.children.values()) > 1
        )

    @cached_property
    def rekeyed(self) -> set[Name]:
        """The blocks that may have other instances."""
        edited = {name for name in self._managed if _REPEATERS & self._edited_arguments(name)}
        return edited | _keyed_by(self.new, self._values)

    @cached_property
    def edited_calls(self) -> dict[hcl.Block, set[str]]:
        """Each call that may be given something else, and the arguments in question."""
        calls = {}
        edited = self._values or any(name[0] == "module" for name in self._names)
        for call in self.new.blocks("module") if edited else ():
            arguments = self._edited_arguments((call.type, *call.labels))
            if self._values:
                given = call.attributes.items()
                arguments |= {name for name, value in given if _uses(self.new, value, self._values)}
            if arguments:
                calls[call] = arguments
        return calls

    @cached_property
    def rekeyed_calls(self) -> list[hcl.Block]:
        """The local calls whose edit may give the things inside them other addresses."""
        return [
            call
            for call, arguments in self.edited_calls.items()
            if (child := self.new.child(call))
            and ("source" in arguments or _keyed_by(child, {("var", a) for a in arguments}))
        ]

    @cached_property
    def children(self) -> dict[str, "Edited"]:
        """The changes in the local modules that it calls, by folder."""
        elsewhere = set(map(posixpath.dirname, self.new.project.changed)) - {self.new.folder}
        called = map(self.new.child, self.new.blocks("module")) if elsewhere else ()
        children = {child.folder: child for child in called if child and child.folder in elsewhere}
        return {folder: Edited(c.base, c) for folder, c in children.items() if c.base}

    def _edited_arguments(self, name: Name) -> set[str]:
        before, after = self._was.get(name), self._now.get(name)
        if isinstance(before, hcl.Block) and isinstance(after, hcl.Block):
            return _differing(before.attributes, after.attributes)
        return set()

    def _traded_arguments(self) -> bool:
        """Whether one block gained an argument that another of its type lost, as in a swap."""
        lost: dict[Name, set[str]] = defaultdict(set)
        gained: dict[Name, set[str]] = defaultdict(set)
        for name in self._managed:
            before, after = (set(_arguments(side.get(name))) for side in (self._was, self._now))
            lost[name[:-1]] |= before - after
            gained[name[:-1]] |= after - before
        return any(lost[kind] & gained[kind] for kind in lost)

    def _is_reshaped(self) -> bool:
        in_one = (name not in self._was or name not in self._now for name in self._managed)
        return any(in_one) or bool(self.rekeyed)


def _in_edited_files(ours: Module, theirs: Module) -> dict[Name, hcl.Item]:
    items: dict[Name, hcl.Item] = {}
    shared = set(theirs.sources)
    for source in ours.sources:
        for block in () if source in shared else ours.document(source).blocks():
            if block.type == "locals":
                items |= {("local", name): local for name, local in block.attributes.items()}
            else:
                items["var" if block.type == "variable" else block.type, *block.labels] = block
    return items


def _differing(was: Mapping[K, hcl.Node], now: Mapping[K, hcl.Node]) -> set[K]:
    same = (key for key in was if key in now and _bare(was[key]) == _bare(now[key]))
    return {*was, *now}.difference(same)


def _differing_inputs(old: Module, new: Module) -> list[str]:
    was, now = by_default(old), by_default(new)
    names = new.variables if was != now else ()
    return [name for name in names if form_of(was.given(name)) != form_of(now.given(name))]


def _bare(node: hcl.Node) -> str:
    return "".join(node.text.split())


def _arguments(block: hcl.Item | None) -> Iterator[str]:
    items = block.walk() if isinstance(block, hcl.Block) else ()
    return (_bare(item) for item in items if isinstance(item, hcl.Attribute))


def _keyed_by(module: Module, values: set[Name]) -> set[Name]:
    """The blocks whose `for_each` uses any of these locals and variables."""
    if not values or not module.mentions(("for_each",)):
        return set()
    return {
        (block.type, *block.labels)
        for block in (*module.blocks("resource"), *module.blocks("module"))
        if "for_each" in block.attributes and _uses(module, block.attributes["for_each"], values)
    }


def _uses(module: Module, attribute: hcl.Attribute, values: set[Name]) -> bool:
    return any(found.names[:2] in values for found in mentioned(module, attribute))
