"""Whether an autoscaler sets anything, and for which instances."""

from collections.abc import Iterable, Iterator

import hcl_rewrite as hcl
from codemods import catalogue
from codemods.catalogue.schema import Scaler, When
from codemods.terraform import values
from codemods.terraform.graph import Use, uses_of
from codemods.terraform.module import address, items_setting
from codemods.terraform.origins import outcomes
from codemods.terraform.scope import Scope


def is_idle(scope: Scope, block: hcl.Block, row: Scaler) -> bool | None:
    """By its own settings. None if it may be."""
    return scope.extent(block).is_nothing or holds(scope, block, row.idle)


def doubt_about(scope: Scope, block: hcl.Block, row: Scaler) -> str | None:
    """Why one that is not certainly idle may still set nothing."""
    if is_idle(scope, block, row) is None:
        return f"{address(block)} can be switched off"
    if holds(scope, block, row.needs_alarm) is False:
        return None
    own = scope.extent(block).conditions
    uses = (use for use in uses_of(scope.module, *block.labels) if _acts(scope, use))
    if any(not x.is_nothing and x.conditions <= own for x in (scope.extent(u.block) for u in uses)):
        return None
    return f"{address(block)} may have no alarm to run it"


def _acts(scope: Scope, use: Use) -> bool:
    """Whether what names an autoscaler there is sure to run it."""
    if use.block.type not in ("resource", "module") or use.argument == "depends_on":
        return False
    given = outcomes(scope.value(use.item)) if isinstance(use.item, hcl.Attribute) else ()
    muted = holds(scope, use.block, catalogue.resource(use.resource_type or "").muted)
    return muted is False and not any(x is None or values.is_empty(x) for x in given)


def holds(scope: Scope, block: hcl.Block, cases: Iterable[When]) -> bool | None:
    """Whether the block is in one of the cases. None if it may be."""
    verdicts = [{_fits(scope, block, *part) for part in case.items()} for case in cases]
    if {True} in verdicts:
        return True
    return None if any(False not in each for each in verdicts) else False


def covers(
    scope: Scope, scaler: hcl.Block, naming: list[hcl.Attribute], resource: hcl.Block, rivals: int
) -> bool:
    """Whether the autoscaler is there for every instance. `rivals` are the others that it names."""
    own, theirs = scope.extent(scaler), scope.extent(resource)
    if not own.conditions <= theirs.conditions:
        return False
    if own.over is None:
        # Of `a ? x.name : y.name`, only one is scaled, unless only one exists.
        return theirs.over is None and (not rivals or bool(theirs.conditions))
    roots = {found.root for argument in naming for found in hcl.references(argument)}
    names_each_in_turn = not roots.isdisjoint({"each", "count"})
    if scope.matches(scaler, resource):
        return names_each_in_turn or own.over != theirs.over
    listed = theirs.over is None and not isinstance(own.over, values.Unknown)
    return listed and (not rivals or names_each_in_turn)


def _fits(scope: Scope, block: hcl.Block, path: str, wanted: tuple[str | None, ...]) -> bool | None:
    found = (each for value in _values_at(scope, block, path) for each in outcomes(value))
    verdicts = {_is_wanted(value, wanted) for value in found}
    return verdicts.pop() if len(verdicts) == 1 else None


def _is_wanted(value: values.Value, wanted: tuple[str | None, ...]) -> bool | None:
    if not values.is_known(value):
        return None
    if isinstance(value, list | values.Set):
        return set(wanted) <= set(map(values.text_or_none, values.elements(value)))
    return values.text_or_none(value) in wanted


def _values_at(scope: Scope, block: hcl.Block, path: str) -> Iterator[values.Value]:
    """What `block.argument` may be. It is None where a block is absent."""
    name, _, rest = path.partition(".")
    if not rest:
        yield scope.argument(block, name)
        return
    items = items_setting(block, name)
    for item in items:
        if isinstance(item, hcl.Attribute):
            yield values.fixed(path)
        elif content := item.type == "dynamic" and item.block("content"):
            over = scope.argument(item, "for_each")
            yield from _values_at(scope, content, rest) if not values.is_empty(over) else ()
            yield from [None] * (not values.elements(over))
        else:
            yield from _values_at(scope, item, rest)
    yield from [None] * (not items)
