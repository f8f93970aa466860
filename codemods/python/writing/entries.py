"""Edits to the keywords of a call and the keys of a dictionary, which are read alike."""

from collections.abc import Mapping, Sequence

import libcst as cst

from codemods.engine.findings import Declined, Edit
from codemods.gathering import grouped
from codemods.pulumi.spelling import camel
from codemods.python.reading.located import Located
from codemods.python.reading.mappings import keywords
from codemods.python.sdk.calls import resources_in
from codemods.python.writing.items import Brackets, comments_of
from codemods.python.writing.style import style_of


def renamed_entry(value: Located, name: str) -> Edit:
    item = _item(value)
    if isinstance(item.node, cst.DictElement):
        return item.at(item.node.key).replaced(_key(item.parent, name))
    assert isinstance(item.node, cst.Arg) and item.node.keyword
    return item.at(item.node.keyword).replaced(_keyword(item.parent, name))


def without_entries(values: Sequence[Located]) -> list[Edit]:
    """Their comments stay."""
    edits = []
    for around, items in grouped((item.parent, item) for item in map(_item, values)).items():
        inside = (x for item in items for x in item.file.comments(item.start, item.end))
        comments = sorted([*inside, *(x for item in items for x in comments_of(item))])
        edits += Brackets(around).remove(items, [text for _, text in comments])
    return edits


def with_entries(holder: Located, codes: Mapping[str, str], after: Located | None) -> list[Edit]:
    """The keywords of a resource go where its others are: in its `Args` object, if it has one."""
    call = resources_in(holder.file).get(holder.node)
    given = call.parameters.entries.get("args") if call else None
    holder = _item(after).parent if after else given.resolved() if given else holder
    if isinstance(holder.node, cst.Dict):
        items = [f"{_key(holder, name)}: {code}" for name, code in codes.items()]
    elif isinstance(holder.node, cst.Call):
        items = [f"{_keyword(holder, name)}={code}" for name, code in codes.items()]
    else:
        raise Declined(f"The code doesn't show what `{holder.excerpt}` holds.")
    options = call.opts if call and holder.node is call.call.node else None
    above = [x for x in keywords(holder).entries.values() if options and x.end < options.start]
    if (last := after or next(reversed(above), None)) is None:
        return Brackets(holder).append(items)
    return Brackets(holder).insert_after(last.parent, items)


def _item(value: Located) -> Located:
    node = value.parent.node
    if isinstance(node, cst.DictElement) or (isinstance(node, cst.Arg) and node.keyword):
        return value.parent
    place = f"{value.file.path}:{value.file.line(value.start)}"
    raise Declined(f"The argument is put together step by step, at {place}. Change it there.")


def _key(holder: Located, name: str) -> str:
    return style_of(holder.file).string(_keyword(holder, name))


def _keyword(holder: Located, name: str) -> str:
    """A plain dictionary may spell its keys in camel case."""
    is_camel = any(key != key.lower() for key in keywords(holder).entries)
    return camel(name) if is_camel else name
