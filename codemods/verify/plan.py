"""Reads a real plan, in the JSON of `terraform show -json`, for what it would destroy."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import ValidationError, convert

from codemods.engine.project import Project
from codemods.engine.settings import Settings
from codemods.engine.source import Source
from codemods.engine.tree import WorkingTree
from codemods.errors import FileError
from codemods.terraform.module import Module
from codemods.verify.coverage import Extent
from codemods.verify.options import VerifyOptions
from codemods.verify.resource_changes import (
    ResourceChange,
    changes_in,
    names_of,
    report_losses,
    totals_of,
    without_keys,
)
from codemods.verify.result import Check, Verification

_HOW = "write it with `terraform show -json PLANFILE`"
_ACTIONS = ("create", "update", "replace", "delete", "move", "forget")


def verify_plan(file: Path, options: VerifyOptions, folders: Sequence[Path] = ()) -> Verification:
    """The root module may be in one of `folders`, or beside the plan."""
    extent, changes = _read(file)
    totals = totals_of(changes)
    counts = ", ".join(f"{totals[action]} to {action}" for action in _ACTIONS if totals[action])
    check = Check(f"plan {file}", f"read the plan: {counts or 'no changes'}")
    roots = list(dict.fromkeys([*folders, file.resolve().parent]))
    options = options.with_comments(source for root in roots for source in _sources(root))
    report_losses(check, changes, lambda address: options.allows_deleting(*names_of(address)), {})
    if gap := _gap(extent, changes, roots):
        check.unchecked.append(gap)
    return Verification((check,))


def _sources(root: Path) -> list[Source]:
    with suppress(FileError):  # then it allows nothing
        return Module(Project(WorkingTree(root), Settings(root)), "").sources
    return []


def _gap(extent: Extent, changes: list[ResourceChange], roots: list[Path]) -> str | None:
    """Why the plan may not be all that an apply would do."""
    if extent.errored:
        return "planning ended in an error, so the plan is partial"
    if extent.complete is False or extent.deferred_changes:
        return "the plan is partial: it was targeted, or changes were deferred"
    planned = {(at, c.deposed) for c in changes for at in (c.address, c.previous_address)}
    if left_out := [address for address, key in extent.objects() if (address, key) not in planned]:
        return _leaves_out(left_out, "in the state")
    # A destroy plan passes over what was never made.
    if changes and all(each.action in ("delete", "forget") for each in changes):
        return None
    if outputs := extent.configuration.root_module.outputs.keys() - extent.output_changes.keys():
        return _leaves_out([f"output.{name}" for name in outputs], "in the code")
    blocks = {without_keys(change.address) for change in changes}
    # Most plans need no look at the code.
    if not blocks.issuperset(extent.blocks(())) and (left := set(extent.blocks(roots)) - blocks):
        advice = "; if `enabled` turns it off, give the root module's folder as PATH"
        return _leaves_out(list(left), "in the code") + advice * (extent.complete is None)
    return None


def _leaves_out(addresses: list[str], where: str) -> str:
    more = f" and {len(addresses) - 1} more" if len(addresses) > 1 else ""
    return (
        "the plan is partial, as with -target, -exclude or -refresh-only:"
        f" it says nothing of {min(addresses)}{more} {where}"
    )


def _read(file: Path) -> tuple[Extent, list[ResourceChange]]:
    try:
        plan = json.loads(file.read_bytes())
    except OSError as error:
        raise FileError(str(file), None, error.strerror or str(error)) from error
    except ValueError as error:
        line = getattr(error, "lineno", None)
        raise FileError(str(file), line, f"not a JSON plan; {_HOW}") from error
    # Without a plan file, `show -json` prints the state, which has no changes and would pass.
    if not isinstance(plan, dict) or "planned_values" not in plan:
        raise FileError(str(file), None, f"not a plan; {_HOW}")
    if str(plan.get("format_version")).partition(".")[0] not in ("0", "1"):
        raise FileError(str(file), None, f"unknown plan format {plan.get('format_version')}")
    try:
        changes = changes_in(plan)
        return convert(plan, Extent), changes
    except ValidationError as error:
        raise FileError(str(file), None, f"the plan is malformed ({error})") from error
