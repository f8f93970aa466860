"""A resource's `lifecycle` block and its `depends_on`."""

from collections.abc import Iterable, Mapping
from itertools import zip_longest

import hcl_rewrite as hcl
from codemods.engine.findings import Edit

ALL = "all"
CREATE_FIRST = "create_before_destroy"

_LIST_WIDTH = 80


def lifecycle_value(resource: hcl.Block, name: str) -> hcl.Expression | None:
    lifecycle = resource.block("lifecycle")
    return lifecycle.value(name) if lifecycle else None


def flag_of(resource: hcl.Block, name: str) -> bool | None:
    """None if the resource doesn't say."""
    value = lifecycle_value(resource, name)
    return None if value is None else (value.string or value.text) == "true"


def is_protected(resource: hcl.Block) -> bool:
    return bool(flag_of(resource, "prevent_destroy"))


def set_lifecycle(resource: hcl.Block, *attributes: hcl.NewAttribute) -> list[Edit]:
    """Set these in the lifecycle block, which is added if there is none."""
    lifecycle = resource.block("lifecycle")
    if lifecycle is None:
        return hcl.add(resource, hcl.NewBlock("lifecycle", (), attributes))
    return [edit for a in attributes for edit in hcl.set_attribute(lifecycle, a.name, a.value)]


def ignored_changes(resource: hcl.Block) -> list[str]:
    """The entries of `ignore_changes`, such as "tags" or "versioning[0].enabled", or ALL."""
    value = lifecycle_value(resource, "ignore_changes")
    entries = value.items if isinstance(value, hcl.TupleExpr) else [value] if value else []
    names = [entry.string or entry.text for entry in entries]
    return [ALL] if "*" in names else names


def ignores(resource: hcl.Block, argument: str) -> bool:
    """Whether changes to the whole argument are ignored."""
    return not {ALL, argument}.isdisjoint(ignored_changes(resource))


def ignores_part(resource: hcl.Block, argument: str) -> bool:
    """Whether changes to the argument, or to anything in it, are ignored."""
    inside = (f"{argument}.", f"{argument}[")
    is_inside = any(entry.startswith(inside) for entry in ignored_changes(resource))
    return is_inside or ignores(resource, argument)


def ignore_changes(
    resource: hcl.Block, arguments: Iterable[str], *also: hcl.NewAttribute
) -> list[Edit]:
    """Add to `ignore_changes` those that it lacks, and set `also` in the same block."""
    missing = [name for name in dict.fromkeys(arguments) if not ignores(resource, name)]
    existing = lifecycle_value(resource, "ignore_changes")
    others = set_lifecycle(resource, *also) if also else []
    if not missing:
        return others
    if isinstance(existing, hcl.TupleExpr):
        quoted = existing.items and all(item.string for item in existing.items)
        return others + _extended(existing, [hcl.quote(x) if quoted else x for x in missing])
    value = hcl.list_of(missing, one_per_line=len(", ".join(missing)) > 60)
    return set_lifecycle(resource, *also, hcl.NewAttribute("ignore_changes", value))


def entries_naming(resource: hcl.Block, path: str) -> list[hcl.Expression]:
    """Those of `ignore_changes` for an argument, or for anything in it. A dot enters a block."""
    listed, names = lifecycle_value(resource, "ignore_changes"), path.split(".")
    entries = listed.items if isinstance(listed, hcl.TupleExpr) else ()
    return [entry for entry in entries if _names_in(entry)[: len(names)] == names]


def entry_path(entry: hcl.Expression, path: str) -> tuple[str, str]:
    """The entry's text before the last name of the path, and after it."""
    text, end = entry.string or entry.text, 0
    for name in path.split("."):
        end = text.index(name, end) + len(name)
    return text[: end - len(path.rpartition(".")[2])], text[end:]


def with_entries(resource: hcl.Block, new: Mapping[hcl.Expression, list[str]]) -> list[Edit]:
    """Puts any number of entries in the place of each of these, in `ignore_changes`."""
    lifecycle = resource.block("lifecycle")
    assert lifecycle is not None
    argument, edits = lifecycle.attributes["ignore_changes"], []
    listed, content = argument.value, argument.document.content
    had = {entry.text for entry in listed.children if entry not in new}
    for entry, following in zip_longest(listed.children, listed.children[1:]):
        texts = [hcl.quote(x) if entry.string else x for x in new.get(entry, [])]
        texts = [text for text in texts if text not in had]
        had |= set(texts)
        if texts:
            edits += hcl.replace(entry, (",\n" if "\n" in listed.text else ", ").join(texts))
        elif entry in new:
            rest = content[entry.end : following.start if following else listed.end - 1]
            comment = rest.lstrip(", \t\n")
            end = entry.end + len(rest) - len(comment)
            edits.append(Edit(entry.document.path, entry.start, end, ""))
    if had or argument.document.comments_in(lifecycle.with_comments):
        return edits if "\n" in listed.text else _on_one_line(listed, edits)
    return hcl.remove(argument if len(lifecycle.items) > 1 else lifecycle)


def _on_one_line(listed: hcl.Expression, edits: list[Edit]) -> list[Edit]:
    """With no comma left over from an entry that went."""
    return hcl.replace(listed, listed.text_with(edits).removesuffix("]").rstrip(", ") + "]")


def _names_in(entry: hcl.Expression) -> list[str]:
    steps = entry.text.replace('"', "").replace("[", ".").replace("]", "").split(".")
    return [step for step in steps if not step.isdecimal()]


def waited_for(block: hcl.Block) -> list[str]:
    """The entries of its `depends_on`."""
    listed = block.value("depends_on")
    return [entry.text for entry in listed.children] if listed else []


def depend_on(block: hcl.Block, addresses: list[str]) -> list[Edit]:
    existing = block.value("depends_on")
    if isinstance(existing, hcl.TupleExpr):
        return _extended(existing, addresses)
    return hcl.add(block, "", depends_on(addresses))


def depends_on(addresses: list[str]) -> hcl.NewAttribute:
    return hcl.NewAttribute("depends_on", hcl.list_of(addresses, one_per_line=len(addresses) > 1))


def _extended(existing: hcl.TupleExpr, values: list[str]) -> list[Edit]:
    """Adds to a list, which gets a line for each item once it has outgrown one."""
    items = [*(item.text for item in existing.items), *values]
    plain = "\n" not in existing.text and not existing.document.comments_in(existing)
    if plain and len(hcl.list_of(items)) > _LIST_WIDTH:
        return hcl.replace(existing, hcl.list_of(items, one_per_line=True))
    return hcl.extend_list(existing, *values)
