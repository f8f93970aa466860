"""Finds something that uses a resource, in its module or in a local one nearby."""

from collections.abc import Iterator

import hcl_rewrite as hcl
from codemods import catalogue
from codemods.catalogue.schema import HeldBy
from codemods.terraform.graph import Use, onward, uses_of
from codemods.terraform.module import Module, address


def user_of(module: Module, resource: hcl.Block) -> str | None:
    """The address of one that keeps it from being deleted, if there is any."""
    held_by = catalogue.resource(resource.labels[0]).held_by
    for use in _uses(module, resource):
        if (held_by and _holds(use, held_by)) or _is_input_of_remote_module(use):
            elsewhere = f" in {use.block.document.path}" if use.module is not module else ""
            return address(use.block) + elsewhere
    return None


def _uses(module: Module, resource: hcl.Block) -> Iterator[Use]:
    near = uses_of(module, *resource.labels)
    yield from near
    far = [other for use in near for other in onward(use)]
    yield from far
    for use in (*near, *far) if not catalogue.resource(resource.labels[0]).passes_on else ():
        if catalogue.resource(use.resource_type or "").passes_on:
            yield from _uses(use.module, use.block)


def _holds(use: Use, held_by: HeldBy) -> bool:
    kind = use.resource_type or ""
    if not kind.startswith(held_by.types) or catalogue.resource(kind).lets_go:
        return False
    return any(part in argument.name for argument in _reached(use) for part in held_by.arguments)


def _is_input_of_remote_module(use: Use) -> bool:
    if use.block.type != "module" or use.module.child(use.block):
        return False
    for argument in _reached(use):
        keys = (part.string or "" for part in use.module.resolve(argument.value).walk())
        if any(
            name.endswith(catalogue.general().holding_module_inputs)
            for name in (argument.name, *keys)
        ):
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
