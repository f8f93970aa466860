"""Reads a real plan, in the JSON of `terraform show -json`, for what it would destroy."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct, ValidationError, convert

import hcl_rewrite as hcl
from codemods.engine.project import Project
from codemods.engine.settings import Settings
from codemods.engine.source import Source
from codemods.engine.tree import WorkingTree
from codemods.errors import FileError
from codemods.gathering import grouped
from codemods.terraform.addresses import names_for, read_address
from codemods.terraform.module import Module
from codemods.verify.coverage import Extent
from codemods.verify.options import VerifyOptions
from codemods.verify.result import Check, Verification

_HOW = "write it with `terraform show -json PLANFILE`"
_ACTIONS = ("create", "update", "replace", "delete", "move", "forget")
_KEY = re.compile(r'\[(?:\d+|"(?:[^"\\]|\\.)*")\]')


class _Effect(Struct):
    actions: Annotated[list[str], Meta(min_length=1)]
    before: Any = None
    after: Any = None
    after_unknown: Any = None
    replace_paths: list[list[Any]] | None = None

    def fits(self, old: Any) -> bool:
        return _fits(old, self.after, self.after_unknown)


class _ResourceChange(Struct):
    address: str
    mode: str
    type: str
    name: str
    change: _Effect
    index: Any = None
    previous_address: str | None = None
    deposed: str | None = None
    action_reason: str = ""

    @property
    def action(self) -> str:
        return "replace" if len(self.change.actions) > 1 else self.change.actions[0]

    @property
    def reason(self) -> str:
        if paths := [".".join(map(str, path)) for path in self.change.replace_paths or ()]:
            return f"forced by {', '.join(paths)}"
        return self.action_reason.replace("_", " ").partition(" because ")[2]


def verify_plan(file: Path, options: VerifyOptions, folders: Sequence[Path] = ()) -> Verification:
    """The root module may be in one of `folders`, or beside the plan."""
    extent, changes = _read(file)
    totals = Counter(change.action for change in changes)
    totals["move"] = sum(each.previous_address not in (None, each.address) for each in changes)
    counts = ", ".join(f"{totals[action]} to {action}" for action in _ACTIONS if totals[action])
    check = Check(f"plan {file}", f"read the plan: {counts or 'no changes'}")
    matches = _matches(changes)
    roots = list(dict.fromkeys([*folders, file.resolve().parent]))
    options = options.with_comments(source for root in roots for source in _sources(root))
    for change in changes:
        if change.action not in ("delete", "replace"):
            continue
        verb = f"{change.action}d"
        name = f"{change.address} (a deposed object)" if change.deposed else change.address
        if options.allows_deleting(*_names(change.address)):
            check.details.append(f"{verb}, as allowed: {name}")
        else:
            reason = f" ({change.reason})" if change.reason else ""
            check.failures.append((f"would be {verb}: {name}{reason}", *_advice(change, matches)))
    if gap := _gap(extent, changes, roots):
        check.unchecked.append(gap)
    return Verification((check,))


def _sources(root: Path) -> list[Source]:
    with suppress(FileError):  # then it allows nothing
        return Module(Project(WorkingTree(root), Settings(root)), "").sources
    return []


def _names(address: str) -> list[str]:
    with suppress(hcl.ParseError):
        return [address, *names_for(read_address(hcl.parse(f"x = {address}").value("x")) or ())]
    return [address]


def _gap(extent: Extent, changes: list[_ResourceChange], roots: list[Path]) -> str | None:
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
    blocks = {_KEY.sub("", change.address) for change in changes}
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


def _read(file: Path) -> tuple[Extent, list[_ResourceChange]]:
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
        changes = convert(plan.get("resource_changes") or [], list[_ResourceChange])
        return convert(plan, Extent), [change for change in changes if change.mode == "managed"]
    except ValidationError as error:
        raise FileError(str(file), None, f"the plan is malformed ({error})") from error


def _matches(changes: list[_ResourceChange]) -> dict[str, list[str]]:
    """For each deleted address, the created ones that could be the same object."""
    created = grouped((change.type, change) for change in changes if change.action == "create")
    matches = {}
    for old in changes:
        if old.action == "delete" and not old.deposed:
            alike = [new for new in created.get(old.type, ()) if new.change.fits(old.change.before)]
            # Instances that differ only in what is unknown are told apart by name and key.
            closest = [new for new in alike if (new.name, new.index) == (old.name, old.index)]
            closest = closest or [new for new in alike if new.index == old.index is not None]
            matches[old.address] = [new.address for new in closest or alike]
    return matches


def _fits(old: Any, new: Any, unknown: Any) -> bool:
    """Whether all that is known of `new` equals `old`. State holds "" or [] for what is unset."""
    if unknown is True or (new is None and not old):
        return True
    if isinstance(old, dict) and isinstance(new, dict):
        pending = unknown if isinstance(unknown, dict) else {}
        return all(_fits(old.get(key), new.get(key), pending.get(key)) for key in old | new)
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        flags = unknown if isinstance(unknown, list) and unknown else [None] * len(new)
        return all(map(_fits, old, new, flags))
    return bool(old == new or (old is None and not new))


def _advice(change: _ResourceChange, matches: dict[str, list[str]]) -> list[str]:
    candidates = [] if change.deposed else matches.get(change.address)
    if not candidates:
        return []
    rivals = sum(candidates[0] in others for others in matches.values())
    if len(candidates) > 1 or rivals > 1:
        return ["no single match; if it became one of these, add a moved block:", *candidates]
    block = ["moved {", f"  from = {change.address}", f"  to   = {candidates[0]}", "}"]
    return [f"{candidates[0]} has the same values; to keep it, add to the root module", *block]
