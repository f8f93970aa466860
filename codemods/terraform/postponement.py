"""What a plan that adds a resource puts off until apply, and what that may harm.

A data source waits for any pending change among all that its module's `depends_on` leads to. Its
own `depends_on` reaches that far through anything but a resource, and a condition makes all of it
count.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods import catalogue
from codemods.errors import FileError
from codemods.gathering import reachable
from codemods.terraform import findings
from codemods.terraform.graph import BodyItem, Use, mentioned, onward, uses_of
from codemods.terraform.module import NOT_RESOURCES, Module, address
from codemods.terraform.upstream import Place, output_awaited, upstream


class _Waiter(NamedTuple):
    """A data source or a call whose reads wait for more than they name."""

    place: Place
    block: hcl.Block
    awaited: set[BodyItem]
    whole_modules: set[Module]


def harmed_by_unknown(uses: Iterable[Use]) -> Iterator[Use]:
    """Where these lead that may be replaced, or fail to plan, while the value is unknown."""

    def further(use: Use) -> list[Use]:
        is_data = use.block.type == "data"
        return uses_of(use.module, "data", *use.block.labels) if is_data else onward(use)

    for use in reachable(uses, further):
        passes_on = use.block.type in ("output", "data") or use.module.child(use.block)
        own = catalogue.resource(use.resource_type or "").in_place
        is_in_place = use.argument in ("tags", "depends_on", *own)
        if use.argument in ("count", "for_each") or not (passes_on or is_in_place):
            yield use


def addition_caveat(module: Module, dependents: Collection[BodyItem]) -> str | None:
    """Why a new resource in the module, on which `dependents` come to depend, may do harm."""
    for waiter in module.memo(_waiters):
        if module in waiter.whole_modules or not waiter.awaited.isdisjoint(dependents):
            for harm in _harms(waiter):
                return (
                    f"{address(waiter.block)} ({findings.place(waiter.block)}) waits for the new "
                    f"resource, so the plan that adds it puts off {harm}. Apply the new resource "
                    "first, with -target, or check that plan."
                )
    return None


def _harms(waiter: _Waiter) -> Iterator[str]:
    lookups, calls = [(waiter.place.module, waiter.block)], []
    if inside := waiter.place.inside(waiter.block):
        modules = [place.module for place in inside.and_below()]
        lookups = [(each, block) for each in modules for block in each.blocks("data")]
        calls = [call for each in modules for call in each.calls if not each.child(call)]
    elif waiter.block.type == "module":
        lookups, calls = [], [waiter.block]
    for home, block in lookups:
        for use in harmed_by_unknown(uses_of(home, "data", *block.labels)):
            yield (
                f"reading {address(block)}, which may replace or block {address(use.block)} "
                f"({findings.place(use.item)})"
            )
    for call in calls:
        yield f"any data source in the remote {address(call)}, which may replace its resources"


def _waiters(module: Module) -> list[_Waiter]:
    """In each configuration that the module is part of."""
    found: list[_Waiter] = []
    for root in (each for each in module.with_callers() if not each.callers):
        with suppress(FileError):  # nobody can plan that, and it is reported by itself
            for place in Place(root).and_below():
                if place.module.mentions(("depends_on", "condition")):
                    blocks = (*place.module.calls, *place.module.blocks("data"))
                    found += filter(None, (_waiter(place, block) for block in blocks))
    return found


def _waiter(place: Place, block: hcl.Block) -> _Waiter | None:
    listed, checks = place.module.argument(block, "depends_on"), block.block("lifecycle")
    start: list[BodyItem] = [listed] if listed else []
    if block.type == "data" and checks and checks.blocks():
        start = [block]
    elif block.type == "data" and listed:
        roots = {reference.root for reference in hcl.references(listed)}
        start = [] if roots.isdisjoint(NOT_RESOURCES) else start
    if not start:
        return None
    reached = list(upstream(*((place, code) for code in start)))
    whole = {
        below.module
        for at, code in reached
        for reference in mentioned(at.module, code)
        if reference.root == "module" and not output_awaited(reference)
        if (call := at.module.target(reference)) and (inside := at.inside(call))
        for below in inside.and_below()
    }
    return _Waiter(place, block, {code for _, code in reached}, whole)
