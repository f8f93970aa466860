"""What a deployment would delete or replace, of all that holds data."""

from collections.abc import Iterator
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.catalogue.holders import Holder
from codemods.gathering import reachable
from codemods.terraform.addresses import Address, Every, is_call, keyless
from codemods.terraform.changes import replacements
from codemods.terraform.changes.blame import Blame, blame
from codemods.terraform.changes.differences import Difference
from codemods.terraform.changes.forecast import Forecast, Lack, Missing, instances_of
from codemods.terraform.changes.predecessors import kind_of, managed_blocks, manages_nothing
from codemods.terraform.changes.replacements import Replacement, holder
from codemods.terraform.instances import Extent, repetition
from codemods.terraform.module import Module
from codemods.terraform.scope import Instance, Scope
from codemods.terraform.values import is_same


class Loss(NamedTuple):
    old: Instance
    row: Holder | None  # None for a remote call of which nothing is known
    subject: Address  # what is gone or replaced: the instance, or a call around it
    new: Instance | Missing
    blame: Blame | None = None  # None if its block is gone
    replacement: Replacement | None = None
    is_sure: bool = True

    @property
    def step(self) -> tuple[Scope, hcl.Block]:
        """The subject's block at the base."""
        return self.old.step(len(self.subject) - 1)


def losses(forecast: Forecast) -> Iterator[Loss]:
    olds = list(instances_of(forecast.before, _may_hold))
    places = {old.address: forecast.follow(old.address) for old in olds}
    for old in olds:
        row = holder(old.scope.module, old.block)
        if (row and not replacements.holds_data(old, row)) or forecast.forgets(old.address):
            continue
        if row and replacements.outlives_deletion(old, row):
            continue
        new, place = forecast.fate(old.address), places[old.address]
        if isinstance(new, Missing):
            gone = _deleted(old, row, new, len(place))
            is_emptied = is_call(old.address) and forecast.takes_from(old.address)
            yield gone._replace(is_sure=False) if is_emptied else gone
        elif place != old.address and places.get(place) == place:
            # Terraform refuses a move onto what has state, and deletes what it leaves behind.
            yield Loss(old, row, old.address, Missing(Lack.KEY, new.scope, new.block))
        elif loss := loss_in_place(old, row, new, forecast):
            yield loss


def _may_hold(module: Module, block: hcl.Block) -> bool:
    if child := module.child(block):
        return child.memo(_holds_any)
    is_remote = block.type == "module" and not manages_nothing(kind_of(module, block))
    return is_remote or holder(module, block) is not None


def _holds_any(module: Module) -> bool:
    below = reachable([module], lambda parent: map(parent.child, parent.calls))
    blocks = ((each, x) for each in below for x in managed_blocks(each) if not each.child(x))
    return any(_may_hold(each, block) for each, block in blocks)


def _deleted(old: Instance, row: Holder | None, new: Missing, steps: int) -> Loss:
    """A move may have given its address another number of `steps`."""
    length = len(old.address) - (steps - new.depth - 1)
    subject = old.address[: max(length, 1)]
    scope, block = old.step(len(subject) - 1)
    cause = None
    if new.block:
        found = repetition(new.scope.module, new.block) or repetition(scope.module, block)
        argument = "lifecycle" if not found or found.by == "enabled" else found.by
        cause = blame(scope, block, new.scope, new.block, argument)
    return Loss(old, row, subject, new, cause, is_sure=row is not None)


def loss_in_place(
    old: Instance, row: Holder | None, new: Instance, forecast: Forecast
) -> Loss | None:
    def lost(name: str, difference: Difference) -> Loss:
        cause = blame(old.scope, old.block, new.scope, new.block, name.partition(".")[0])
        is_sure = difference.is_sure and row is not None
        return Loss(old, row, old.address, new, cause, Replacement(name, difference), is_sure)

    if kind_of(old.scope.module, old.block) != kind_of(new.scope.module, new.block):
        # Into a remote module by the author's move: its inputs stand for the arguments.
        inputs = holder(new.scope.module, new.block) if is_call(new.address) else None
        if (
            not row
            or not inputs
            or old.step(min(len(old.address), len(new.address)) - 1)[1].type == "module"
        ):
            return _other_module(old, row, new) if row else None
        if inputs.holds != row.holds:
            return None
        row = inputs
    if row is None:
        return None
    if replacements.is_switched_on(new, row) is False:
        missing = Missing(Lack.INSTANCES, new.scope, new.block)
        cause = blame(old.scope, old.block, new.scope, new.block, row.switch or "enabled")
        return Loss(old, row, old.address, missing, cause)
    if found := replacements.replacement(old, new, row, forecast):
        return lost(*found)
    return _perhaps_gone(old, row, new)


def _has_all(old: Extent, new: Extent) -> bool:
    held = (any(is_same(was, now) for was in old.conditions) for now in new.conditions)
    return is_same(old.over, new.over) and all(held)


def _other_module(old: Instance, row: Holder, new: Instance) -> Loss | None:
    """A call to or from a remote module. Anything else is a move that its author wrote."""
    depth = min(len(old.address), len(new.address)) - 1
    (before, was), (after, now) = old.step(depth), new.step(depth)
    if was.type != "module" or now.type != "module":
        return None
    sources = Difference(before.argument(was, "source"), after.argument(now, "source"), False)
    cause = blame(before, was, after, now, "source")
    return Loss(
        old, row, old.address[: depth + 1], new, cause, Replacement("source", sources), False
    )


def _perhaps_gone(old: Instance, row: Holder, new: Instance) -> Loss | None:
    """Where it or a call around it has keys that can't be read, and they may be fewer now."""
    if keyless(old.address) != keyless(new.address):
        return None
    for depth, steps in enumerate(zip(old.address, new.address, strict=True)):
        if any(step.key is Every.KEY for step in steps):
            (before, was), (after, now) = old.step(depth), new.step(depth)
            if is_same(before.repeated_by(was), after.repeated_by(now)):
                continue
            had, has = before.extent(was), after.extent(now)
            if not _has_all(had, has):
                missing = Missing(Lack.KEY, after, now)
                return Loss(old, row, old.address[: depth + 1], missing, is_sure=False)
    return None
