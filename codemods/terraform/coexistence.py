"""Whether the old and the new of a resource can exist at once, as `create_before_destroy` needs."""

from functools import cached_property

import hcl_rewrite as hcl
from codemods import catalogue
from codemods.terraform.graph import Dependency, dependencies, mentioned
from codemods.terraform.lifecycle import CREATE_FIRST, flag_of
from codemods.terraform.module import Module, address
from codemods.terraform.scope import open_scope

_CHANGING_CALLS = ("uuid", "timestamp", "plantimestamp", "md5", "sha", "filemd5", "filesha")


def own_name(module: Module, resource: hcl.Block) -> hcl.Attribute | None:
    """The argument that AWS allows only one resource to have, unless the provider makes it up."""
    kind = resource.labels[0]
    if (arguments := catalogue.resource(kind).unique_by) is None:
        arguments = (*catalogue.general().unique_arguments, f"{kind.rpartition('_')[2]}_name")
    given = (name for name in arguments if open_scope(module).argument(resource, name) is not None)
    return next((module.argument(resource, name) for name in given), None)


def may_change(module: Module, resource: hcl.Block, name: hcl.Attribute) -> bool:
    """Whether a name is made to differ after a replacement, or may give way to `name_prefix`."""
    references = list(mentioned(module, name))
    used = [module.locals.get(ref.names[-1]) for ref in references if ref.root == "local"]
    parts = (part for attribute in (name, *used) if attribute for part in attribute.value.walk())
    # A random value stays as it is for good, unless it has keepers.
    makers = (module.target(ref) for ref in references if ref.root.startswith(("random_", "time_")))
    return (
        open_scope(module).argument(resource, "name_prefix") is not None
        or any(maker and {"keepers", "triggers"} & maker.attributes.keys() for maker in makers)
        or any(isinstance(p, hcl.Call) and p.name.startswith(_CHANGING_CALLS) for p in parts)
    )


class Inheritance:
    """Terraform passes the flag on to all that a flagged resource depends on."""

    def __init__(self, module: Module) -> None:
        self._module = module

    def has_reached(self, resource: hcl.Block) -> bool:
        return (self._module, address(resource)) in self._reached

    def caveat(self, resource: hcl.Block) -> str | None:
        """What flagging the resource would break, in the first dependency that it would."""
        for dependency in dependencies(self._module, resource):
            if dependency[:2] not in self._reached and (harm := _harm(dependency)):
                folder = dependency.module.folder
                where = "" if folder == self._module.folder else f" in {folder or 'the root'}"
                return f"Terraform passes {CREATE_FIRST} on to {dependency.address}{where}, {harm}"
        return None

    @cached_property
    def _reached(self) -> set[tuple[Module, str]]:
        flagged = [each for each in self._module.resources() if flag_of(each, CREATE_FIRST)]
        return {dependency[:2] for dependency in dependencies(self._module, *flagged)}


def _harm(dependency: Dependency) -> str | None:
    module, _, resource = dependency
    if resource is None:
        return (
            "whose code we can't see. Replacing anything there that has a fixed name would then "
            "fail, so check it first."
        )
    if (flag := flag_of(resource, CREATE_FIRST)) is not None:
        return None if flag else "and overrides its `false`. Check why that is set."
    name = own_name(module, resource)
    if name is None:
        return None
    return (
        f"whose {name.name} must be unique, so replacing that one would then fail unless the "
        f"{name.name} changes too. Accept that, or let the provider generate it where it can."
    )
