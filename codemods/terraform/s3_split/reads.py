"""Finds the code that reads a bucket's attributes, however it gets hold of the bucket."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.engine.findings import Edit
from codemods.terraform.buckets import BUCKET
from codemods.terraform.module import Module
from codemods.terraform.s3_split.code import names_in, unused

_PASS_INSTANCES_ON = frozenset({"element", "one", "values"})
_ONLY_ORDER = frozenset({"depends_on", "replace_triggered_by"})
_ONLY_ADDRESS = frozenset({"import", "moved", "removed"})
_SEE_NO_ATTRIBUTES = frozenset({"keys", "length"})


class Read(NamedTuple):
    attribute: str
    reference: hcl.Traversal  # to the bucket
    code: hcl.Node  # up to the attribute's name
    key: str | None = None  # of the instance; None if there is just one, or all are read
    every: bool = False  # it gives a list over the instances
    swappable: bool = True  # the reference serves only to read this attribute
    setup: tuple[Edit, ...] = ()  # what `key` needs
    inside: hcl.Expression | None = None  # the expression around the code


class Reads(NamedTuple):
    named: list[Read]
    whole: list[hcl.Traversal]  # references that hand the bucket on, to be read elsewhere


class Readers:
    """The attributes of a module that name a bucket or a local, by that name."""

    def __init__(self, module: Module) -> None:
        self.module = module
        self._naming: dict[tuple[str, ...], dict[hcl.Attribute, list[hcl.Traversal]]] = {}
        for attribute in _attributes_with(module, (f"{BUCKET}.", "local.")):
            for reference in hcl.references(attribute):
                naming = self._naming.setdefault(reference.names[:2], {})
                naming.setdefault(attribute, []).append(reference)

    def of(self, name: tuple[str, ...], key: str | None = None) -> Reads:
        """`name` is the bucket's, or that of a local which holds it or its instance `key`."""
        reads = Reads([], [])
        for attribute, references in self._naming.get(name, {}).items():
            for reference in references:
                found = _through(reference, _parents(attribute), attribute)
                if found is not None:
                    reads.named.extend(
                        x._replace(key=key, swappable=False) if key else x for x in found
                    )
                elif self._is_alias(attribute, reference):
                    index = next((step.key.text for step in reference.steps if step.key), key)
                    inner = self.of(("local", attribute.name), index)
                    reads.named.extend(inner.named)
                    reads.whole.extend(inner.whole)
                else:
                    reads.whole.append(reference)
        return reads

    def _is_alias(self, attribute: hcl.Attribute, reference: hcl.Traversal) -> bool:
        return (
            self.module.locals.get(attribute.name) is attribute
            and attribute.value.unwrapped is reference
            and not any(step.is_splat for step in reference.steps)
        )


def _attributes_with(module: Module, words: tuple[str, ...]) -> Iterator[hcl.Attribute]:
    for block in (block for document in module.documents for block in document.blocks()):
        if any(word in block.text for word in words) and block.type not in _ONLY_ADDRESS:
            for item in block.walk():
                if isinstance(item, hcl.Attribute) and item.name not in _ONLY_ORDER:
                    yield item


@lru_cache(maxsize=64)
def _parents(attribute: hcl.Attribute) -> dict[hcl.Expression, hcl.Expression]:
    return {child: part for part in attribute.value.walk() for child in part.children}


