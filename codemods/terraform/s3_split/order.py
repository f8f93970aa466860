"""Keeps the order that a bucket implied while it came with its settings."""

from collections.abc import Iterator
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.catalogue.s3.dependents import NEEDS
from codemods.catalogue.s3.settings import BY_ARGUMENT, SETTINGS, Setting
from codemods.engine.findings import Edit
from codemods.terraform.buckets import BUCKET, Attached, inline
from codemods.terraform.flow import Flow, Use
from codemods.terraform.module import Module, address
from codemods.terraform.s3_split.placement import extend_wrapping

_LOG_ARGUMENTS = {
    "aws_cloudfront_distribution": "logging_config",
    "aws_s3_bucket_logging": "target_bucket",
}


class Dependents(NamedTuple):
    """What needs one setting of one bucket when it is created."""

    blocks: list[hcl.Block]  # resources and outputs, which can take a `depends_on`
    inline: list[tuple[hcl.Block, str]]  # buckets, and their settings that are still inline
    calls: list[Use]  # arguments of modules


class Order:
    def __init__(self, module: Module, attached: dict[hcl.Block, list[Attached]], flow: Flow):
        self._module = module
        self._attached = attached
        self._flow = flow

    def prerequisites(self, bucket: hcl.Block, setting: Setting) -> list[hcl.Block]:
        """The resources that a setting's own resource must wait for."""
        found = [x for x in self._resources(bucket) if x.labels[0] in setting.waits_for]
        needed = {BY_ARGUMENT[name].resource for name in NEEDS.get(setting.resource, ())}
        for item in inline(bucket, setting.argument) if needed else ():
            for other in map(self._module.target, self._module.references_through_locals(item)):
                if other in self._attached and other is not bucket:
                    found += [x for x in self._resources(other) if x.labels[0] in needed]
        return list(dict.fromkeys(found))

    def dependents(self, bucket: hcl.Block, setting: Setting) -> Dependents:
        found = Dependents([], [], [])
        for own in SETTINGS:
            if setting.resource in own.waits_for:
                found.blocks.extend(
                    x for x in self._resources(bucket) if x.labels[0] == own.resource
                )
                found.inline.extend([(bucket, own.argument)] * bool(inline(bucket, own.argument)))
        for use in self._flow.uses(self._module, bucket.labels):
            if _needs(use, setting):
                found.blocks.append(use.block)
                if use.resource_type == BUCKET:
                    found.inline.append((use.block, use.argument))
            elif any(_needs(other, setting) for other in self._flow.onward(use)):
                if use.block.type == "output":
                    found.blocks.append(use.block)
                else:
                    found.calls.append(use)
            elif setting.argument == "policy" and _may_deliver_logs(use):
                found.calls.append(use)
        return found._replace(blocks=list(dict.fromkeys(found.blocks)))

    def reachable(self, start: hcl.Block) -> set[hcl.Block]:
        """The block and all that it depends on. A module counts as one thing."""
        return {start, *_reachable(self._module, start)}

    def waits_for_any(self, block: hcl.Block, others: list[hcl.Block]) -> bool:
        """Whether the block depends on one of the others; on an output, by way of a caller."""
        reached = self.reachable(block)
        if not reached.isdisjoint(others):
            return True
        if not any(other.type == "output" for other in others):
            return False
        reads = (x for each in reached for x in self._module.references_through_locals(each))
        inputs = {name for read in reads if read.root == "var" for name in read.names[1:2]}
        return any(
            call in _reachable(caller, argument)
            for caller, call in self._module.callers
            for name, argument in call.attributes.items()
            if name in inputs
        )

    def _resources(self, bucket: hcl.Block) -> Iterator[hcl.Block]:
        return (attached.resource for attached in self._attached[bucket])


def depend_on(block: hcl.Block, addresses: list[str]) -> list[Edit]:
    existing = block.value("depends_on")
    if isinstance(existing, hcl.TupleExpr):
        return extend_wrapping(existing, addresses)
    return hcl.add(block, "", depends_on(addresses))


def depends_on(addresses: list[str]) -> hcl.NewAttribute:
    return hcl.NewAttribute("depends_on", hcl.list_of(addresses, one_per_line=len(addresses) > 1))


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


def _reachable(module: Module, start: hcl.Block | hcl.Attribute) -> set[hcl.Block]:
    pending, seen = [start], set()
    while pending:
        for reference in module.references_through_locals(pending.pop()):
            if (target := module.target(reference)) and target not in seen:
                seen.add(target)
                pending.append(target)
    return seen


def _needs(use: Use, setting: Setting) -> bool:
    kind, argument = use.resource_type or "", use.argument
    if kind == BUCKET:
        kind = BY_ARGUMENT[argument].resource if argument in BY_ARGUMENT else ""
    elif _LOG_ARGUMENTS.get(kind, argument) != argument:
        return False
    return setting.argument in NEEDS.get(kind, ())


def _may_deliver_logs(use: Use) -> bool:
    """For a module that we can't read, going by its names."""
    source = use.block.value("source") if use.block.type == "module" else None
    if source is None or use.module.child(use.block) or use.argument == "depends_on":
        return False
    return "log" in use.argument or any(word in source.text for word in ("trail", "flow-log"))
