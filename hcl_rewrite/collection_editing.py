"""Changes to lists and objects, in the layout that they already have."""

from hcl_rewrite.editing import replace
from hcl_rewrite.edits import Edit
from hcl_rewrite.expressions import Expression, ObjectExpr, TupleExpr
from hcl_rewrite.new_code import ends_with_heredoc, key_of
from hcl_rewrite.strings import quote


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
        commas = any(_comma_after(collection, item) is not None for _, item in collection.items)
    return _extend(collection, (written + separator + value,), commas)


def _extend(
    collection: TupleExpr | ObjectExpr, values: tuple[str, ...], commas: bool
) -> list[Edit]:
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
    if last and commas and _comma_after(collection, last) is None:
        if ends_with_heredoc(last):
            return [Edit(document.path, line, line, ",\n"), *edits]
        return [Edit(document.path, last.end, last.end, ","), *edits]
    return edits


def _comma_after(collection: Expression, item: Expression) -> int | None:
    document = collection.document
    skips = {comment.start: comment.end for comment in document.comments_in(collection)}
    at = item.end
    while at in skips or document.content[at].isspace():
        at = skips.get(at, at + 1)
    return at if document.content[at] == "," else None
