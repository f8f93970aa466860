"""One live object that leaves a state under one address and is to enter one under another.

No `moved` block can do that where its type changes, or where it goes to another root.
"""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.catalogue.holders import holders
from codemods.catalogue.states import states
from codemods.engine.project import Project
from codemods.errors import FileError
from codemods.gathering import grouped
from codemods.renames.identity import identity_of, is_rotated, spelled_type
from codemods.renames.model import Snapshot
from codemods.terraform import state
from codemods.terraform.addresses import Address, keyless
from codemods.terraform.changes.applied import setting
from codemods.terraform.changes.differences import difference
from codemods.terraform.changes.edited import Edited, edits_of
from codemods.terraform.changes.forecast import Forecast, Lack, Missing, Wanted, instances_of
from codemods.terraform.changes.predecessors import kind_of, manages_nothing
from codemods.terraform.changes.replacements import holder
from codemods.terraform.changes.views import View, deployed
from codemods.terraform.deployments import deployments, is_library, is_showcase
from codemods.terraform.module import Module
from codemods.terraform.providers import place_of
from codemods.terraform.reach import reached_by_change
from codemods.terraform.scope import Instance
from codemods.terraform.values import form_of, is_known, text_or_none


class Handover(NamedTuple):
    old: Instance
    new: Instance
    source: Forecast
    target: Forecast
    leaving: Address | None  # the block that is gone; None if only the instance is
    is_certain: bool  # its arguments name the live object

    @property
    def source_is_gone(self) -> bool:
        """With its whole root, so that nothing deletes the object."""
        return not self.source.module.paths


def type_changes(module: Module) -> list[Handover]:
    """Among the module's own resources."""
    if not isinstance(changes := edits_of(module), Edited):
        return []
    gone, came = changes.gone_and_new_types()
    if not any(old != new and _family(old) == _family(new) for old in gone for new in came):
        return []
    found: list[Handover] = []
    for view in changes.views or [View("", changes.old)]:
        forecast = Forecast(changes.new, view)
        pairs = _pairs([forecast], [forecast], across_roots=False)
        found += (x for x in pairs if x.old.block.labels[0] != x.new.block.labels[0])
    return found


def relocations(module: Module) -> list[Handover]:
    """Into and out of a root."""
    trades = (pair for pair in module.project.memo(_trades) if module.folder in pair)
    ends = (map(_forecasts, map(module.at, pair)) for pair in trades)
    return [
        each for sources, targets in ends for each in _pairs(sources, targets, across_roots=True)
    ]


def _trades(project: Project) -> list[tuple[str, str]]:
    """The folders of each two roots between which something moves."""
    reached = project.memo(reached_by_change)
    top = Module(project.unpatched(), "")
    lost, gained = {}, {}
    for module in map(top.at, reached if len(reached) > 1 else ()):
        if module.base and not is_showcase(module) and not module.errors(needed=True):
            with suppress(FileError):  # reported with that module
                changes = edits_of(module) or Edited(module.base, module)
                if isinstance(changes, Edited):
                    lost[module], gained[module] = changes.gone_and_new_types(deep=True)

    def forecasts(ours: dict[Module, set[str]], theirs: dict[Module, set[str]]) -> list[Forecast]:
        others = grouped((kind, module) for module, kinds in theirs.items() for kind in kinds)
        trading = (x for x, kinds in ours.items() if any({*others.get(k, ())} - {x} for k in kinds))
        return [forecast for module in trading for forecast in _forecasts(module)]

    pairs = _pairs(forecasts(lost, gained), forecasts(gained, lost), across_roots=True)
    folders = ((each.source.module.folder, each.target.module.folder) for each in pairs)
    return [pair for pair in dict.fromkeys(folders) if pair[0] != pair[1]]


def _forecasts(module: Module) -> list[Forecast]:
    """Also for a deployment that is new, and for a root that is gone."""
    base = module.base
    assert base is not None
    if not module.paths:
        before = [] if is_library(base) else deployments(base)
        return [Forecast(module, View(x.name, base, x)) for x in before]
    if is_library(module):
        return []
    views = deployed(module)
    empty = base.at("..")
    fresh = (x for x in deployments(module) if all(view.new is not x for view in views))
    return [Forecast(module, x) for x in (*views, *(View(x.name, empty, None, x) for x in fresh))]


