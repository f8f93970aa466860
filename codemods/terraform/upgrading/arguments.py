"""The cures that leave an argument where it is: rename, split, map, drop and default."""

import hcl_rewrite as hcl
from codemods.catalogue.upgrades import cures
from codemods.engine.findings import Declined, Edit
from codemods.terraform.extraction.code import bare, branch, literal
from codemods.terraform.extraction.comments import removal
from codemods.terraform.findings import place as where
from codemods.terraform.graph import BodyItem
from codemods.terraform.module import Module, items_setting
from codemods.terraform.renaming import renamed
from codemods.terraform.upgrading import values
from codemods.terraform.upgrading.places import META, Place, branches_giving, content_of, term_of


def rename(module: Module, cure: cures.Rename, place: Place) -> list[Edit]:
    new = cures.new_name(cure, place.name)
    if attribute := place.attribute:
        code = values.converted(term_of(module, attribute), cure)
        other = place.body.attributes.get(new)
        if other and other is not attribute:
            return [*dropped(attribute), *merged(module, other, code, cure.joins)]
        if code == values.NULL and cure.converts:
            return dropped(attribute)
        edits = hcl.replace(attribute.value, code) if code != attribute.value.text else []
        return [*renamed(attribute, new), *edits]
    if items_setting(place.body, new) and not cure.adding:
        raise Declined(f"{where(place.body)} sets both `{place.name}` and `{new}`. Delete one.")
    added = values.constants(cure.adding)
    edits = [edit for block in place.blocks for edit in renamed(block, new)]
    return edits + [e for x in place.blocks if added for e in hcl.add(content_of(x), *added)]


def split(module: Module, cure: cures.Split, place: Place) -> list[Edit]:
    attribute = attribute_at(place)
    term, edits, new = term_of(module, attribute), [], []
    for name, conversion in cure.into.items():
        code = values.converted(term, conversion)
        if other := place.body.attributes.get(name):
            edits += merged(module, other, code)
        else:
            new.append(hcl.NewAttribute(name, code))
    if not new:
        return [*edits, *dropped(attribute)]
    first, *others = new
    edits += [*renamed(attribute, first.name), *hcl.replace(attribute.value, first.value)]
    return edits + (hcl.add_after(attribute, *others) if others else [])


def remap(module: Module, cure: cures.Map, place: Place) -> list[Edit]:
    """A value from elsewhere is changed there, unless it is only to be left out."""
    attribute, edits = attribute_at(place), []
    term, only_drops = term_of(module, attribute), set(cure.values.values()) == {None}
    for each in branches_giving(term, cure.values):
        if only_drops or isinstance(each.unwrapped, hcl.Literal):
            code = values.converted(term.at(each), cure)
            edits += hcl.replace(each, code if each is attribute.value else branch(code))
    if not edits:
        raise Declined(f"The value comes from `{bare(attribute.value)}`. Change it there.")
    return edits


def default(cure: cures.Default, place: Place) -> list[Edit]:
    if attribute := place.attribute:  # one that may be null
        given, old = bare(attribute.value), literal(cure.value)
        return hcl.replace(
            attribute.value, old if given == values.NULL else f"coalesce({given}, {old})"
        )
    return set_below_attributes(place.body, hcl.NewAttribute(place.name, literal(cure.value)))


def dropped(item: BodyItem) -> list[Edit]:
    """Its comments stay."""
    if not isinstance(item.parent, hcl.Block):
        return hcl.replace(item, "")
    return removal(item, (), keep_comments=True)


def carried(attribute: hcl.Attribute, name: str, code: str) -> hcl.NewAttribute:
    """A new attribute with the comments of an old one."""
    beside = attribute.comment_beside
    above = [comment.text for comment in attribute.comments_above]
    inside = attribute.document.comments_in(attribute)
    above += [comment.text for comment in inside if comment.text not in code]
    return hcl.NewAttribute(name, code, above, beside.text if beside else None)


def merged(module: Module, other: hcl.Attribute, code: str, joins: str | None = None) -> list[Edit]:
    """For an old argument's code, where the new one is set as well. The new one wins."""
    term = term_of(module, other)
    if joins and code != values.NULL:
        given = bare(other.value)
        parts = [
            code.replace(" == null ? null : ", " == null ? [] : ", 1),
            values.either(term, "[]") if values.may_be_null(term) else given,
        ]
        code = f"concat({', '.join(parts if joins == 'first' else reversed(parts))})"
    else:
        code = values.either(term, code)
    return hcl.replace(other.value, code) if code != other.value.text else []


def set_below_attributes(body: hcl.Block, *new: hcl.NewItem) -> list[Edit]:
    """Below the last of the one-line arguments that open the body."""
    opening = []
    for item in body.items:
        if not isinstance(item, hcl.Attribute) or item.name in META or "\n" in item.text:
            break
        opening.append(item)
    if opening and opening[-1].name not in ("count", "for_each", "provider"):
        return hcl.add_after(opening[-1], *new)
    return add_above_meta(body, *new)


def add_above_meta(body: hcl.Block, *new: hcl.NewItem) -> list[Edit]:
    """At the end of a block's own arguments, which `lifecycle` and its like follow."""
    own = [
        x for x in body.items if (x.name if isinstance(x, hcl.Attribute) else x.type) not in META
    ]
    return hcl.add_after(own[-1], *new) if own else hcl.add(body, *new)


def in_place_of(item: BodyItem, *new: hcl.NewItem) -> list[Edit]:
    """The new items take over its comments."""
    parent = item.parent
    if isinstance(parent, hcl.Block) and parent.line == parent.end_line:
        inside = "\n".join(["", *map(str, new), ""])
        return [Edit(item.document.path, parent.body_start, parent.end - 1, inside)]
    return [*hcl.remove(item), *hcl.add_after(item, *new)]


def attribute_at(place: Place) -> hcl.Attribute:
    if place.attribute is None:
        raise Declined(f"`{place.name}` is written as a block, and the row is for an attribute.")
    return place.attribute
