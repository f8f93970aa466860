"""Old resources that more than one new resource would take, which the engine refuses."""

from collections.abc import Iterator
from typing import NamedTuple

from codemods.gathering import grouped
from codemods.pulumi.aliases import Alias, declared_aliases
from codemods.pulumi.base.succession import Succession
from codemods.pulumi.instances import BY_ITEM, Instance, varying


class Claim(NamedTuple):
    new: Instance
    alias: Alias | None  # None for its own URN, or an alias that it inherits


class Contest(NamedTuple):
    old: Instance
    claims: list[Claim]
    is_sure: bool  # whether they exist side by side


def contests(succession: Succession) -> Iterator[Contest]:
    claimed = (pair for new in succession.after.values() if (pair := _claim(succession, new)))
    for old, claims in grouped(claimed).items():
        news = {claim.new.urn: claim.new for claim in claims}.values()
        if not any(claim.alias for claim in claims):
            continue
        if len(news) > 1:
            tests = sorted((each.conditions.keys() for each in news), key=len)
            opposed = {(form, not wanted) for each in tests for form, wanted in each}
            if opposed.isdisjoint(test for each in tests for test in each):
                yield Contest(old, claims, tests[0] == tests[1])
        elif varying(claims[0].new.name, (BY_ITEM,)) and not varying(old.name, (BY_ITEM,)):
            yield Contest(old, claims, False)  # each turn of a loop that can't be read


def _claim(succession: Succession, new: Instance) -> tuple[Instance, Claim] | None:
    """The engine takes the first that it finds, whoever has it already."""
    aliases = declared_aliases(new)[0]
    if new.is_read_only or (old := next(succession.found_by(new, aliases), None)) is None:
        return None
    needed = () if old in succession.found_by(new, []) else aliases
    return old, Claim(new, next((x for x in needed if old in succession.found_by(new, [x])), None))
