"""A resource's `lifecycle` block and its `depends_on`."""

from collections.abc import Iterable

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
