"""What was edited in a module, by text alone. Most edits rule out a move without the matcher."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TypeVar

import hcl_rewrite as hcl
from codemods.engine.tree import DATA
from codemods.errors import FileError
from codemods.terraform.changes.declared import DeclaredMove, declared
from codemods.terraform.changes.predecessors import (
    CallPath,
    contents,
    kind_of,
    managed_blocks,
    predecessor,
)
from codemods.terraform.changes.views import View, from_callers, with_inputs
from codemods.terraform.deployments import by_default
from codemods.terraform.graph import mentioned
from codemods.terraform.module import Module, address
from codemods.terraform.reach import may_read, names_a_file
from codemods.terraform.values import form_of

_REPEATERS = frozenset({"count", "for_each"})
_FILES = ("file",)  # stands for the data files among the values that changed

K = TypeVar("K")
Name = tuple[str, ...]  # ("resource", TYPE, NAME), ("module", NAME), ("local", NAME), ...


def edits_of(module: Module) -> "Edited | FileError | None":
    """None if it is new. The error is that of a base which doesn't parse."""
    return module.memo(_edits)


def _edits(module: Module) -> "Edited | FileError | None":
    if (old := predecessor(module)) is None:
        return None
    if errors := module.errors(needed=True):
        raise errors[0]
    return next(iter(old.errors(needed=True)), None) or Edited(old, module)


class Edited:
    def __init__(self, old: Module, new: Module) -> None:
        self.old, self.new = old, new
        self._was, self._now = _in_edited_files(old, new), _in_edited_files(new, old)
        self._names = _differing(self._was, self._now)
        self._managed = [name for name in self._names if name[0] in ("resource", "module")]
        self._own_values = {name for name in self._names if name[0] in ("local", "var")}
        data = [path for path in new.project.changed if path.endswith(DATA)]
        if data and any(may_read(new.folder, source.text, data) for source in new.sources):
            self._own_values.add(_FILES)

    def may_move_something(self) -> bool:
        return (
            not self.new.project.shortcuts
            or any(name not in self._now for name in self._managed)
            or self.may_rekey
            or self._traded_arguments()
            or (any(name not in self._was for name in self._managed) and bool(self.edited_calls))
            or bool(self._names) + sum(c.is_reshaped for c in self.children.values()) > 1
        )

    @property
    def may_rekey(self) -> bool:
        return bool(self.rekeyed or self.steered or self.new_moves)

    @cached_property
    def is_reshaped(self) -> bool:
        """By its own code. If not, any move in it is its caller's doing."""
        in_one = (name not in self._was or name not in self._now for name in self._managed)
        return any(in_one) or bool(self._rekeyed_by(self._own_values))

    @cached_property
    def views(self) -> list[View]:
        """The inputs that it is known to be given."""
        return with_inputs(self.new) + (from_callers(self.new) if self.is_reshaped else [])

    @cached_property
    def new_moves(self) -> list[DeclaredMove]:
        if ("moved",) not in self._now:
            return []
        earlier = {move[:2] for move in declared(self.old).moves}
        return [move for move in declared(self.new).moves if move[:2] not in earlier]

    @cached_property
    def rekeyed(self) -> set[Name]:
        """The blocks that may have other instances, or other items at their indexes."""
        return self._rekeyed_by(self._values)

    @cached_property
    def edited_calls(self) -> dict[hcl.Block, set[str]]:
        """Each call that may be given something else, and the arguments in question."""
        calls = {}
        edited = self._values or any(name[0] == "module" for name in self._names)
        for call in self.new.calls if edited else ():
            arguments = self._edited_arguments((call.type, *call.labels))
            if arguments := arguments | _arguments_using(self.new, call, self._values):
                calls[call] = arguments
        return calls

    @cached_property
    def steered(self) -> set[CallPath]:
        """The local calls, at any depth, in which this module's edit may change addresses."""
        return {path for each in self.edited_calls.items() for path in self._steered(*each)}

    @cached_property
    def children(self) -> dict[str, "Edited"]:
        """The changes in the local modules that it calls, by folder."""
        elsewhere = set(map(posixpath.dirname, self.new.project.changed)) - {self.new.folder}
        called = map(self.new.child, self.new.blocks("module")) if elsewhere else ()
        children = {child.folder: child for child in called if child and child.folder in elsewhere}
        return {folder: Edited(c.base, c) for folder, c in children.items() if c.base}

    def gone_and_new_types(self, deep: bool = False) -> tuple[set[str], set[str]]:
        """Of the blocks that only one version has. `deep` counts those in local calls, too."""
        sides = []
        for module, ours, theirs in (
            (self.old, self._was, self._now),
            (self.new, self._now, self._was),
        ):
            blocks = [
                x for x in managed_blocks(module) if (x.type, *x.labels) in ours.keys() - theirs
            ]
            inner = (kind for call in blocks if deep for _, kind in contents(module, call))
            sides.append({*(kind_of(module, block) for block in blocks), *inner})
        return sides[0], sides[1]

    @cached_property
    def _values(self) -> set[Name]:
        given = [View("", self.old, by_default(self.old), by_default(self.new))]
        given += self.views if self.new.mentions(("count", "for_each", "module")) else ()
        return self._own_values | {
            ("var", name)
            for _, _, was, now, _ in given
            if was and now and was.inputs != now.inputs
            for name in self.new.variables
            if form_of(was.given(name)) != form_of(now.given(name))
        }

    def _rekeyed_by(self, values: set[Name]) -> set[Name]:
        edited = {
            name
            for name in self._managed
            if (arguments := self._edited_arguments(name)) & _REPEATERS
            or (arguments and "count.index" in self._now[name].text)
        }
        return edited | _keyed_by(self.new, values)

    def _steered(self, call: hcl.Block, arguments: set[str]) -> Iterator[CallPath]:
        was, child = self.old.block("module", *call.labels), self.new.child(call)
        if was and child and kind_of(self.old, was) != kind_of(self.new, call):
            yield from () if child.blocks("moved") else [(address(call),)]
        elif child:
            yield from _steered_by(self.new, call, arguments, frozenset())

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
    same = (key for key in was if key in now and _code(was[key]) == _code(now[key]))
    return {*was, *now}.difference(same)


