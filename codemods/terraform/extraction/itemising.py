"""One block for each item of a list: an inline grant has several permissions, a new one has one."""

from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.terraform.extraction.code import bare, branch
from codemods.terraform.extraction.view import Content, Nested
from codemods.terraform.names import names_in, unused
from codemods.terraform.values import each_of
from hcl_rewrite.new_code import keyword


class Variant(NamedTuple):
    """A block to write; with `for_each` and `iterator`, a dynamic one."""

    scope: Content
    for_each: str | None = None
    iterator: str | None = None


def one_for_each_item(field: str, nested: Nested, block: Variant, iterator: str) -> list[Variant]:
    scope = block.scope
    items = scope.value(field)
    if items is None:
        return [block]
    if isinstance(listed := items.expression.unwrapped, hcl.TupleExpr):
        codes = dict.fromkeys(item.text for item in listed.items)
        return [block._replace(scope=scope._replace(overrides={field: code})) for code in codes]
    if block.for_each is None or block.iterator is None:
        scope = scope._replace(overrides={field: f"{iterator}.value"})
        return [Variant(scope, items.expression.text, iterator)]
    return [_flattened(field, nested, block.for_each, block.iterator)]


def _flattened(field: str, nested: Nested, collection: str, iterator: str) -> Variant:
    """Two loops in one `for_each`, whose elements hold the block's arguments."""
    taken = names_in([nested.block]) - {hcl.iterator_name(nested.block)}
    key, element, item = (unused(x, taken) for x in ("key", iterator, field.removesuffix("s")))
    any_element = each_of(nested.outer.term(collection).value)["value"]
    inner = nested.bound(key, element, {element: any_element})
    values = {name: inner.value(name) for name in inner.body.attributes}
    codes = {name: bare(value.expression) for name, value in values.items() if value}
    items = codes.pop(field)
    uses_key = key in names_in(value.expression for value in values.values() if value)
    variables = f"{key}, {element}" if uses_key else element
    pair = hcl.object_of([*codes.items(), (item, item)])
    for_each = (
        f"flatten([\nfor {variables} {keyword('in', branch(collection))} : [\n"
        f"for {item} {keyword('in', branch(items))} : {pair}\n]\n])"
    )
    overrides = {name: f"{iterator}.value.{name}" for name in codes}
    overrides[field] = f"{iterator}.value.{item}"
    names = {**nested.outer.names, iterator: each_of(nested.outer.term(for_each).value)}
    return Variant(inner._replace(names=names, overrides=overrides), for_each, iterator)