def _pairs(
    sources: list[Forecast], targets: list[Forecast], across_roots: bool
) -> Iterator[Handover]:
    def wanted(module: Module, block: hcl.Block) -> bool:
        return (
            not manages_nothing(kind_of(module, block))
            if across_roots
            else block.type == "resource"
        )

    departures = grouped(
        (_mark(old, across_roots), (old, source, fate))
        for source in sources
        for old in instances_of(source.before, wanted)
        if isinstance(fate := source.fate(old.address), Missing)
    )
    departures.pop(None, None)
    marks = (
        {x: _marks(x, wanted) for x in (*sources, *targets)} if departures and across_roots else {}
    )
    for target in targets if departures else ():
        # An old version that is kept beside the new one takes nothing over.
        copied = {
            x
            for x in sources
            if marks and marks[x][0] == marks[target][1] and marks[x][0] & marks[x][1]
        }
        fates = (target.fate(old.address) for old in instances_of(target.before, wanted))
        kept = {fate.address for fate in fates if isinstance(fate, Instance)}
        for new in instances_of(target.after, wanted):
            mark = None if new.address in kept else _mark(new, across_roots)
            for old, source, fate in departures.get(mark, ()):
                # A rename that is made in two roots alike is no move between them.
                if marks and (
                    source in copied or mark in marks[source][1] or mark in marks[target][0]
                ):
                    continue
                if not across_roots or _may_be_one(old, new, source, target):
                    place = source.follow(old.address)[: fate.depth + 1]
                    leaving = keyless(place) if fate.lack is Lack.BLOCK else None
                    yield Handover(old, new, source, target, leaving, _is_named(old, across_roots))


def _marks(forecast: Forecast, wanted: Wanted) -> list[set[Hashable]]:
    """Of all that it had, and of all that it has."""
    sides = (forecast.before, forecast.after)
    return [{_mark(each, True) for each in instances_of(side, wanted)} for side in sides]


def _family(kind: str) -> str:
    return spelled_type(states().family(kind))


def _snapshot(instance: Instance) -> Snapshot:
    block = instance.block
    written = [x for x in block.attributes if x not in ("count", "for_each", "depends_on")]
    written += (f"{inner.type}.{name}" for inner in block.blocks() for name in inner.attributes)
    kind = kind_of(instance.scope.module, block)
    return Snapshot("", kind, "", "", dict.fromkeys(written, ()), composite=block.type == "module")


def _is_named(instance: Instance, across_roots: bool) -> bool:
    names = [setting(instance, name) for name in identity_of(_snapshot(instance)).names]
    return bool(names) and None not in names and (is_known(names) or not across_roots)


def _mark(instance: Instance, across_roots: bool) -> Hashable:
    """Equal for one live object. Without a name to go by, the block must be the very same."""
    snapshot = _snapshot(instance)
    if _is_named(instance, across_roots):
        names = identity_of(snapshot).names
        return _family(snapshot.type), *(form_of(setting(instance, name)) for name in names)
    if is_rotated(snapshot) and not holder(instance.scope.module, instance.block):
        return None
    block, (name, key) = instance.block, instance.address[-1]
    body = block.text.split()[len(block.labels) + 1 :] if across_roots else ()
    calls = keyless(instance.address[:-1]) + tuple(step.key for step in instance.address[:-1])
    return _family(snapshot.type), calls, name.rpartition(".")[2], key, *body


def _may_be_one(old: Instance, new: Instance, source: Forecast, target: Forecast) -> bool:
    """Not if they are known to lie apart, or if a root that is gone only left its state behind."""
    if not source.module.paths:
        was, now = state.of_module(source.view.base), state.of_module(target.module)
        if was is None or now is None or was.settings == now.settings:
            return False
    if old.block.type != "resource":
        return True
    placing = holders().placed_by.get(old.block.labels[0].partition("_")[0], "location")
    scopes = {*identity_of(_snapshot(old)).scopes, "profile"} - {"provider"}
    places = ((place_of(old, x), place_of(new, x)) for x in {placing, *scopes})
    known = ((a, b) for a, b in places if text_or_none(a) and text_or_none(b))
    return not any(difference(a, b) for a, b in known)
