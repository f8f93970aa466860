"""What a library, compared once for any caller, leaves to be found in its callers."""

from collections.abc import Iterator, Sequence

from codemods.gathering import grouped
from codemods.pulumi.aliases import declared_aliases
from codemods.pulumi.base.replacements import replacement
from codemods.pulumi.base.succession import Succession
from codemods.pulumi.holders import holder
from codemods.pulumi.instances import Instance, Inventory
from codemods.pulumi.tokens import kind_of


def parts_of(before: Inventory, after: Inventory) -> list[tuple[list[Instance], list[Instance]]]:
    """Each function or class by itself, as the URNs from two of them are unrelated.

    Those that came or went are taken together: one may be another under a new name.
    """
    was, now = (
        grouped((x.root and x.root.definition, x) for x in each.instances)
        for each in (before, after)
    )
    kept = [root for root in was if root in now]
    old, new = ([x for root in each if root not in kept for x in each[root]] for each in (was, now))
    return [*((was[root], now[root]) for root in kept), (old, new)]


def unsettled(successions: Sequence[Succession]) -> Iterator[Instance]:
    """The resources whose fate depends on what a caller passes."""
    # One that goes, or that a switch turns off, may live on as one that comes or is turned on.
    coming = (new for each in successions for new in (*_switched(each), *each.arrived()))
    rivals = grouped((kind_of(new.type), new.urn) for new in coming)
    for succession in successions:
        for lost in let_go(succession):
            if holder(lost) or {*rivals.get(kind_of(lost.type), ())} - {lost.urn}:
                yield lost
        yield from _doubtful(succession)


def _doubtful(succession: Succession) -> Iterator[Instance]:
    yield from (*succession.doubts, *succession.uncompared)
    yield from (
        succession.before[each.old.key] for each in (*succession.unpaired, *succession.guesses)
    )
    for move in succession.moves.values():
        yield from (move.old, move.new) if move.old.root != move.new.root else ()
    yield from (each for each in succession.arrived() if declared_aliases(each)[0])
    for new, old in succession.partner.items():
        row = holder(old)
        if _inherits_otherwise(old, new) or (row and replacement(succession, old, new, row)):
            yield new


def let_go(succession: Succession) -> list[Instance]:
    """What may be deleted. A caller may have protected it, or may now make it itself."""
    return [*succession.gone, *_switched(succession)]


def _switched(succession: Succession) -> list[Instance]:
    pairs = succession.partner.items()
    return [new for new, old in pairs if old.conditions.keys() != new.conditions.keys()]


def _inherits_otherwise(old: Instance, new: Instance) -> bool:
    return old.urn == new.urn and _from_callers(old) != _from_callers(new)


def _from_callers(instance: Instance) -> object:
    options = instance.options
    unread = (*options.unread, *options.given.get("parent", ()))
    aliases, others = declared_aliases(instance)
    return {each.as_name for each in unread}, [each[:2] for each in aliases], others