def _through(
    reference: hcl.Traversal,
    parents: dict[hcl.Expression, hcl.Expression],
    attribute: hcl.Attribute,
) -> list[Read] | None:
    around = parents.get(reference)
    if direct := _stepping(reference, reference, reference.steps[1:], around):
        return [direct]
    if isinstance(around, hcl.Call) and around.arguments[0] is reference:
        if around.name in _SEE_NO_ATTRIBUTES:
            return []
        access = parents.get(around)
        if around.name in _PASS_INSTANCES_ON and isinstance(access, hcl.Access):
            read = _stepping(reference, access, access.steps, parents.get(access))
            return [read._replace(key=None)] if read else None
        if around.name == "values" and isinstance(access, hcl.ForExpr):
            return _in_loop(reference, access, keyed=False) if access.collection is around else None
    if len(reference.steps) > 1:
        return None
    if isinstance(around, hcl.ForExpr) and around.collection is reference:
        return _in_loop(reference, around, keyed=True)
    holder = attribute.parent
    if attribute.name == "for_each" and around is None and isinstance(holder, hcl.Block):
        name = hcl.iterator_name(holder) if holder.type == "dynamic" else "each"
        elements = [
            x
            for item in holder.items
            for x in hcl.references(item)
            if x.root == name and x.names[:2] != (name, "key")
        ]
        return _of_elements(reference, elements, 1, f"{name}.key", ())
    return None


def _stepping(
    reference: hcl.Traversal,
    whole: hcl.Expression,
    steps: tuple[hcl.Step, ...],
    around: hcl.Expression | None,
) -> Read | None:
    selector = steps[0] if steps and steps[0].name is None else None
    step = next(iter(steps[bool(selector) :]), None)
    name = step and (step.name or (step.key.string if step.key else None))
    if not step or not name:
        return None
    code = hcl.Node(whole.document, whole.start, step.end)
    key = selector.key.text if selector and selector.key else None
    return Read(name, reference, code, key, bool(selector and selector.is_splat), inside=around)


def _in_loop(reference: hcl.Traversal, loop: hcl.ForExpr, keyed: bool) -> list[Read] | None:
    *keys, element = loop.variables
    uses = [x for part in loop.children[1:] for x in hcl.references(part) if x.root == element]
    if keys or not keyed:
        return _of_elements(reference, uses, 0, keys[0] if keyed else None, ())
    key = unused("key", names_in([loop]))
    intro = hcl.Node(loop.document, loop.start, loop.collection.start)
    at = intro.start + intro.text.index(element, intro.text.index("for") + len("for"))
    return _of_elements(reference, uses, 0, key, (Edit(loop.document.path, at, at, f"{key}, "),))


def _of_elements(
    reference: hcl.Traversal,
    uses: list[hcl.Traversal],
    depth: int,
    key: str | None,
    setup: tuple[Edit, ...],
) -> list[Read] | None:
    """Reads by a loop's variable, which is an instance after `depth` steps."""
    if any(len(use.names) < depth + 2 for use in uses):
        return None
    names = [use.names[depth + 1] for use in uses]
    return [
        Read(name, reference, use.prefix(depth + 1), key, False, len(set(names)) == 1, setup)
        for name, use in zip(names, uses, strict=True)
    ]


def attributes_read(node: hcl.Attribute | hcl.Block, module: Module) -> Iterator[str]:
    """The names that some code, and the locals it uses, read from values of unknown origin."""
    used = (x.names[1:2] for x in module.references_through_locals(node) if x.root == "local")
    holders = [node, *(module.locals[n] for names in used for n in names if n in module.locals)]
    for holder in holders:
        items = holder.walk() if isinstance(holder, hcl.Block) else [holder]
        for value in (item.value for item in items if isinstance(item, hcl.Attribute)):
            for part in value.walk():
                yield from _names_read(part, module)


def _names_read(part: hcl.Expression, module: Module) -> Iterator[str]:
    if isinstance(part, hcl.Call) and part.name == "lookup":
        yield from (x.string for x in part.arguments[1:2] if x.string)
    if isinstance(part, hcl.Traversal) and part.root != "module" and module.target(part):
        return
    if isinstance(part, hcl.Traversal | hcl.Access):
        own = {"var": 1, "local": 1, "module": 2}.get(getattr(part, "root", ""), 0)
        names = (step.key.string if step.key else step.name for step in part.steps[own:])
        yield from filter(None, names)
