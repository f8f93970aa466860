"""The catalogue's rows for what holds data, in Pulumi's terms."""

import re
from itertools import product

from codemods import catalogue
from codemods.catalogue.holders import Holder, holders, protected
from codemods.catalogue.shapes import plural
from codemods.pulumi.expressions import UNREAD, Expression, Unread
from codemods.pulumi.instances import UNPACKED, Instance
from codemods.pulumi.spelling import snake


def holder_of(type_: str) -> Holder | None:
    known = catalogue.pulumi_type(type_)
    return holders().types.get(known.terraform) if known else None


def if_protected(type_: str) -> Holder:
    known = catalogue.pulumi_type(type_)
    return protected(known.terraform if known else "")


def in_place_from(row: Holder, path: str) -> str | None:
    """The first SDK in which an argument no longer forces a replacement."""
    # Pulumi's major versions are one ahead of those of the Terraform provider that they wrap.
    return str(int(row.until[path]) + 1) if path in row.until else None


def auto_named(type_: str) -> tuple[str, ...]:
    """The arguments that Pulumi makes up a value for."""
    row = holder_of(type_)
    return tuple(x for x in ("name", "bucket", "identifier") if row is None or x in row.arguments)


def is_auto_name(start: str, text: str) -> bool:
    """Whether a name has just the form that Pulumi gives the resource called `start`."""
    return bool(re.fullmatch(f"{re.escape(start.lower())}[-_]?[0-9a-f]{{7}}", text.lower()))


def looks_auto_named(start: str, text: str) -> bool:
    """Whether a name looks like one that was made up for the resource called `start`."""
    is_pulumis = re.fullmatch(f"{re.escape(start.lower())}.*[0-9a-f]{{7}}", text.lower())
    return bool(is_pulumis) or holders().is_made_up(text)


def holder(instance: Instance) -> Holder | None:
    row = holder_of(instance.type)
    if instance.is_on("protect") and not (instance.is_component or instance.is_read_only):
        return row or if_protected(instance.type)
    if row is None or row.if_protected or instance.is_read_only:
        return None
    found = ((setting(instance, name), wanted) for name, wanted in row.only_if.items())
    return row if all(_may_be(value, wanted) for value, wanted in found) else None


def outlives_deletion(instance: Instance, row: Holder) -> bool | None:
    """By what was deployed before: the engine and the provider read that from the state."""
    kept = any(text_of(setting(instance, name)) == wanted for name, wanted in row.kept_by.items())
    return kept or instance.is_on("retain_on_delete")


def spellings(type_: str, path: str) -> set[str]:
    """Of an argument's path in Terraform. Pulumi makes the name of a repeated block plural."""
    known = catalogue.pulumi_type(type_)
    steps = ({x, plural(x), known.names.get(x, x) if known else x} for x in path.split("."))
    return set(map(".".join, product(*steps)))


def setting(instance: Instance, path: str) -> Expression | Unread | None:
    """An argument, by its path in Terraform. Where a part can't be taken apart, that part."""
    fields: dict[str, Expression] | None = instance.arguments
    found = None
    for step in path.split("."):
        if fields is None:
            return found
        names = spellings(instance.type, step)
        found = next((value for key, value in fields.items() if snake(key) in names), None)
        if found is None or found.is_null:
            return UNREAD if any(key.startswith(UNPACKED) for key in fields) and not found else None
        fields = next((x.fields for x in found.elements[:1] if found.is_list), found.fields)
    return found


def text_of(value: Expression | Unread | None, is_switch: bool = True) -> str | None:
    """As a row spells a value. A block that is there is true."""
    if value is None or value is UNREAD:
        return None
    if value.text is not None:
        return value.text
    if value.fields is not None and is_switch:
        return "true"
    return (
        None
        if value.truth is None or value.is_list or not value.is_flag
        else str(value.truth).lower()
    )


def _may_be(value: Expression | Unread | None, wanted: str) -> bool:
    if value is None:
        return not wanted
    return text_of(value) in (None, wanted) and (value is UNREAD or bool(wanted) or not value.truth)
