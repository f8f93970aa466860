"""Whether a resource that keeps its state would be replaced, by its row in the catalogue."""

from collections.abc import Iterator
from typing import NamedTuple

from codemods import catalogue
from codemods.catalogue.holders import Holder, holders
from codemods.pulumi.base.matching import own_name
from codemods.pulumi.base.succession import Succession
from codemods.pulumi.expressions import UNREAD, Edited, Expression, Unread
from codemods.pulumi.holders import (
    auto_named,
    holder_of,
    in_place_from,
    looks_auto_named,
    setting,
    spellings,
    text_of,
)
from codemods.pulumi.instances import UNPACKED, Instance
from codemods.pulumi.providers import providers_of, scope_of
from codemods.pulumi.resources import properties_in
from codemods.renames.model import Code, Form, Ref, joined
from codemods.renames.values import names_differ

Value = Expression | Unread | None


class Replacement(NamedTuple):
    argument: str
    was: str
    now: str
    is_sure: bool
    edit: Edited | None = None
    at: Expression | None = None  # today's value
    setting: str = ""  # the key in the stack's config, where that is the cause
    is_of_provider: bool = False  # by its version, it replaces resources or loses track of them


def replacement(
    succession: Succession, old: Instance, new: Instance, row: Holder
) -> Replacement | None:
    """The surest reason for one."""
    names = (name for name in row.arguments if _counts(succession, new, row, name))
    found = [x for name in names if (x := _changed(succession, old, new, row, name))]
    asked = tuple(filter(None, properties_in(new.options, "replace_on_changes")))
    extra = Holder(row.holds, defaults=dict.fromkeys(new.arguments if "*" in asked else asked, ""))
    found += filter(None, (_changed(succession, old, new, extra, x) for x in extra.arguments))
    found += _elsewhere(succession, old, new)
    if row.if_protected:  # for most types, a new name may or may not replace it
        renamed = _changed(succession, old, new, Holder(row.holds, ("name",)), "name")
        found += (
            [renamed._replace(is_sure=False)] if renamed and not _is_ignored(new, "name") else []
        )
    return max(found, key=lambda each: each.is_sure, default=None)


def _counts(succession: Succession, new: Instance, row: Holder, path: str) -> bool:
    if _is_ignored(new, path):
        return False
    if path in row.needs_off and text_of(setting(new, row.needs_off[path])) != "false":
        return False
    until = in_place_from(row, path)
    versions = succession.versions(new.package.replace("_", "-")) if until else None
    return not (until and versions) or versions.newest_in("0", until)


def _is_ignored(new: Instance, path: str) -> bool:
    ignored = {
        x.replace("[0]", "").replace("[*]", "")
        for x in properties_in(new.options, "ignore_changes")
        if x
    }
    paths = spellings(new.type, path)
    return "*" in ignored or any(f"{x}.".startswith(f"{each}.") for x in paths for each in ignored)


def _changed(
    succession: Succession, old: Instance, new: Instance, row: Holder, name: str
) -> Replacement | None:
    was, now = setting(old, name), setting(new, name)
    if UNREAD in (was, now):
        return _unpacked(succession, old, new, name)
    assert was is not UNREAD and now is not UNREAD
    if was is None and now is None:
        return None
    first, second = (text_of(x, row.defaults.get(name) == "false") for x in (was, now))
    if name in row.defaults:
        first, second = (
            row.defaults[name] if x is None else text for x, text in ((was, first), (now, second))
        )
    elif now is None:
        is_name = was and name in auto_named(old.type) and not setting(new, f"{name}_prefix")
        return Replacement(name, _shown(was), "a made-up name", False) if is_name else None
    elif was is None:
        earlier = row.formerly.get(name)
        if name in row.only_down or (earlier and setting(old, earlier)) or _is_pinned(old, second):
            return None
        if name not in row.created_with and name not in auto_named(new.type):
            return Replacement(name, "what it was given", _shown(now), False, at=now)
        first = row.created_with.get(name, "")
    if first is not None and second is not None:
        is_sure = row.replaces(name, first, second)
        found = Replacement(name, _quoted(first), _quoted(second), True) if is_sure else None
    else:
        old_form, new_form = (
            _form(succession, was, first, True),
            _form(succession, now, second, False),
        )
        is_plain = name not in (*row.any_spelling, *row.between, *row.only_down)
        shown = [
            _shown(x) if text is None else _quoted(text)
            for x, text in ((was, first), (now, second))
        ]
        is_sure = is_plain and _surely_differ(old_form, new_form)
        found = None if old_form == new_form else Replacement(name, shown[0], shown[1], is_sure)
    return found and found._replace(edit=now.edited_since(was) if was and now else None, at=now)


