"""What is wrong with the plan of a patched case."""

from tests.generated import settings

SCALERS = {
    "aws_autoscaling_policy": "autoscaling_group_name",
    "aws_appautoscaling_target": "resource_id",
}
SCALED = ("aws_autoscaling_group", "aws_dynamodb_table")


def faults(case, patch, plan):
    if plan.errors:
        return [f"Error: {error}" for error in plan.errors]
    applied = plan.resources["applied"]
    renames = {each["fix"] for each in patch.findings if each["rule"] == "tf-rename-moved"}
    if case.base != case.files and renames != {"safe"}:
        # What the rename destroys is not the patch's doing, but what it moves must arrive whole.
        moved = {address: x for address, x in applied.items() if "previous_address" in x}
        return [*_changes(moved)] if "safe" in renames else []
    found = [*_changes(applied), *_differences(plan), *settings.differences(applied, patch.files)]
    if "tf-autoscaled-ignore-changes" in patch.fixed:
        found += _unscaled(applied)
    return found


def unsettled(plan):
    """What is wrong with a plan of the very code that was applied."""
    return plan.errors or [*_changes(plan.resources["applied"]), *_differences(plan)]


def _changes(resources):
    for address, resource in resources.items():
        change, kind = resource["change"], resource["type"]
        is_new_setting = kind.startswith(("aws_s3_bucket_", "aws_appautoscaling_", *SCALERS))
        if change["actions"] in (["no-op"], ["read"], ["create"] * is_new_setting):
            continue
        before, after = change["before"] or {}, change["after"] or {}
        differing = {
            name: (before[name], value)
            for name, value in after.items()
            if before.get(name, value) != value
        }
        # An update that changes no value only marks one as sensitive, or no longer.
        if change["actions"] != ["update"] or before != after:
            yield f"{address}: {', '.join(change['actions'])} {differing or ''}".strip()


def _differences(plan):
    applied, empty = (
        {address for address, x in plan.resources[state].items() if _remains(x)}
        for state in ("applied", "empty")
    )
    if applied != empty:
        yield f"a new stack has {sorted(empty - applied)} more, and {sorted(applied - empty)} less"
    before, after, unknown = (plan.outputs.get(x) for x in ("before", "after", "after_unknown"))
    if _differ(before, after, unknown):
        yield f"the outputs change from {before} to {after}"


def _remains(resource):
    return resource["mode"] == "managed" and resource["change"]["actions"] != ["delete"]


def _differ(before, after, unknown):
    """In a part that the plan knows."""
    if isinstance(unknown, dict) and isinstance(before, dict):
        keys = before.keys() | after.keys()
        return any(_differ(before.get(k), after.get(k), unknown.get(k)) for k in keys)
    if isinstance(unknown, list) and isinstance(before, list) and len(before) == len(after):
        return any(map(_differ, before, after, unknown))
    return unknown is not True and before != after


def _unscaled(resources):
    """Nothing could ever resize these again."""
    planned = [(address, x["type"], x["change"]["after"]) for address, x in resources.items()]
    scaled = {x[SCALERS[kind]].removeprefix("table/") for _, kind, x in planned if kind in SCALERS}
    for address, kind, values in planned:
        if kind in SCALED and values["name"] not in scaled:
            yield f"{address} ignores its capacity, and has no autoscaler"
