"""When Terraform puts off reading a data source, and whether locals can stop that."""

from collections.abc import Iterator

import hcl_rewrite as hcl
from codemods import catalogue
from codemods.engine.findings import Fix
from codemods.engine.markers import silenced
from codemods.gathering import reachable
from codemods.terraform.findings import obstacle
from codemods.terraform.graph import awaited, mentioned
from codemods.terraform.module import NOT_RESOURCES, Mention, Module, address, name_of
from codemods.terraform.reads import reads_through

_META = ("depends_on", "provider", "lifecycle")


def direct_references(module: Module, block: hcl.Block) -> list[Mention]:
    """A data source's references to managed resources, but for those in meta-arguments."""
    return [
        Mention(argument, reference)
        for item in _arguments(block)
        for free in [set(hcl.references(item))]
        for argument in (item.walk() if isinstance(item, hcl.Block) else [item])
        if isinstance(argument, hcl.Attribute)
        for reference in hcl.references(argument)
        if reference in free
        and reference.root not in NOT_RESOURCES
        and len(reference.names) > 1
        and ("_" in reference.root or module.target(reference))
    ]


def resource_of(mention: Mention) -> str:
    return ".".join(mention.reference.names[:2])


class Deferrals:
    def __init__(self, module: Module) -> None:
        self._module = module
        self._objections: dict[hcl.Block, Fix | None] = {}

    def objection(self, block: hcl.Block) -> Fix | None:
        """None if locals cure it safely. Otherwise a fix with no edits, that says why not."""
        if block not in self._objections:
            self._objections[block] = None  # a cycle is the engine's to report
            references = direct_references(self._module, block)
            reason = obstacle(self._module, address(block)) or self._incurable(block, references)
            self._objections[block] = Fix.declined(reason) if reason else self._stale(references)
        return self._objections[block]

    def _incurable(self, block: hcl.Block, references: list[Mention]) -> str | None:
        resources = set(map(resource_of, references))
        lifecycle = block.block("lifecycle")
        if lifecycle and lifecycle.blocks():
            return (
                "With a pre- or postcondition it waits for all that it depends on, locals or "
                "not. Move the condition to a resource that uses it."
            )
        if waited := resources & self._explicitly_awaited(block):
            return (
                f"Its depends_on makes it wait for {min(waited)}, locals or not. "
                "Remove the depends_on if you can; the references already give the order."
            )
        for included in self._data_sources_used(block):
            if waited := resources & self._still_awaited(included):
                return (
                    f"It uses {address(included)}, which would still wait for {min(waited)}, so "
                    "locals here would cure nothing. Deal with that data source first."
                )
        return None

    def _stale(self, references: list[Mention]) -> Fix | None:
        caveat = None
        for mention in references:
            reference, reads = mention.reference, reads_through(self._module, mention)
            resource = self._module.target(reference)
            if reads.escapes:
                return Fix.declined(
                    f"It takes {reference.text} whole, so we can't tell what it reads. If that is "
                    "only ARNs, ids and names, put the expression in a local by hand."
                )
            for name in sorted({read.attribute for read in reads.named}):
                if _is_identity(reference.root, name):
                    continue
                risk = (
                    f"The {name} of {resource_of(mention)} may change in an apply without the "
                    "plan showing it, and through a local the old value would be applied."
                )
                if not (resource and name in resource.attributes):
                    return Fix.declined(f"{risk} Leave it, or build the value from an ARN or name.")
                caveat = Fix.of((), f"{risk} It is set in the code, so that is unlikely.")
        return caveat

    def _still_awaited(self, block: hcl.Block) -> set[str]:
        """The resources whose changes put off a data source even after our fixes."""
        source = self._module.project.source(block.document.path)
        cured = (
            block.labels[0] in catalogue.general().pure_data_sources
            and not self.objection(block)
            and not silenced(source, block.line, "tf-data-source-locals")
        )
        direct = () if cured else map(resource_of, direct_references(self._module, block))
        return {*direct, *self._explicitly_awaited(block)}

    def _data_sources_used(self, block: hcl.Block) -> list[hcl.Block]:
        def used_by(user: hcl.Block) -> Iterator[hcl.Block | None]:
            references = (x for item in _arguments(user) for x in mentioned(self._module, item))
            return (self._module.target(x) for x in references if x.root == "data")

        return reachable([block], used_by)[1:]

    def _explicitly_awaited(self, block: hcl.Block) -> set[str]:
        """What depends_on names, and all that those depend on, as the engine counts those too."""
        listed = block.attributes.get("depends_on")
        return set(map(address, awaited(self._module, listed))) if listed else set()


def _arguments(block: hcl.Block) -> Iterator[hcl.Attribute | hcl.Block]:
    return (item for item in block.items if name_of(item) not in _META)


def _is_identity(resource_type: str, attribute: str) -> bool:
    """Whether it never goes stale."""
    facts = catalogue.general()
    if attribute in (*facts.identity_attributes, *catalogue.resource(resource_type).fixed):
        return True
    is_moving = any(mark in attribute for mark in facts.moving_marks)
    return attribute.endswith(facts.identity_endings) and not is_moving
