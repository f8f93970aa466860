"""Puts a plan that was made with no cloud into words."""

from collections.abc import Callable
from operator import attrgetter

from codemods.engine.outcome import counted
from codemods.verify.offline.rehearsal import Forecast
from codemods.verify.resource_changes import ResourceChange, report_losses, totals_of
from codemods.verify.result import Check

_LISTED = 5
_LABELS = {"create": "added", "update": "changed", "forget": "forgotten, and left as it is"}


def explain(check: Check, forecast: Forecast, is_allowed: Callable[[str], bool]) -> None:
    check.plan = _totals(forecast)
    check.failures += [f"new error: {error}" for error in forecast.errors]
    causes_first = sorted(forecast.changes, key=attrgetter("follows"))
    report_losses(check, causes_first, is_allowed, forecast.doubts)
    if following := sum(change.follows for change in forecast.changes):
        check.details.append(
            f"{counted(following, 'replacement')} for a value that is known only after apply: of"
            " something new or replaced, or of a data source that waits for a change"
        )
    stopped = (x for x in forecast.protected if x not in forecast.doubts)
    check.failures += [f"`prevent_destroy` would stop the plan at {address}" for address in stopped]
    for change in forecast.changes:
        if change.was_at != change.address and change.action != "delete":
            check.details.append(f"moved: {change.was_at} to {change.address}")
        if change.address in forecast.imported:
            check.details.append(f"imported: {change.address}")
        elif label := _LABELS.get(change.action):
            check.details.append(f"{label}: {change.address}{_arguments(change)}")
    for each in (x for x in forecast.dormant if x.rests_on and not is_allowed(x.address)):
        check.unchecked.append(
            f"{each.address} may be deleted: it is removed, and whether it exists rests on"
            f" {', '.join(each.rests_on)}, made up here; see --values"
        )
    if unseen := [each.address for each in forecast.dormant if not each.rests_on]:
        more = f" and {len(unseen) - _LISTED} more" * (len(unseen) > _LISTED)
        listed = ", ".join(unseen[:_LISTED]) + more
        check.limits.append(f"edited or removed, but turned off by these inputs: {listed}")
    if forecast.imported:
        check.limits.append("an object that is imported may differ from its code, and be replaced")
    if unplanned := forecast.unplanned:
        first = min(unplanned)
        check.limits.append(
            f"no provider could plan {counted(len(unplanned), 'new resource')} offline;"
            f" the first is {first} ({unplanned[first]})"
        )
    if forecast.made_up:
        listed = ", ".join(sorted(forecast.made_up))
        check.limits.append(f"made-up values, which --values can replace: {listed}")


def _totals(forecast: Forecast) -> str:
    """Counted as the engine's own last line counts, where a replacement adds and destroys."""
    totals, imported = totals_of(forecast.changes), len(forecast.imported)
    counts = {
        "import": imported,
        "add": totals["create"] + totals["replace"] - imported,
        "change": totals["update"],
        "move": totals["move"],
        "forget": totals["forget"],
    }
    parts = [f"{count} to {verb}" for verb, count in counts.items() if count]
    destroyed = totals["delete"] + totals["replace"]
    return ", ".join([*parts, f"{destroyed} to destroy"]) if parts or destroyed else "no changes"


def _arguments(change: ResourceChange) -> str:
    """The names alone: any value may be a secret."""
    if change.action != "update":
        return ""
    names = change.change.edited or change.change.differing
    return f" ({', '.join(names)})" if names else ""
