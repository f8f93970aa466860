"""Edits to the entries of an object, which is also what holds a resource's arguments."""

from collections.abc import Mapping, Sequence

from codemods.engine.findings import Declined, Edit
from codemods.gathering import grouped
from codemods.typescript.reading.located import Located
from codemods.typescript.reading.mappings import entry_of
from codemods.typescript.reading.syntax import CALLS
from codemods.typescript.writing.directives import is_about_line
from codemods.typescript.writing.items import Brackets, comments_of
from codemods.typescript.writing.margins import flush_comment, indented, margin_of
from codemods.typescript.writing.style import style_of

SHORTHAND = "shorthand_property_identifier"


def replaced(old: Located, code: str) -> Edit:
    """With code that is at no margin. A shorthand keeps its key."""
    if old.kind == SHORTHAND:
        code = style_of(old.file).entry(old.code, code)
    return old.replaced(indented(code, margin_of(old.file.text[old.line_start : old.start])))


def renamed_entry(value: Located, key: str, code: str | None) -> list[Edit]:
    """`code` is its new value, if it gets one."""
    item, style = _item(value), style_of(value.file)
    if item.kind == SHORTHAND or (code or value.outer.code) == key:
        entry = style.entry(key, code or value.outer.code)
        return [item.replaced(indented(entry, item.file.indentation(item.start)))]
    old = item["key"]
    edits = [old.replaced(style.string(key, old.code[0]) if old.kind == "string" else key)]
    return [*edits, replaced(value, code)] if code else edits


def without_entries(values: Sequence[Located]) -> list[Edit]:
    """Their comments stay, but for those that speak to a tool of their lines alone."""
    edits = []
    for around, items in grouped((item.parent, item) for item in map(_item, values)).items():
        inside = (x for item in items for x in item.file.comments(item.start, item.end))
        comments = sorted([*inside, *(x for item in items for x in comments_of(item))])
        staying = [flush_comment(text) for _, text in comments if not is_about_line(text)]
        edits += Brackets(around).remove(items, staying)
    return edits


def with_entries(holder: Located, codes: Mapping[str, str], after: Located | None) -> list[Edit]:
    """`holder` is an object, or the one of a call's arguments that should be."""
    style = style_of(holder.file)
    items = [style.entry(key, code) for key, code in codes.items()]
    if after:
        return Brackets(_item(after).parent).insert_after(_item(after), items)
    if holder.is_null:
        return [replaced(holder.outer, style.braces(items))]
    if (held := holder.resolved()).kind != "object":
        raise Declined(f"The code doesn't show what `{holder.excerpt}` holds.")
    return Brackets(held).append(items)


def with_argument(call: Located, index: int, code: str, filler: str = "undefined") -> list[Edit]:
    """In a place past the last one that the call fills."""
    if len(call.members) > index:
        raise Declined(f"`{call.excerpt}` passes more than it takes. Take the rest out.")
    codes = [*[filler] * (index - len(call.members)), code]
    if call.kind in CALLS and not call.get("arguments"):  # `new Store`
        return [call.file.edit(call.end, call.end, f"({', '.join(codes)})")]
    return Brackets(call).append(codes)


def _item(value: Located) -> Located:
    if (item := entry_of(value.outer)).kind in ("pair", SHORTHAND):
        return item
    place = f"{value.file.path}:{value.file.line(value.start)}"
    raise Declined(f"The argument is put together step by step, at {place}. Change it there.")
