"""Whether an ACL resource is safe on a bucket, and who owns the bucket."""

from collections.abc import Iterator

import hcl_rewrite as hcl
from codemods.catalogue.s3 import caveats
from codemods.catalogue.s3.settings import FACTS, OWNERSHIP_CONTROLS, PUBLIC_ACCESS_BLOCK
from codemods.terraform.extraction.presence import Term
from codemods.terraform.links import Attached
from codemods.terraform.module import Module, address
from codemods.terraform.names import Names
from codemods.terraform.origins import strings
from codemods.terraform.scope import open_scope

CANONICAL_USER = "aws_canonical_user_id"


def acl_caveat(
    module: Module, bucket: hcl.Block, gates: list[Attached], written: dict[str, list[Term]]
) -> str | None:
    """`gates` are the bucket's resources that the ACL will wait for."""
    blocking = [
        block.value("block_public_acls")
        for block in _on_every_instance(module, bucket, gates, PUBLIC_ACCESS_BLOCK)
    ]
    terms = (*written.get("acl", ()), *written.get("uri", ()))
    grantees = {name for term in terms for name in strings(term.value)}
    return caveats.acl_caveat(
        may_be_public=not grantees.isdisjoint({None, *FACTS.public_acls, *FACTS.public_groups}),
        acls_enabled=_acls_enabled(module, bucket, gates),
        public_acls_allowed=any(
            x is None or strings(Term(x, module).value) <= {"false"} for x in blocking
        ),
    )


def keeps_private_acl(module: Module, bucket: hcl.Block, attached: list[Attached]) -> bool:
    """Deleting the resource leaves the live ACL, so it stays for `private` wherever S3 lets it."""
    acl = bucket.value("acl")
    varies = acl is not None and not strings(Term(acl, module).value) <= {FACTS.default_acl}
    return varies and _acls_enabled(module, bucket, attached)


def _acls_enabled(module: Module, bucket: hcl.Block, gates: list[Attached]) -> bool:
    return any(
        strings(Term(value, module).value) <= FACTS.ownerships_with_acls
        for controls in _on_every_instance(module, bucket, gates, OWNERSHIP_CONTROLS)
        for rule in controls.blocks("rule")
        if (value := rule.value("object_ownership"))
    )


def cloudfront_caveat(dependents: list[hcl.Block]) -> str | None:
    for block in (x for x in dependents if x.labels[0] == "aws_cloudfront_distribution"):
        return (
            f"CloudFront adds a grant of its own to the bucket that {address(block)} logs to, and "
            "writing the ACL again may remove it. Import the ACL instead."
        )
    return None


def owner_lookup(
    module: Module, bucket: hcl.Block, count: hcl.NewAttribute | None
) -> tuple[str, hcl.NewBlock | None]:
    """The code for the owner's id, and the data source to add for it if the module has none.

    The lookup needs a permission of its own, so `count` spares it those who set no grants.
    """
    provider = bucket.value("provider")
    for block in module.blocks("data", CANONICAL_USER):
        texts = {name: attribute.value.text for name, attribute in block.attributes.items()}
        if texts == ({"provider": provider.text} if provider else {}):
            return f"{address(block)}.id", None
    wish = bucket.labels[1] if count or provider else "current"
    name = Names(module).free(f"data.{CANONICAL_USER}", wish)
    items = [count, hcl.NewAttribute("provider", provider.text) if provider else None]
    lookup = hcl.NewBlock("data", (CANONICAL_USER, name), list(filter(None, items)))
    return f"data.{CANONICAL_USER}.{name}{'[0]' if count else ''}.id", lookup


def lookup_claims(lookup: hcl.NewBlock) -> set[str]:
    """One without a `count` serves every bucket of its provider, so it must be added once."""
    counted = any(isinstance(x, hcl.NewAttribute) and x.name == "count" for x in lookup.items)
    return {".".join(lookup.labels), *([] if counted else [CANONICAL_USER])}


def _on_every_instance(
    module: Module, bucket: hcl.Block, gates: list[Attached], kind: str
) -> Iterator[hcl.Block]:
    for gate, certain in gates:
        if certain and gate.labels[0] == kind and open_scope(module).matches(gate, bucket):
            yield gate
