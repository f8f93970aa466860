"""Which losses are those of a rename, so that one change gets one finding."""

from codemods.terraform.addresses import Address, Every, keyless, with_key
from codemods.terraform.changes.forecast import Forecast, Missing
from codemods.terraform.changes.handovers import Handover, relocations, type_changes
from codemods.terraform.changes.losses import Loss, loss_in_place
from codemods.terraform.changes.moves import Merged, moves_of


def besides_renames(loss: Loss, forecast: Forecast) -> Loss | None:
    """What would still be lost once the renames that this run reports were seen to."""
    top, old = forecast.module, loss.old.address
    for place in dict.fromkeys([old, forecast.follow(old)]):
        for module, rest in forecast.levels(place):
            if module.folder not in top.project.checked:
                continue
            found = (moves := moves_of(module)) and moves.covering(rest)
            if isinstance(found, Merged) and isinstance(loss.new, Missing):
                return _after(found, loss, place[: -len(rest)], rest, forecast)
            if found is True or any(_is_of(x, rest) for x in module.memo(type_changes)):
                return None
    leaving = (x for x in top.memo(relocations) if x.source.module is top)
    reported = (x for x in leaving if x.target.module.folder in top.project.checked)
    return None if any(_is_of(each, old) for each in reported) else loss


def _is_of(handover: Handover, place: Address) -> bool:
    ours = handover.old.address
    return keyless(ours) == keyless(place) and all(
        a.key == b.key or Every.KEY in (a.key, b.key) for a, b in zip(ours, place, strict=True)
    )


def _after(
    merged: Merged, loss: Loss, calls: Address, rest: Address, forecast: Forecast
) -> Loss | None:
    """In this deployment there may be nothing to move it to, or it may be replaced there."""
    move = merged.move
    length = len(move.old.address)
    target = with_key(move.target, rest[length - 1].key) if move.of_whole_block else move.target
    new = forecast.fate(calls + target + rest[length:])
    if isinstance(new, Missing):
        # What a module calls its own resources is for the findings in that module to say.
        is_inside = new.depth >= len(calls + target) and new.block is None
        return None if is_inside else loss
    left = None if move.rename.caveat else loss_in_place(loss.old, loss.row, new, forecast)
    return left if left and left.is_sure else None
