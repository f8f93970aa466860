"""Where a value comes from and where it goes: through locals, local modules and their callers."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.errors import FileError
from codemods.terraform.module import Module

Source = Callable[[hcl.Traversal], bool]


class Use(NamedTuple):
    """An argument or nested block of a top-level block, that reads the value."""

    module: Module
    block: hcl.Block
    item: hcl.Attribute | hcl.Block

    @property
    def argument(self) -> str:
        item = self.item
        return item.name if isinstance(item, hcl.Attribute) else [item.type, *item.labels][-1]

    @property
    def resource_type(self) -> str | None:
        return self.block.labels[0] if self.block.type == "resource" else None


class Flow:
    def __init__(self) -> None:
        self._readers: dict[str, dict[tuple[str, ...], list[tuple[Use, hcl.Traversal]]]] = {}

    def uses(
        self, module: Module, name: tuple[str, ...], source: Source | None = None
    ) -> list[Use]:
        """The uses in one module of `name`, such as ("var", "x"), or of some references to it."""
        readers = self._index(module).get(name, ())
        return list(dict.fromkeys(use for use, read in readers if not source or source(read)))

    def onward(self, use: Use) -> Iterator[Use]:
        """The uses in other modules that a module's argument or an output leads to."""
        pending, seen = [use], {use.item}
        while pending:
            for found in self._next(pending.pop()):
                if found.item not in seen:
                    seen.add(found.item)
                    pending.append(found)
                    yield found

    def _next(self, use: Use) -> Iterator[Use]:
        if use.block.type == "module" and (child := use.module.child(use.block)):
            yield from self.uses(child, ("var", use.argument))
        elif use.block.type == "output" and use.argument == "value":
            for caller, call in known_callers(use.module):
                name = ("module", *call.labels)
                yield from self.uses(caller, name, lambda read: _reads(read, use.block.labels))

    def _index(self, module: Module) -> dict[tuple[str, ...], list[tuple[Use, hcl.Traversal]]]:
        if module.folder not in self._readers:
            index = self._readers[module.folder] = {}
            for kind in ("resource", "data", "module", "output", "provider"):
                for block in (block for block in module.blocks(kind) if block.labels):
                    for item in block.items:
                        for read in module.references_through_locals(item):
                            use = Use(module, block, item)
                            index.setdefault(read.names[:2], []).append((use, read))
        return self._readers[module.folder]


def known_callers(module: Module) -> list[tuple[Module, hcl.Block]]:
    try:
        return module.callers
    except FileError:
        return []  # a broken caller is reported by itself


def references_behind(module: Module, attribute: hcl.Attribute) -> list[hcl.Traversal]:
    """An argument's references, followed through locals, `each` and `dynamic` iterators."""
    found = list(module.references_through_locals(attribute))
    block = attribute.parent
    while isinstance(block, hcl.Block):
        iterator = hcl.iterator_name(block) if block.type == "dynamic" and block.labels else "each"
        collection = block.value("for_each")
        if collection and any(reference.root == iterator for reference in found):
            found += module.references_through_locals(collection)
        block = block.parent
    return found


def resolved(module: Module, block: hcl.Block, argument: str) -> hcl.Expression | None:
    """An argument's value, looked up if it is a local. None if it is absent or null."""
    value = block.value(argument)
    value = module.resolve(value) if value else None
    return None if value is None or value.text == "null" else value


def path_of(reference: hcl.Traversal) -> tuple[str, ...]:
    """The names in a reference, less its indexes: `module.a[0].arn` gives module, a and arn."""
    return reference.root, *(step.name for step in reference.steps if step.name)


def _reads(call: hcl.Traversal, output: tuple[str, ...]) -> bool:
    return path_of(call)[2:3] in ((), output)
