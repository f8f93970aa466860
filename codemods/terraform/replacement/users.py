"""Finds something that uses a resource, in its module or in a local one nearby."""

from collections.abc import Iterator

import hcl_rewrite as hcl
from codemods.terraform.flow import Flow, Use
from codemods.terraform.module import Module, address
from codemods.terraform.replacement.holders import HOLDERS, Holders

_VALIDATION = "aws_acm_certificate_validation"
# These are replaced along with the certificate, so they let go of it in time.
_LET_GO = (_VALIDATION, "aws_lb_listener_certificate", "aws_alb_listener_certificate")
# What these inputs of a remote module are for is clear without its code.
_MODULE_INPUTS = ("certificate_arn", "certificate_id", "target_group_arn")


class Users:
    def __init__(self, module: Module) -> None:
        self._module = module
        self._flow = Flow()

    def of(self, resource: hcl.Block) -> str | None:
        """The address of one user, if there is any."""
        holders = HOLDERS[resource.labels[0]]
        for use in self._uses(self._module, resource):
            if _holds(use, holders) or _is_input_of_remote_module(use):
                elsewhere = use.module.folder != self._module.folder
                return address(use.block) + (f" in {use.block.document.path}" if elsewhere else "")
        return None

    def _uses(self, module: Module, resource: hcl.Block) -> Iterator[Use]:
        near = self._flow.uses(module, resource.labels)
        yield from near
        far = [other for use in near for other in self._flow.onward(use)]
        yield from far
        # A certificate's ARN is often read from its validation.
        if resource.labels[0] != _VALIDATION:
            for use in (*near, *far):
                if use.resource_type == _VALIDATION:
                    yield from self._uses(use.module, use.block)


def _holds(use: Use, holders: Holders) -> bool:
    kind = use.resource_type or ""
    if not kind.startswith(holders.types) or kind in _LET_GO:
        return False
    return any(part in argument.name for argument in _reached(use) for part in holders.arguments)


def _is_input_of_remote_module(use: Use) -> bool:
    if use.block.type != "module" or use.module.child(use.block):
        return False
    for argument in _reached(use):
        keys = (part.string or "" for part in use.module.resolve(argument.value).walk())
        if any(name.endswith(_MODULE_INPUTS) for name in (argument.name, *keys)):
            return True
    return False


def _reached(use: Use) -> list[hcl.Attribute]:
    """The arguments that may get the value: those in a nested block, or that read `each`."""
    if isinstance(use.item, hcl.Block):
        return [item for item in use.item.walk() if isinstance(item, hcl.Attribute)]
    if use.argument != "for_each":
        return [use.item]
    return [
        item
        for item in use.block.walk()
        if isinstance(item, hcl.Attribute)
        and any(reference.root == "each" for reference in hcl.references(item))
    ]
