"""Whether the old and the new of a resource can exist at once, as `create_before_destroy` needs."""

from functools import cached_property

import hcl_rewrite as hcl
from codemods.terraform.flow import resolved
from codemods.terraform.module import Module, address
from codemods.terraform.replacement.dependencies import Dependency, dependencies
from codemods.terraform.replacement.flags import FLAG, flag_of

_NAMING = ("name", "bucket", "identifier", "cluster_identifier", "statement_id")
# Where what must be unique isn't called a name, or the name needn't be unique.
_UNIQUE_BY_TYPE = {
    "aws_subnet": ("cidr_block",),
    "aws_key_pair": ("key_name",),
    "aws_efs_file_system": ("creation_token",),
    "aws_elasticache_cluster": ("cluster_id",),
    "aws_elasticache_replication_group": ("replication_group_id",),
    "aws_api_gateway_domain_name": ("domain_name",),
    "aws_apigatewayv2_domain_name": ("domain_name",),
    "aws_api_gateway_rest_api": (),
    "aws_apigatewayv2_api": (),
    "aws_route53_zone": (),
    "aws_cognito_user_pool": (),
    "aws_cognito_user_pool_client": (),
    "aws_acm_certificate": (),
}
_CHANGING_CALLS = ("uuid", "timestamp", "plantimestamp", "md5", "sha", "filemd5", "filesha")


def own_name(module: Module, resource: hcl.Block) -> hcl.Attribute | None:
    """The argument that AWS allows only one resource to have, unless the provider makes it up."""
    kind = resource.labels[0]
    arguments = _UNIQUE_BY_TYPE.get(kind, (*_NAMING, f"{kind.rpartition('_')[2]}_name"))
    return next((resource.attributes[a] for a in arguments if resolved(module, resource, a)), None)


def may_change(module: Module, resource: hcl.Block, name: hcl.Attribute) -> bool:
    """Whether a name is made to differ after a replacement, or may give way to `name_prefix`."""
    references = list(module.references_through_locals(name))
    used = [module.locals.get(ref.names[-1]) for ref in references if ref.root == "local"]
    parts = (part for attribute in (name, *used) if attribute for part in attribute.value.walk())
    # A random value stays as it is for good, unless it has keepers.
    makers = (module.target(ref) for ref in references if ref.root.startswith(("random_", "time_")))
    return (
        resolved(module, resource, "name_prefix") is not None
        or any(maker and {"keepers", "triggers"} & maker.attributes.keys() for maker in makers)
        or any(isinstance(p, hcl.Call) and p.name.startswith(_CHANGING_CALLS) for p in parts)
    )


class Spread:
    """Terraform passes the flag on to all that a flagged resource depends on."""

    def __init__(self, module: Module) -> None:
        self._module = module

    def has_reached(self, resource: hcl.Block) -> bool:
        return (self._module.folder, address(resource)) in self._reached

    def caveat(self, resource: hcl.Block) -> str | None:
        """What flagging the resource would break, in the first dependency that it would."""
        for dependency in dependencies(self._module, resource):
            if dependency.key not in self._reached and (harm := _harm(dependency)):
                folder = dependency.module.folder
                where = "" if folder == self._module.folder else f" in {folder or 'the root'}"
                return f"Terraform passes {FLAG} on to {dependency.address}{where}, {harm}"
        return None

    @cached_property
    def _reached(self) -> set[tuple[str, str]]:
        flagged = [resource for resource in self._module.resources() if flag_of(resource)]
        return {dependency.key for dependency in dependencies(self._module, *flagged)}


def _harm(dependency: Dependency) -> str | None:
    module, _, resource = dependency
    if resource is None:
        return (
            "whose code we can't see. Replacing anything there that has a fixed name would then "
            "fail, so check it first."
        )
    if flag_of(resource) is not None:
        return None if flag_of(resource) else "and overrides its `false`. Check why that is set."
    name = own_name(module, resource)
    if name is None:
        return None
    return (
        f"whose {name.name} must be unique, so replacing that one would then fail unless the "
        f"{name.name} changes too. Accept that, or let the provider generate it where it can."
    )
