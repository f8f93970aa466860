"""Which attributes of a resource a block reads, and which of those never go stale."""

from collections.abc import Iterable, Sequence

import hcl_rewrite as hcl

# They are fixed for the life of the object, or are arguments, which every plan knows.
_IDENTITY = frozenset(
    {"arn", "id", "name", "bucket", "url", "email", "member", "number", "self_link", "identifier"}
    | {"arn_without_revision", "arn_suffix", "family", "bucket_domain_name", "path", "project"}
    | {"bucket_regional_domain_name", "cluster_identifier", "region", "hex", "dec", "result"}
)
_IDENTITY_ENDINGS = ("_arn", "_id", "_name")
# These look like identity, but follow a version or a setting that is updated in place.
_MOVING = ("qualified_", "stream_", "version", "latest_", "default_", "dns_", "kms_", "snapshot_")
# Policies often name these, and only a replacement changes them.
_FIXED = {
    "aws_ecr_repository": ("repository_url",),
    "aws_eip": ("public_ip",),
    "aws_eks_cluster": ("identity",),
    "aws_nat_gateway": ("public_ip",),
    "aws_subnet": ("cidr_block",),
    "aws_vpc": ("cidr_block",),
    "google_bigquery_connection": ("cloud_resource",),
}
_KEEP_ELEMENTS = frozenset(
    {"values", "one", "element", "try", "concat", "flatten", "tolist", "tomap", "toset", "merge"}
    | {"coalescelist", "slice", "reverse"}
)


def is_identity(resource_type: str, attribute: str) -> bool:
    if attribute in _IDENTITY or attribute in _FIXED.get(resource_type, ()):
        return True
    return attribute.endswith(_IDENTITY_ENDINGS) and not any(mark in attribute for mark in _MOVING)


def attribute_steps(reference: hcl.Traversal, resource: hcl.Block | None) -> Sequence[hcl.Step]:
    """The steps after the resource's name and any instance key."""
    keyed = resource is not None and "for_each" in resource.attributes
    return reference.steps[2 if keyed else 1 :]


def attributes_read(
    block: hcl.Block, reference: hcl.Traversal, resource: hcl.Block | None
) -> set[str] | None:
    """None if whole instances go where we can't follow them."""
    name = _first_name(attribute_steps(reference, resource))
    return {name} if name else _Flow(block).reads(reference)


class _Flow:
    """Follows whole instances through functions, loops and iterators, within one block."""

    def __init__(self, block: hcl.Block) -> None:
        self._parents: dict[hcl.Expression, hcl.Expression | hcl.Attribute] = {}
        for item in block.walk():
            if isinstance(item, hcl.Attribute):
                self._parents[item.value] = item
                self._parents |= {child: x for x in item.value.walk() for child in x.children}

    def reads(self, value: hcl.Expression) -> set[str] | None:
        match parent := self._parents[value]:
            case hcl.Call(name="length" | "keys" | "can"):
                return set()
            case hcl.Call(name="lookup", arguments=(_, key, *_)) if key.string:
                return {key.string}
            case hcl.Access(steps=steps) if name := _first_name(steps):
                return {name}
            case hcl.Call() if parent.name in _KEEP_ELEMENTS:
                return self.reads(parent)
            case hcl.ForExpr(collection=collection) | hcl.Directive(subject=collection) if (
                collection is value and parent.variables
            ):
                uses = (r for child in parent.children[1:] for r in hcl.references(child))
                return self._through([r for r in uses if r.root == parent.variables[-1]], 0)
            case hcl.Access() | hcl.Parens() | hcl.Conditional() | hcl.TupleExpr() | hcl.ForExpr():
                return self.reads(parent)
            case hcl.Attribute(name="for_each", parent=hcl.Block() as owner):
                iterator = hcl.iterator_name(owner) if owner.type == "dynamic" else "each"
                naming = owner.attributes.get("iterator")
                uses = (r for i in owner.items if i is not naming for r in hcl.references(i))
                kept = [r for r in uses if r.root == iterator and r.names[1:2] != ("key",)]
                return self._through(kept, 1)
        return None

    def _through(self, uses: Iterable[hcl.Traversal], skipped: int) -> set[str] | None:
        names: set[str] = set()
        for use in uses:
            name = _first_name(use.steps[skipped:])
            read = {name} if name else self.reads(use)
            if read is None:
                return None
            names |= read
        return names


def _first_name(steps: Sequence[hcl.Step]) -> str | None:
    names = (step.name or (step.key.string if step.key else None) for step in steps)
    return next(filter(None, names), None)
