"""Keeps the order that a bucket implied while it came with its settings, and that of the file."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods import catalogue
from codemods.catalogue.s3.settings import BUCKET, BY_ARGUMENT, SETTINGS, Setting
from codemods.engine.findings import Edit
from codemods.terraform.graph import Use, awaited, mentioned, onward, uses_of
from codemods.terraform.links import Attached
from codemods.terraform.module import Module, address, items_setting

_RANKS = {setting.resource: rank for rank, setting in enumerate(SETTINGS)}


class Dependents(NamedTuple):
    """What needs one setting of one bucket when it is created."""

    blocks: list[hcl.Block]  # resources and outputs, which can take a `depends_on`
    inline: list[tuple[hcl.Block, str]]  # buckets, and their settings that are still inline
    calls: list[Use]  # arguments of modules


class Order:
    def __init__(self, module: Module, attached: dict[hcl.Block, list[Attached]]) -> None:
        self._module = module
        self._attached = attached

    def prerequisites(self, bucket: hcl.Block, setting: Setting) -> list[hcl.Block]:
        """The resources that a setting's own resource must wait for."""
        found = [x for x in self._resources(bucket) if x.labels[0] in setting.waits_for]
        needed = {BY_ARGUMENT[name].resource for name in catalogue.resource(setting.resource).needs}
        for item in items_setting(bucket, setting.argument) if needed else ():
            for other in map(self._module.target, mentioned(self._module, item)):
                if other in self._attached and other is not bucket:
                    found += [x for x in self._resources(other) if x.labels[0] in needed]
        return list(dict.fromkeys(found))

    def dependents(self, bucket: hcl.Block, setting: Setting) -> Dependents:
        found, resources = Dependents([], [], []), self._resources(bucket)
        for own in SETTINGS:
            if setting.resource in own.waits_for:
                found.blocks.extend(x for x in resources if x.labels[0] == own.resource)
                if items_setting(bucket, own.argument):
                    found.inline.append((bucket, own.argument))
        for use in uses_of(self._module, *bucket.labels):
            if _needs(use, setting):
                found.blocks.append(use.block)
                if use.resource_type == BUCKET:
                    found.inline.append((use.block, use.argument))
            elif any(_needs(other, setting) for other in onward(use)):
                if use.block.type == "output":
                    found.blocks.append(use.block)
                else:
                    found.calls.append(use)
            elif setting.argument == "policy" and _may_deliver_logs(use):
                found.calls.append(use)
        return found._replace(blocks=list(dict.fromkeys(found.blocks)))

    def reachable(self, start: hcl.Block) -> set[hcl.Block]:
        """The block and all that it depends on. A module counts as one thing."""
        return {start, *awaited(self._module, start)}

    def waits_for_any(self, block: hcl.Block, others: list[hcl.Block]) -> bool:
        """Whether the block depends on one of the others; on an output, by way of a caller."""
        reached = self.reachable(block)
        if not reached.isdisjoint(others):
            return True
        if not any(other.type == "output" for other in others):
            return False
        reads = (x for each in reached for x in mentioned(self._module, each))
        inputs = {name for read in reads if read.root == "var" for name in read.names[1:2]}
        return any(
            call in awaited(caller, argument)
            for caller, call in self._module.callers
            for name, argument in call.attributes.items()
            if name in inputs
        )

    def _resources(self, bucket: hcl.Block) -> list[hcl.Block]:
        return [attached.resource for attached in self._attached[bucket]]


def anchor(bucket: hcl.Block, attached: list[hcl.Block], resource_type: str) -> hcl.Block:
    """The block to add after: the bucket's resources follow it, in the order of the settings."""
    last = bucket
    for previous, block in pairwise(_blocks_from(bucket)):
        if block in attached:
            if _RANKS.get(block.labels[0], -1) > _RANKS[resource_type]:
                break
            last = block
        elif block.type == "import" and previous is last:
            last = block
        elif block.type not in ("data", "locals"):
            break
    return last


def _blocks_from(first: hcl.Block) -> Iterator[hcl.Block]:
    items = first.document.items
    start = bisect_left(items, first.start, key=lambda item: item.start)
    return (x for at in range(start, len(items)) if isinstance(x := items[at], hcl.Block))


def pass_through(call: Use, bucket: hcl.Block, resource: str) -> list[Edit]:
    """Has a module take the bucket's name from the new resource, where it is known at plan.

    `depends_on` would put off the module's data sources, and so change its resources.
    """
    for reference in hcl.references(call.item):
        last = reference.steps[-1] if reference.steps else None
        if reference.names[:2] == bucket.labels and last and last.name in ("id", "bucket"):
            name = hcl.Node(reference.document, last.start, last.end)
            return [*hcl.replace(reference.prefix(1), resource), *hcl.replace(name, ".bucket")]
    return []


def cannot_wait(call: Use, resource: str) -> str:
    return (
        f"{address(call.block)} may need this setting when it is created, and would no longer "
        f"wait for it. Take its `{call.argument}` from {resource}, or add that to its depends_on."
    )


def _needs(use: Use, setting: Setting) -> bool:
    kind, argument = use.resource_type or "", use.argument
    if kind == BUCKET:
        kind = BY_ARGUMENT[argument].resource if argument in BY_ARGUMENT else ""
    elif catalogue.resource(kind).log_argument not in (None, argument):
        return False
    return setting.argument in catalogue.resource(kind).needs


def _may_deliver_logs(use: Use) -> bool:
    """For a module that we can't read, going by its names."""
    source = use.block.value("source") if use.block.type == "module" else None
    if source is None or use.module.child(use.block) or use.argument == "depends_on":
        return False
    return "log" in use.argument or any(word in source.text for word in ("trail", "flow-log"))
