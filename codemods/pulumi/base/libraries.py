"""Whether a library, compared once for any caller, leaves nothing to find in its callers."""

from collections import Counter
from functools import lru_cache

from codemods.pulumi.aliases import declared_aliases
from codemods.pulumi.base.replacements import replacement
from codemods.pulumi.base.succession import Succession
from codemods.pulumi.holders import holder
from codemods.pulumi.instances import Instance
from codemods.pulumi.tokens import kind_of


@lru_cache(maxsize=16)
def is_settled(succession: Succession, minds_what_is_gone: bool) -> bool:
    """For a caller that passes what it passed."""
    after = succession.inventories[1]
    if succession.doubts or succession.unpaired or succession.uncompared or after.limits:
        return False
    pairs = [(old, new) for new, old in succession.partner.items()]
    switched = [new for old, new in pairs if old.conditions.keys() != new.conditions.keys()]
    # One that a switch turns off may live on as one that it turns on.
    rivals = Counter(kind_of(each.type) for each in (*switched, *succession.arrived()))
    for lost in (*succession.gone, *switched):
        if minds_what_is_gone or holder(lost) or rivals[kind_of(lost.type)] > (lost in switched):
            return False
    return not any(
        _inherits_otherwise(*pair) or _may_be_replaced(succession, *pair) for pair in pairs
    ) and not any(declared_aliases(each)[0] for each in succession.arrived())


def _inherits_otherwise(old: Instance, new: Instance) -> bool:
    """From the options, the aliases or the parent that a caller gives."""
    was, now = (
        (
            {x.as_name for x in (*each.options.unread, *each.options.given.get("parent", ()))},
            declared_aliases(each)[1],
        )
        for each in (old, new)
    )
    return was != now and old.urn == new.urn


def _may_be_replaced(succession: Succession, old: Instance, new: Instance) -> bool:
    row = holder(old)
    return row is not None and replacement(succession, old, new, row) is not None
