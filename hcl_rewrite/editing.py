"""Changes to blocks, attributes and collections. Each returns edits for `apply`."""

from hcl_rewrite.edits import Edit
from hcl_rewrite.expressions import Expression, ObjectExpr, TupleExpr
from hcl_rewrite.new_code import (
    NewAttribute,
    NewBlock,
    NewItem,
    ends_with_heredoc,
    key_of,
    lines_of,
)
from hcl_rewrite.nodes import Node
from hcl_rewrite.strings import quote
from hcl_rewrite.structure import Attribute, Block, Body, Document, Item


def replace(node: Node, text: str) -> list[Edit]:
    return [Edit(node.document.path, node.start, node.end, text)]


def set_attribute(body: Body, name: str, value: str) -> list[Edit]:
    """Change an attribute's value, or add it below the attributes that open the body."""
    if attribute := body.attributes.get(name):
        return replace(attribute.value, value)
    new = NewAttribute(name, value)
    first_block = next((at for at, item in enumerate(body.items) if isinstance(item, Block)), None)
    if first_block == 0:
        return add_before(body.items[0], new)
    return add_after(body.items[first_block - 1], new) if first_block else add(body, new)


def add(body: Body, *items: NewItem) -> list[Edit]:
    """Add at the end of a block or document."""
    document = body.document
    last = body.items[-1] if body.items else None
    if not isinstance(body, Block):
        return _insert(document, body.end, items, blank_above=_apart(last, items[0]))
    closing = body.end - 1
    at = document.line_start(closing)
    if document.content[at:closing].strip():
        gap = "\n" if _apart(last, items[0]) else ""
        return [*open_up(body), Edit(document.path, closing, closing, gap + _text(items))]
    return _insert(document, at, items, blank_above=_apart(last, items[0]))


def add_after(item: Item, *items: NewItem) -> list[Edit]:
    if isinstance(item.parent, Block) and item.parent.end_line == item.end_line:
        return add(item.parent, *items)
    at = item.document.next_line_start(item.with_comments.end)
    below = isinstance(items[-1], NewBlock)
    return _insert(item.document, at, items, _apart(item, items[0]), below)


def add_before(item: Item, *items: NewItem) -> list[Edit]:
    """Add above an item and its comments."""
    document, whole = item.document, item.with_comments
    below = _apart(item, items[-1])
    if isinstance(item.parent, Block) and not document.starts_line(whole):
        text = _text(items) + ("\n" if below else "")
        return [*open_up(item.parent), Edit(document.path, whole.start, whole.start, text)]
    above = isinstance(items[0], NewBlock)
    return _insert(document, document.line_start(whole.start), items, above, below)


def remove(item: Item) -> list[Edit]:
    """Remove an attribute or block with its comments."""
    document, whole = item.document, item.with_comments
    if not document.starts_line(whole):
        return [Edit(document.path, whole.start, whole.end, "")]
    start, end = document.line_start(whole.start), document.next_line_start(whole.end)
    if document.content[whole.end : end].strip():
        end = whole.end
    return [Edit(document.path, start, end, "")]


def move(item: Item, body: Body) -> list[Edit]:
    """Move an attribute or block, with its comments, to the end of a body in any document."""
    code = item.with_comments.text
    return [*remove(item), *add(body, *(["", code] if isinstance(item, Block) else [code]))]


def open_up(block: Block) -> list[Edit]:
    """Give the braces of a one-line block their own lines."""
    document, start, closing = block.document, block.body_start, block.end - 1
    inside = document.content[start:closing]
    if "\n" in inside and not inside.rpartition("\n")[2].strip():
        return []
    edits = [Edit(document.path, start + len(inside.rstrip()), closing, "\n")]
    if inside.strip() and "\n" not in inside:
        edits.insert(0, Edit(document.path, start, closing - len(inside.lstrip()), "\n"))
    return edits


def extend_list(collection: TupleExpr, *values: str) -> list[Edit]:
    return _extend(collection, values, commas=True)


def set_key(collection: ObjectExpr, key: str, value: str) -> list[Edit]:
    """Change the value of a key, or add the key."""
    if existing := collection.get(key):
        return replace(existing, value)
    written, separator, commas = key_of(key), " = ", False
    if collection.items:
        last_key, last_value = collection.items[-1]
        between = collection.document.content[last_key.end : last_value.start]
        written = quote(key) if last_key.text.startswith('"') else written
        separator = between if between.strip() == ":" else separator
        commas = any(_has_comma(collection, item) for _, item in collection.items)
    return _extend(collection, (written + separator + value,), commas)


def _extend(
    collection: TupleExpr | ObjectExpr, values: tuple[str, ...], commas: bool
) -> list[Edit]:
    """In the layout that the collection already has."""
    if not values:
        return []
    document, closing = collection.document, collection.end - 1
    last = collection.children[-1] if collection.children else None
    line = document.line_start(closing)
    if document.content[line:closing].strip():
        if last:
            return [Edit(document.path, last.end, last.end, "".join(f", {v}" for v in values))]
        padding = " " if isinstance(collection, ObjectExpr) else ""
        start = collection.start + 1 + len(collection.text[1:-1].rstrip())
        return [Edit(document.path, start, closing, padding + ", ".join(values) + padding)]
    # New items always end in a comma, so that several such edits can be applied together.
    edits = [Edit(document.path, line, line, "".join(v + "," * commas + "\n" for v in values))]
    if last and commas and not _has_comma(collection, last):
        if ends_with_heredoc(last):
            return [Edit(document.path, line, line, ",\n"), *edits]
        return [Edit(document.path, last.end, last.end, ","), *edits]
    return edits


def _has_comma(collection: Expression, item: Expression) -> bool:
    document = collection.document
    skips = {comment.start: comment.end for comment in document.comments_in(collection)}
    at = item.end
    while at in skips or document.content[at].isspace():
        at = skips.get(at, at + 1)
    return document.content[at] == ","


def _apart(existing: Item | None, new: NewItem) -> bool:
    """Whether a blank line belongs between the two."""
    if existing is None:
        return False
    return not isinstance(existing, Attribute) or isinstance(new, NewBlock) or new == ""


def _text(items: tuple[NewItem, ...]) -> str:
    return "".join(f"{line}\n" for line in lines_of(items))


def _insert(
    document: Document,
    at: int,
    items: tuple[NewItem, ...],
    blank_above: bool,
    blank_below: bool = False,
) -> list[Edit]:
    """Blank lines that turn out doubled, or next to a brace, go again in the layout."""
    unfinished = at > document.line_start(at)
    ending = [Edit(document.path, at, at, "\n")] if unfinished else []
    text = "\n" * blank_above + _text(items) + "\n" * blank_below
    return [*ending, Edit(document.path, at, at, text)]
