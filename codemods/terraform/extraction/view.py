"""An inline block as the new resource sees it, with its iterators renamed or replaced."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.catalogue.shapes import Kind, When
from codemods.engine.findings import Declined
from codemods.terraform.evaluator import Bindings
from codemods.terraform.extraction import conditions, presence
from codemods.terraform.extraction.code import Renames, bare, read, renamed, steppable
from codemods.terraform.extraction.conditions import ALWAYS, NEVER, Condition, both, either
from codemods.terraform.module import Module, items_setting
from codemods.terraform.names import names_in, unused
from codemods.terraform.values import each_of
from hcl_rewrite.new_code import keyword

Hoist = Callable[[str], str]
"""Given the code for a block's only element, returns a shorter name for it."""


class Content(NamedTuple):
    """The body of a block, with the code that stands for its iterators."""

    body: hcl.Block
    module: Module
    names: Bindings
    renames: Renames = MappingProxyType({})
    overrides: Mapping[str, str] = MappingProxyType({})  # code that stands for an argument

    def term(self, code: str) -> presence.Term:
        return self._term(read(code))

    def value(self, name: str) -> presence.Term | None:
        if name in self.overrides:
            return self.term(self.overrides[name])
        return self.translated(value) if (value := self.body.value(name)) else None

    def translated(self, expression: hcl.Expression) -> presence.Term:
        code = renamed(expression, self.renames)
        return self._term(expression if code == expression.text else read(code))

    def nested(self, name: str) -> list["Nested"]:
        items = items_setting(self.body, name)
        if any(isinstance(item, hcl.Attribute) for item in items):
            raise Declined(f"`{name}` is set with `=`, but is a block. Write it as one.")
        blocks = [Nested(item, self) for item in items if isinstance(item, hcl.Block)]
        return [block for block in blocks if block.present != NEVER]

    def _term(self, expression: hcl.Expression) -> presence.Term:
        is_owner = self.body.parent is self.body.document
        return presence.Term(expression, self.module, self.names, decides_count=is_owner)


class Nested(NamedTuple):
    """A block or dynamic block inside another."""

    block: hcl.Block
    outer: Content

    @property
    def collection(self) -> presence.Term | None:
        if self.block.type != "dynamic":
            return None
        for_each = self.block.value("for_each")
        if for_each is None or self.block.block("content") is None:
            raise Declined("A dynamic block lacks its `for_each` or its `content`. Add it.")
        collection = self.outer.translated(for_each)
        if (lone := presence.splatted_value(collection)) is not None:
            return self.outer.term(f"{lone.text} != null ? [{lone.text}] : []")
        return collection

    @property
    def present(self) -> Condition:
        collection = self.collection
        return presence.has_elements(collection) if collection else ALWAYS

    @property
    def content(self) -> hcl.Block:
        return (self.block.type == "dynamic" and self.block.block("content")) or self.block

    @property
    def uses_iterator(self) -> bool:
        iterator = hcl.iterator_name(self.block)
        return any(reference.root == iterator for reference in hcl.references(self.content))

    def bound(self, key: str, value: str, names: Bindings) -> Content:
        """The content, with this code for its iterator's key and value."""
        outer = self.outer
        renames = {**outer.renames, hcl.iterator_name(self.block): {"key": key, "value": value}}
        return Content(self.content, outer.module, {**outer.names, **names}, renames)

    def looped(self, iterator: str, collection: presence.Term) -> Content:
        names = {iterator: each_of(collection.value)}
        return self.bound(f"{iterator}.key", f"{iterator}.value", names)

    def only(self, hoist: Hoist | None = None) -> Content:
        """The content of a block that there is at most one of, for where there is one."""
        collection, outer = self.collection, self.outer
        if collection is None or not self.uses_iterator:
            return outer._replace(body=self.content, overrides={})
        items = collection.at(conditions.settled(collection.expression, self.present))
        if item := sole_item(items.expression):
            return self.bound("0", bare(item), {})
        code, taken = bare(items.expression), names_in([items.expression])
        key, element = unused("key", taken), unused("item", taken)
        over = keyword("in", code)
        value = f"[for {element} {over} : {element}][0]"
        if presence.collection_kinds(items) == {"list"}:
            value = f"{steppable(code)}[0]"
        name = hoist(value) if hoist else value
        names = {name: outer.term(value).value} if name != value else {}
        return self.bound(f"[for {key}, {element} {over} : {key}][0]", name, names)


class View(NamedTuple):
    """One inline block, or several dynamic ones of which at most one is there at a time."""

    options: list[tuple[Condition, Content]]

    @staticmethod
    def of(scope: Content) -> "View":
        return View([(ALWAYS, scope)])

    def value(self, name: str) -> presence.Term | None:
        values = [scope.value(name) for _, scope in self.options]
        if len(values) < 2 or not any(values):
            return next(iter(values), None)
        *others, code = (bare(value.expression) if value else "null" for value in values)
        for (present, _), other in reversed(list(zip(self.options, others, strict=False))):
            code = conditions.choose(present, other, code) if other != code else code
        return self.options[0][1].term(code)

    def attributes(self, name: str | None) -> list[hcl.Attribute]:
        found = (scope.body.attributes.get(name or "") for _, scope in self.options)
        return list(filter(None, found))

    def nested(self, name: str) -> list[tuple[Condition, Nested]]:
        return [(guard, block) for guard, scope in self.options for block in scope.nested(name)]

    def single(self, name: str, hoist: Hoist | None = None) -> "View":
        """The block of this name, for where there is one."""
        found = self.nested(name)
        if len(found) == 1:
            return View.of(found[0][1].only(hoist))
        options = [(both(guard, block.present), block.only()) for guard, block in found]
        if sum(when == ALWAYS for when, _ in options) > 1:
            raise Declined(f"There are several `{name}` blocks. Move them by hand.")
        return View(options)

    def test(self, when: When) -> Condition:
        lacks = (conditions.negate(self._given(*test)) for test in when.lacks.items())
        return both(*(self._given(*test) for test in when.has.items()), *lacks)

    def _given(self, path: str, kind: Kind) -> Condition:
        name, _, rest = path.partition(".")
        if not rest and kind is not Kind.BLOCK:
            value = self.value(name)
            return presence.is_set(value, kind) if value else NEVER
        return either(
            *(
                both(guard, x.present, View.of(x.only())._given(rest, kind) if rest else ALWAYS)
                for guard, x in self.nested(name)
            )
        )


def sole_item(collection: hcl.Expression) -> hcl.Expression | None:
    match collection.unwrapped:
        case hcl.TupleExpr(items=(item,)):
            return item
    return None
