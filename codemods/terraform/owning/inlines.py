"""The inline blocks of an argument as plain fields, whichever way they are written."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.engine.findings import Declined
from codemods.terraform.extraction.code import bare, branch, operand
from codemods.terraform.extraction.conditions import ALWAYS, NEVER, Condition
from codemods.terraform.extraction.presence import Undecided, collection_kinds, may_be_null
from codemods.terraform.extraction.view import Content, Nested, sole_item
from codemods.terraform.module import Module, items_setting
from codemods.terraform.names import names_in, unused
from codemods.terraform.owning.fanning import Loop
from codemods.terraform.upgrading.forms import is_one_or_none
from codemods.terraform.values import each_of


class Inline(NamedTuple):
    """One block, or one for each turn of a loop."""

    item: hcl.Item  # whose comments it has
    scope: Content  # says what the names in its code mean
    fields: dict[str, str]
    attributes: dict[str, hcl.Attribute]  # where a field is written as one
    loops: tuple[Loop, ...] = ()
    exists: Condition = ALWAYS


def whole(module: Module, owner: hcl.Block) -> Inline:
    """The resource's own arguments."""
    scope = Content(owner, module, module.memo(Undecided).any_instance(owner))
    fields = {name: each.value.text for name, each in owner.attributes.items()}
    return Inline(owner, scope, fields, owner.attributes)


def inline_blocks(
    module: Module, owner: hcl.Block, argument: str, known: Collection[str]
) -> Iterator[Inline]:
    """`known` are the fields that a block may have."""
    scope = whole(module, owner).scope
    for item in items_setting(owner, argument):
        if isinstance(item, hcl.Attribute):
            yield from _of_attribute(item, scope, known)
        elif (nested := Nested(item, scope)).present != NEVER:
            yield _of_block(nested)


def or_empty(scope: Content, code: str) -> str:
    """A list that can be looped over."""
    return f"coalesce({code}, [])" if may_be_null(scope.term(code)) else code


def _of_block(nested: Nested) -> Inline:
    collection, exists = nested.collection, nested.present
    loops: tuple[Loop, ...] = ()
    if not collection or sole_item(collection.expression) or is_one_or_none(collection.expression):
        scope = nested.only()
    else:
        iterator, taken = hcl.iterator_name(nested.block), names_in([nested.block])
        key, item = unused("name", taken), unused("item", taken)
        uses_key = any(x.names[:2] == (iterator, "key") for x in hcl.references(nested.content))
        each = each_of(collection.value)
        scope = nested.bound(key, item, {key: each["key"], item: each["value"]})
        code = bare(collection.expression)
        # The provider takes two blocks that are alike for one, but two keys must differ.
        is_plain = all(
            len(x.steps) == 1 for x in hcl.references(nested.content) if x.root == iterator
        )
        if is_plain and not uses_key and collection_kinds(collection) == {"list"}:
            code = code if code.startswith(("[", "distinct(")) else f"distinct({code})"
        loops = (Loop((key, item) if uses_key else (item,), code),)
        exists = ALWAYS
    terms = {name: scope.value(name) for name in scope.body.attributes}
    fields = {name: term.expression.text for name, term in terms.items() if term}
    return Inline(nested.block, scope, fields, scope.body.attributes, loops, exists)


def _of_attribute(item: hcl.Attribute, scope: Content, known: Collection[str]) -> Iterator[Inline]:
    value = item.value.unwrapped
    listed = value.items if isinstance(value, hcl.TupleExpr) else [value]
    objects = [x for x in listed if isinstance(x, hcl.ObjectExpr) and x is not value]
    if len(objects) == len(listed):
        for each in objects:
            if not all(key.string for key, _ in each.items):
                raise Declined(f"A key in `{item.name}` is computed. Move it by hand.")
            yield Inline(item, scope, {str(key.string): x.text for key, x in each.items}, {})
        return
    name, code = unused("item", names_in([item])), bare(item.value)
    term = scope.term(code)
    if may_be_null(term):
        code = f"{operand(code)} == null ? [] : {branch(code)}"
    inside = scope._replace(names={**scope.names, name: each_of(term.value)["value"]})
    fields = {field: f"try({name}.{field}, null)" for field in known}
    yield Inline(item, inside, fields, {}, (Loop((name,), code),))
