"""When Terraform puts off reading a data source, and whether locals can stop that."""

from collections.abc import Iterator

import hcl_rewrite as hcl
from codemods.engine.findings import Fix
from codemods.engine.markers import silenced
from codemods.terraform.data_sources.reads import attributes_read, is_identity
from codemods.terraform.module import NOT_RESOURCES, Module, address

# These compute their result from their arguments alone. Any other looks something up, and
# through a local it would look before the thing exists.
PURE = (
    "aws_iam_policy_document",
    "aws_arn",
    "aws_cloudwatch_log_data_protection_policy_document",
    "aws_ecr_lifecycle_policy_document",
    "aws_networkmanager_core_network_policy_document",
    "alicloud_ram_policy_document",
    "cloudinit_config",
    "google_iam_policy",
    "minio_iam_policy_document",
    "template_cloudinit_config",
    "template_file",
    "vault_policy_document",
)


def direct_references(module: Module, block: hcl.Block) -> list[hcl.Traversal]:
    """A data source's references to managed resources, but for those in meta-arguments."""
    return [
        reference
        for item in _arguments(block)
        for reference in hcl.references(item)
        if reference.root not in NOT_RESOURCES
        and len(reference.names) > 1
        and ("_" in reference.root or module.target(reference))
    ]


def resource_of(reference: hcl.Traversal) -> str:
    return ".".join(reference.names[:2])


class Deferrals:
    def __init__(self, module: Module) -> None:
        self._module = module
        self._objections: dict[hcl.Block, Fix | None] = {}

    def objection(self, block: hcl.Block) -> Fix | None:
        """None if locals cure it safely. Otherwise a fix with no edits, that says why not."""
        if block not in self._objections:
            self._objections[block] = None  # a cycle is the engine's to report
            references = direct_references(self._module, block)
            reason = self._module.obstacle(address(block)) or self._incurable(block, references)
            self._objections[block] = (
                Fix.declined(reason) if reason else self._stale(block, references)
            )
        return self._objections[block]

    def _incurable(self, block: hcl.Block, references: list[hcl.Traversal]) -> str | None:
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

    def _stale(self, block: hcl.Block, references: list[hcl.Traversal]) -> Fix | None:
        caveat = None
        for reference in references:
            resource = self._module.target(reference)
            attributes = attributes_read(block, reference, resource)
            if attributes is None:
                return Fix.declined(
                    f"It takes {reference.text} whole, so we can't tell what it reads. If that is "
                    "only ARNs, ids and names, put the expression in a local by hand."
                )
            for name in sorted(attributes):
                if is_identity(reference.root, name):
                    continue
                risk = (
                    f"The {name} of {resource_of(reference)} may change in an apply without the "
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
            block.labels[0] in PURE
            and not self.objection(block)
            and not silenced(source, block.line, "tf-data-source-locals")
        )
        direct = () if cured else map(resource_of, direct_references(self._module, block))
        return {*direct, *self._explicitly_awaited(block)}

    def _data_sources_used(self, block: hcl.Block) -> list[hcl.Block]:
        used = [block]
        for user in used:
            for item in _arguments(user):
                for reference in self._module.references_through_locals(item):
                    target = self._module.target(reference) if reference.root == "data" else None
                    if target and target not in used:
                        used.append(target)
        return used[1:]

    def _explicitly_awaited(self, block: hcl.Block) -> set[str]:
        """What depends_on names, and all that those depend on, as the engine counts those too."""
        listed = block.value("depends_on")
        if listed is None:
            return set()
        awaited = {item.string for item in listed.children if item.string}  # the old, quoted form
        pending: list[hcl.Block | hcl.Expression] = [listed]
        while pending:
            for reference in self._module.references_through_locals(pending.pop()):
                target = self._module.target(reference)
                if target and address(target) not in awaited:
                    awaited.add(address(target))
                    pending.append(target)
        return awaited


def _arguments(block: hcl.Block) -> Iterator[hcl.Attribute | hcl.Block]:
    for item in block.items:
        name = item.name if isinstance(item, hcl.Attribute) else item.type
        if name not in ("depends_on", "provider", "lifecycle"):
            yield item
