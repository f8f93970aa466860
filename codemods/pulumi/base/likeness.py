"""Whether two URNs that are written in different ways may be one. What is unread isn't changed."""

from collections.abc import Mapping

from codemods.pulumi.aliases import comparable, declared_aliases, tried_urns
from codemods.pulumi.instances import BY_CALLER, UNKNOWN, Instance, Urn
from codemods.renames.model import Code, Form
from codemods.renames.values import names_differ


def may_be_one(old: Instance, new: Instance) -> bool:
    if old.root and new.root and _takes_other_parameters(old.name, new.name):
        return False
    was, now = (bool(each.options.unread) for each in (old, new))
    if was != now and (not new.above and old.above if now else not (old.above or old.root)):
        # Options that can be read on one side only may hold the same parent.
        return _may_equal(*(Urn(each.urn.types[-1:], each.name) for each in (old, new)))
    if new.above[:1] == UNKNOWN and not old.above:  # a parent where there was none
        return False
    return _may_equal(old.urn, new.urn)


def may_be_aliased(old: Instance, new: Instance, old_urns: Mapping[Instance, Urn]) -> bool:
    """Whether it has a new alias, or inherits one, that can't be told from the right one."""
    (aliases, unread), (earlier, unread_before) = declared_aliases(new), declared_aliases(old)
    # Options that it took whole before had the same aliases in them.
    whole = (part for each in old.options.unread for part in each.as_name if isinstance(part, Code))
    if unread - unread_before - {(Code(f"{each.text} .aliases"),) for each in whole}:
        return True
    known = [each[:3] for each in earlier]
    fresh = [each for each in aliases if each[:3] not in known]
    return any(_may_equal(old.urn, urn) for urn in [*tried_urns(new, fresh, old_urns)][1:])


def may_be_claimed(old: Instance, new: Instance, old_urns: Mapping[Instance, Urn]) -> bool:
    """Whether an alias of the new one reads as the old one's name, as far as both can be read."""
    named = [x for x in declared_aliases(new)[0] if any(isinstance(p, str) for p in x.name or ())]
    urns = {*tried_urns(new, named, old_urns)} - {*tried_urns(new, [], old_urns)} if named else ()
    return any(_may_equal(old.urn, urn) for urn in urns)


def _may_equal(old: Urn, new: Urn) -> bool:
    was, now = comparable(old).types, comparable(new).types
    if UNKNOWN in (was[:1], now[:1]):
        length = min(len(types) - 1 for types in (was, now) if types[:1] == UNKNOWN)
        was, now = was[-length:], now[-length:]
    is_alike = len(was) == len(now) and all(
        a == b or "?" in a + b for a, b in zip(was, now, strict=True)
    )
    return is_alike and not names_differ(old.name, new.name)


def _takes_other_parameters(old: Form, new: Form) -> bool:
    """Callers that nobody here shows may give two parameters any two values."""
    was, now = ({x.text for x in name if isinstance(x, Code)} for name in (old, new))
    swapped = (text.removeprefix(BY_CALLER) for text in was ^ now if text.startswith(BY_CALLER))
    return 0 < len(was - now) == len(now - was) == sum(map(str.isidentifier, swapped)) / 2