def _form(succession: Succession, value: Expression | None, text: str | None, is_old: bool) -> Form:
    """With each resource that it reads under its old URN."""
    if value is None or text is not None:
        return (text,) if text else ()
    inventory = succession.inventories[0 if is_old else 1]
    listed = value.elements if value.is_list else [value]
    if value.is_list and all(each.text is not None for each in listed):
        return (", ".join(sorted(str(each.text) for each in listed)),)

    def under_old_urn(part: Ref) -> Form:
        target = inventory.target(part)
        if target and (own := own_name(target, part.attribute)):
            return own
        target = target if is_old or not target else succession.partner.get(target, target)
        return (Ref(repr(target and target.urn), part.attribute),)

    parts = (under_old_urn(x) if isinstance(x, Ref) else (x,) for x in value.value)
    found = joined(*(part for form in parts for part in form))
    return found if any(isinstance(x, Ref) for x in value.value) else value.as_name


def _surely_differ(was: Form, now: Form) -> bool:
    match was, now:
        case ((Ref() as old,), (Ref() as new,)):
            return old.attribute == new.attribute
        case ((), (Ref(),)) | ((Ref(),), ()):
            return True
    has_outputs = any(isinstance(part, Ref) for part in (*was, *now))
    is_whole = not has_outputs or not any(isinstance(part, Code) for part in (*was, *now))
    return is_whole and names_differ(was, now)


def _unpacked(
    succession: Succession, old: Instance, new: Instance, name: str
) -> Replacement | None:
    """Where arguments that can't be taken apart may bring it."""
    was, now = (
        [x for key, x in each.arguments.items() if key.startswith(UNPACKED)] for each in (old, new)
    )
    is_same = [x.as_name for x in was] == [x.as_name for x in now]
    if is_same and setting(old, name) is setting(new, name):
        return None
    mark = new.inventory.dialect.spread
    shown = [" and ".join(f"`{mark}{x.excerpt}`" for x in each) or "nothing" for each in (was, now)]
    edit = now[0].edited_since(was[0]) if was and now else None
    return Replacement("what is unpacked into it", shown[0], shown[1], False, edit)


def _is_pinned(old: Instance, text: str | None) -> bool:
    """Whether the new name looks like the one that was made up."""
    return looks_auto_named((old.name_argument and old.name_argument.text) or "", text or "")


def _elsewhere(succession: Succession, old: Instance, new: Instance) -> Iterator[Replacement]:
    """In another region or project."""
    known = catalogue.pulumi_type(new.type)
    packages = catalogue.general().pulumi_packages.items()
    prefix = next((x for x, package in packages if new.package == f"pulumi_{package}"), "")
    name = holders().placed_by.get(prefix)
    if name is None or (known and known.terraform in holders().placeless) or _is_ignored(new, name):
        return
    (was, _), (now, key) = _place(old, name), _place(new, name)
    if was is None or now is None:
        if given := was or now:
            ends = (
                _quoted(given) if isinstance(given, str) else _shown(given),
                "one that isn't shown",
            )
            yield Replacement(name, ends[was is None], ends[now is None], False)
        return
    forms = [(x,) if isinstance(x, str) else x.as_name for x in (was, now)]
    if forms[0] != forms[1]:
        shown = [_quoted(x) if isinstance(x, str) else _shown(x) for x in (was, now)]
        edit = None if isinstance(was, str) or isinstance(now, str) else now.edited_since(was)
        at = None if isinstance(now, str) else now
        is_sure = names_differ(*forms) and holder_of(new.type) is not None  # others may be global
        is_of_provider = setting(new, name) is None
        yield Replacement(name, shown[0], shown[1], is_sure, edit, at, key, is_of_provider)


def _place(instance: Instance, name: str) -> tuple[Expression | str | None, str]:
    """Its own, its provider's or its stack's; and the key, if it is the stack's."""
    if (own := setting(instance, name)) is not None:
        return None if own is UNREAD else own, ""
    match providers_of(instance):
        case [Instance() as provider]:
            given = scope_of(provider).get(name)
            return None if given is None or given.is_null else given, ""
        case [None]:
            key = f"{instance.package.removeprefix('pulumi_')}:{name}"
            return instance.inventory.stack.text(key), key
    return None, ""


def _shown(value: Expression | None) -> str:
    if value is None:
        return "nothing"
    return f"`{value.sketch if any(isinstance(x, str) for x in value.as_name) else value.excerpt}`"


def _quoted(text: str) -> str:
    return f"`{text}`" if text else "nothing"