def _code(node: hcl.Node) -> str:
    """An attribute's is the same wherever its `=` is aligned."""
    return f"{node.name}={node.value.text}" if isinstance(node, hcl.Attribute) else node.text


def _arguments(block: hcl.Item | None) -> Iterator[str]:
    items = block.walk() if isinstance(block, hcl.Block) else ()
    return ("".join(item.text.split()) for item in items if isinstance(item, hcl.Attribute))


def _steered_by(
    module: Module, call: hcl.Block, arguments: set[str], above: frozenset[Module]
) -> Iterator[CallPath]:
    """A module whose own code is reshaped sees to all that moves in it."""
    child = module.child(call)
    if not arguments or child is None or child in above:
        return
    if isinstance(edits := edits_of(child), Edited) and edits.is_reshaped:
        return
    values: set[Name] = {("var", name) for name in arguments}
    if _keyed_by(child, values):
        yield (address(call),)
    for inner in child.calls:
        paths = _steered_by(child, inner, _arguments_using(child, inner, values), above | {child})
        yield from ((address(call), *path) for path in paths)


def _arguments_using(module: Module, call: hcl.Block, values: set[Name]) -> set[str]:
    """Through `each`, an argument uses what the call's `for_each` does."""
    found = {name for name, value in call.attributes.items() if _uses(module, value, values)}
    if "for_each" in found:
        found |= {name for name, value in call.attributes.items() if "each." in value.text}
    return found


def _keyed_by(module: Module, values: set[Name]) -> set[Name]:
    """The blocks whose `for_each`, or whose list for `count`, uses any of these values."""
    if not values or not module.mentions(("for_each", "count.index")):
        return set()
    return {
        (block.type, *block.labels)
        for block in managed_blocks(module)
        if ((code := block.attributes.get("for_each")) and _uses(module, code, values))
        or ("count.index" in block.text and _uses(module, block, values))
    }


def _uses(module: Module, code: hcl.Attribute | hcl.Block, values: set[Name]) -> bool:
    used = [found.names[:2] for found in mentioned(module, code)] if values else []
    if _FILES in values:
        codes = (code, *(module.locals.get(x[-1]) for x in used if x[0] == "local"))
        if any(each and names_a_file(each.text) for each in codes):
            return True
    return not values.isdisjoint(used)
