"""The cures that turn blocks into an attribute, and an attribute into blocks."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

import hcl_rewrite as hcl
from codemods.catalogue.upgrades import cures
from codemods.engine.findings import Declined, Edit
from codemods.gathering import grouped
from codemods.terraform.extraction import presence
from codemods.terraform.extraction.code import bare, branch, operand, renamed
from codemods.terraform.extraction.conditions import ALWAYS, choose
from codemods.terraform.extraction.view import Content, Nested, sole_item
from codemods.terraform.findings import place as where
from codemods.terraform.module import Module, name_of
from codemods.terraform.names import names_in, unused
from codemods.terraform.origins import declared_type
from codemods.terraform.upgrading import values
from codemods.terraform.upgrading.arguments import attribute_at, in_place_of
from codemods.terraform.upgrading.places import Place, scope_in, term_of
from hcl_rewrite.new_code import keyword, lines_of

Element = Callable[[Content], str]  # the code for one block, given its body


def to_attribute(module: Module, cure: cures.Attribute, place: Place) -> list[Edit]:
    name, blocks = cures.new_name(cure, place.name), place.blocks
    if name in place.body.attributes:
        raise Declined(f"{where(place.body)} sets `{name}` in both ways. Merge the two by hand.")
    scope = scope_in(module, place.body)
    nested = [Nested(block, scope) for block in blocks]
    if cure.form == "list":
        code = list_from(nested, _object, with_comments=len(blocks) > 1)
    else:
        code = _single(nested)
    comments = [x.text for block in blocks for x in block.document.comments_in(block.with_comments)]
    new = hcl.NewAttribute(name, code, [text for text in comments if text not in code])
    others = [edit for block in blocks[1:] for edit in hcl.remove(block)]
    gap = [""] * (blocks[0] is not place.body.items[0])
    return [*in_place_of(blocks[0], *gap, new, ""), *others]


def list_from(blocks: Sequence[Nested], element: Element, with_comments: bool = False) -> str:
    """A list with an element for each block, dynamic ones included."""
    parts = []
    for is_dynamic, run in groupby(blocks, lambda each: each.block.type == "dynamic"):
        if is_dynamic:
            parts += [_above(x, with_comments) + _repeated(x, element) for x in run]
        else:
            codes = [_above(x, with_comments) + element(x.only()) for x in run]
            parts.append(hcl.list_of(codes, one_per_line=any("\n" in code for code in codes)))
    if len(parts) < 2 and not any(part.startswith(("#", "/")) for part in parts):
        return parts[0] if parts else "[]"
    return "concat(\n" + "".join(f"{part},\n" for part in parts) + ")"


def to_blocks(module: Module, cure: cures.Blocks, place: Place) -> list[Edit]:
    attribute, name = attribute_at(place), cures.new_name(cure, place.name)
    term = term_of(module, attribute)
    blocks = _written_out(cure, name, attribute.value.unwrapped)
    if blocks is None or attribute.document.comments_in(attribute):
        blocks = [_dynamic(cure, name, term)]
    comments = [x.text for x in attribute.document.comments_in(attribute.with_comments)]
    left = [text for text in comments if not any(text in str(block) for block in blocks)]
    may_be_empty = presence.has_elements(term) != ALWAYS and not presence.is_null(term.expression)
    beside = {k: v for k, v in cure.if_empty.items() if k not in place.body.attributes}
    new = values.constants(beside) if may_be_empty else []
    new += [*(x._replace(comments=left) for x in blocks[:1]), *blocks[1:]] if blocks else left
    return in_place_of(attribute, *new) if new else hcl.remove(attribute)


def _above(nested: Nested, with_comments: bool) -> str:
    return "".join(f"{x.text}\n" for x in nested.block.comments_above if with_comments)


def _repeated(nested: Nested, element: Element) -> str:
    collection = nested.collection
    assert collection is not None
    if is_one_or_none(collection.expression):
        code = element(nested.only())
        return choose(nested.present, hcl.list_of([code], one_per_line="\n" in code), "[]")
    taken = names_in([nested.block]) | set(nested.outer.names)
    key, item = unused("key", taken), unused("item", taken)
    iterator = hcl.iterator_name(nested.block)
    uses_key = any(x.names[:2] == (iterator, "key") for x in hcl.references(nested.content))
    variables = f"{key}, {item}" if uses_key else item
    code = element(nested.bound(key, item, {}))
    loop = f"for {variables} {keyword('in', branch(bare(collection.expression)))} : {code}"
    return f"[\n{loop}\n]" if "\n" in code else f"[{loop}]"


def _single(blocks: Sequence[Nested]) -> str:
    match blocks:
        case [only] if only.collection is None or is_one_or_none(only.collection.expression):
            return choose(only.present, _object(only.only()), values.NULL)
    return f"one({list_from(blocks, _object)})"


def is_one_or_none(collection: hcl.Expression) -> bool:
    """One element or none."""
    choice = collection.unwrapped
    sides = choice.children[1:] if isinstance(choice, hcl.Conditional) else ()
    return sorted(bool(sole_item(x)) for x in sides if sole_item(x) or x.text == "[]") == [0, 1]


def _object(scope: Content) -> str:
    """A block's body is an object's too, once its own blocks are. So its layout stays."""
    body, edits = scope.body, []
    for attribute in body.attributes.values():
        edits += hcl.replace(attribute.value, renamed(attribute.value, scope.renames))
    for name, blocks in grouped((name_of(block), block) for block in body.blocks()).items():
        edits += hcl.replace(blocks[0], f"{name} = {_single([Nested(x, scope) for x in blocks])}")
        edits += [edit for block in blocks[1:] for edit in hcl.replace(block, "")]
    return "{" + hcl.Node(body.document, body.body_start, body.end).text_with(edits)


def _written_out(cure: cures.Blocks, name: str, value: hcl.Expression) -> list[hcl.NewBlock] | None:
    """A block for each element, where the code lists them."""
    if isinstance(value, hcl.TupleExpr):
        pairs = [(str(index), item) for index, item in enumerate(value.items)]
    elif isinstance(value, hcl.ObjectExpr) and all(key.string for key, _ in value.items):
        pairs = [(hcl.quote(key.string or ""), item) for key, item in value.items]
    else:
        return [] if value.text == values.NULL else None
    blocks = []
    for key, item in pairs:
        fields = [*_own_fields(cure, key, item.text)]
        if cure.fields or cure.optional:
            given = item.items if isinstance(item, hcl.ObjectExpr) else ()
            named = {key.string: code.text for key, code in given if code.text != values.NULL}
            if not {*cure.fields} <= named.keys() <= {*cure.fields, *cure.optional}:
                return None
            fields += [hcl.NewAttribute(str(key), code) for key, code in named.items()]
        blocks.append(hcl.NewBlock(name, (), fields))
    return blocks


def _own_fields(cure: cures.Blocks, key: str, value: str) -> Iterator[hcl.NewAttribute]:
    if cure.key:
        yield hcl.NewAttribute(cure.key, key)
    if cure.value:
        yield hcl.NewAttribute(cure.value, values.list_of(value) if cure.form == "list" else value)


def _dynamic(cure: cures.Blocks, name: str, term: presence.Term) -> hcl.NewBlock:
    code, element = bare(term.expression), f"{name}.value"
    declared = declared_type(term.value)
    if cure.key and (declared.text if declared else code).startswith(("set(", "toset(")):
        code = f"tolist({code})"  # a set's keys are its elements
    if values.may_be_null(term):
        empty = "{}" if cure.key and cure.form == "list" else "[]"
        code = f"{operand(code)} == null ? {empty} : {branch(code)}"
    fields = [
        *_own_fields(cure, f"{name}.key", element),
        *(hcl.NewAttribute(x, f"{element}.{x}") for x in cure.fields),
        *(hcl.NewAttribute(x, f"try({element}.{x}, null)") for x in cure.optional),
    ]
    content = hcl.NewBlock("content", (), lines_of(fields))
    return hcl.NewBlock("dynamic", (name,), [hcl.NewAttribute("for_each", code), content])
