"""The cures that move an argument into a block, or out of one."""

from collections.abc import Sequence

import hcl_rewrite as hcl
from codemods.catalogue.shapes import Kind
from codemods.catalogue.upgrades import cures
from codemods.engine.findings import Declined, Edit
from codemods.terraform.extraction.code import bare
from codemods.terraform.extraction.conditions import (
    ALWAYS,
    NEVER,
    Condition,
    both,
    choose,
    either,
    negate,
)
from codemods.terraform.extraction.view import View
from codemods.terraform.findings import place as where
from codemods.terraform.module import Module, blocks_around, items_setting, name_of
from codemods.terraform.upgrading import values
from codemods.terraform.upgrading.arguments import (
    add_above_meta,
    carried,
    dropped,
    in_place_of,
    merged,
    set_below_attributes,
)
from codemods.terraform.upgrading.places import Place, scope_in, term_of


def nest(module: Module, cure: cures.Nest, found: Sequence[Place]) -> list[Edit]:
    """`found` are the arguments of one block."""
    body, moving = found[0].body, [item for place in found for item in place.items]
    attributes = [item for item in moving if isinstance(item, hcl.Attribute)]
    terms = {each: term_of(module, each) for each in attributes}
    tests = [
        values.is_given(term, cure.exists) if cure.exists else ALWAYS for term in terms.values()
    ]
    exists = either(*tests) if len(attributes) == len(moving) else ALWAYS
    path, picker = _way_in(cure, body)
    if exists == NEVER:
        return [edit for item in (*moving, *picker) for edit in dropped(item)]
    holder, path = (body, path) if cure.repeated else _deepest(body, path)
    edits = [edit for item in picker for edit in dropped(item)]
    if cure.exists is Kind.FLAG:
        edits += [edit for each in attributes for edit in dropped(each)]
        moving, terms = [], {}
    is_there = len(terms) == 1 and bool(path)
    named = {
        each: carried(each, cures.new_name(cure, each.name), values.converted(term, cure, is_there))
        for each, term in terms.items()
    }
    blocks = [x for each in moving if each not in named for x in ("", each.with_comments.text)]
    removals = [edit for item in moving for edit in hcl.remove(item)]
    if not path:
        return [*edits, *removals, *_merged_into(module, holder, list(named.values()), blocks)]
    if rivals := scope_in(module, holder).nested(path[0]) if not cure.repeated else []:
        # The author's dynamic block takes it where there is one, and ours stands in where not.
        if len(rivals) > 1 or len(path) > 1 or blocks:
            raise Declined(
                f"It belongs in the `{path[0]}` at {where(rivals[0].block)}. Merge them."
            )
        plain = [
            hcl.NewAttribute(x.name, values.converted(terms[k], cure)) for k, x in named.items()
        ]
        edits += _merged_into(module, rivals[0].content, plain, [])
        exists = both(negate(rivals[0].present), exists)
    block = hcl.NewBlock(path[-1], (), [*values.constants(cure.adding), *named.values(), *blocks])
    for name in reversed(path[:-1]):
        block = hcl.NewBlock(name, (), [block])
    if body.line == body.end_line:
        return in_place_of(body.items[0], _only_if(exists, block))
    return [*edits, *removals, *add_above_meta(holder, _only_if(exists, block))]


def _merged_into(
    module: Module, body: hcl.Block, attributes: list[hcl.NewAttribute], blocks: list[str]
) -> list[Edit]:
    edits: list[Edit] = []
    for each in attributes:
        if other := body.attributes.get(each.name):
            comments = [*each.comments, *filter(None, [each.beside])]
            edits += merged(module, other, each.value)
            edits += hcl.add_before(other, *comments) if comments else []
    new = [each for each in attributes if each.name not in body.attributes]
    edits += set_below_attributes(body, *new) if new else []
    return edits + (add_above_meta(body, *blocks) if blocks else [])


def flatten(module: Module, cure: cures.Flatten, place: Place) -> list[Edit]:
    holder = place.blocks[0] if cure.whole and place.blocks else place.body
    holder = blocks_around(holder)[-1] if holder.type == "content" else holder
    body = holder.parent
    if not isinstance(body, hcl.Block):
        raise Declined(f"`{place.name}` is written as an attribute, and the row is for a block.")
    outer = View.of(scope_in(module, body))
    blocks = [nested for _, nested in outer.nested(name_of(holder))]
    inner, exists = outer.single(name_of(holder)), either(*(each.present for each in blocks))
    if cure.whole and any(each.content.blocks() for each in blocks):
        raise Declined(f"{where(holder)} has blocks of its own. Move those by hand.")
    names = [x for each in blocks for x in each.content.attributes] if cure.whole else [place.name]
    edits, new = [], []
    for name in dict.fromkeys(names):
        term, attributes = inner.value(name), inner.attributes(name)
        code = choose(exists, bare(term.expression), values.NULL) if term else values.NULL
        if other := body.attributes.get(name):
            edits += merged(module, other, code)
        elif attributes:
            new.append(carried(attributes[0], name, code))
    leaving = items_setting(body, name_of(holder)) if cure.whole else place.items
    taken = {text for each in new for text in (*each.comments, each.beside)}
    for item in leaving:
        comments = [each.text for each in item.document.comments_in(item.with_comments)]
        left = [x for x in comments if x not in taken and not any(x in y.value for y in new)]
        edits += [hcl.remove(item)[0]._replace(text="" if new else "".join(f"{x}\n" for x in left))]
        new[:1] = [each._replace(comments=[*left, *each.comments]) for each in new[:1]]
    return edits + (set_below_attributes(body, *new) if new else [])


def _way_in(cure: cures.Nest, body: hcl.Block) -> tuple[list[str], list[hcl.Attribute]]:
    """The blocks to go into, and the argument that picks them, which then goes."""
    for name, choices in cure.by.items():
        picker = body.attributes.get(name)
        if picker is None or picker.value.string not in choices:
            raise Declined(f"The code doesn't show that `{name}` is one of {', '.join(choices)}.")
        return [choices[picker.value.string or ""]], [picker]
    if isinstance(cure.into, str):
        return cure.into.split("."), []
    present = [name for name in cure.into if items_setting(body, name)]
    if len(present) != 1:
        raise Declined(f"It has to go into just one of {', '.join(cure.into)}.")
    return present, []


def _deepest(body: hcl.Block, path: list[str]) -> tuple[hcl.Block, list[str]]:
    """The last block on the way that is there already, and the rest of the way."""
    match items_setting(body, path[0]) if path else []:
        case [hcl.Block() as block] if block.type != "dynamic":
            return _deepest(block, path[1:])
    return body, path


def _only_if(condition: Condition, block: hcl.NewBlock) -> hcl.NewBlock:
    if condition == ALWAYS:
        return block
    loop = hcl.NewAttribute("for_each", choose(condition, "[1]", "[]"))
    return hcl.NewBlock("dynamic", (block.type,), [loop, hcl.NewBlock("content", (), block.items)])
