"""New `moved` blocks that point at no instance."""

from collections.abc import Iterator

from codemods.terraform.addresses import Address, Every, with_key
from codemods.terraform.changes.declared import DeclaredMove, declared
from codemods.terraform.changes.edited import Edited
from codemods.terraform.changes.forecast import Forecast, Lack, Missing, locate
from codemods.terraform.changes.views import View
from codemods.terraform.scope import Instance, Scope


def strays(changes: Edited) -> list[DeclaredMove]:
    """Those that carry something to an address which doesn't exist, or is taken."""
    if not (moves := changes.new_moves):
        return []
    views = changes.views or [View("", changes.old)]
    forecasts = [Forecast(changes.new, view) for view in views]
    return [move for move in moves if _is_stray(move, forecasts) or _is_blocked(move, forecasts)]


def unused(changes: Edited) -> list[DeclaredMove]:
    """The new ones that start from where the base had nothing, and no other move leads."""
    before, earlier = Scope(changes.old), declared(changes.old)
    return [
        move
        for move in changes.new_moves
        if isinstance(found := locate(before, move.source), Missing)
        and found.lack is not Lack.INSTANCES
        and move.source not in {*earlier.by_source, *declared(changes.new).by_target}
    ]


def _is_stray(move: DeclaredMove, forecasts: list[Forecast]) -> bool:
    """Nothing arrives in any deployment, and not just because the target is switched off."""
    fates = [each.fate(source) for each in forecasts for source in _sources(move, each)]
    misses = [fate for fate in fates if isinstance(fate, Missing)]
    return len(misses) == len(fates) and any(_is_mistake(move, miss) for miss in misses)


def _is_blocked(move: DeclaredMove, forecasts: list[Forecast]) -> bool:
    """Terraform moves nothing onto what has state, and deletes what it leaves behind."""
    for forecast in forecasts:
        ends = [locate(forecast.before, end) for end in (move.source, move.target)]
        are_there = (
            isinstance(x, Instance) and x.address == y for x, y in zip(ends, move, strict=False)
        )
        if all(are_there) and forecast.follow(move.target) == move.target:
            return True
    return False


def _sources(move: DeclaredMove, forecast: Forecast) -> Iterator[Address]:
    """The instances at the base that it moves."""
    source = with_key(move.source, Every.KEY) if move.of_whole_block else move.source
    found = locate(forecast.before, source)
    if isinstance(found, Instance) and len(found.address) == len(source):
        keys = found.scope.instances_or_any(found.block) if move.of_whole_block else ()
        kind = found.block.attributes.keys()
        for key in keys or [source[-1].key]:
            # Any index will do for one that can't be read, but it is no key of a `for_each`.
            yield with_key(source, 0 if key is Every.KEY and "count" in kind else key)


def _is_mistake(move: DeclaredMove, miss: Missing) -> bool:
    if miss.lack is Lack.KEY:
        # A whole block takes its keys along, and moves of their own may follow.
        return not move.of_whole_block or miss.depth < len(move.target) - 1
    return miss.lack is not Lack.INSTANCES
