"""Where the value of an argument comes from."""

import hcl_rewrite as hcl
from codemods.terraform.module import Module


def references_behind(module: Module, attribute: hcl.Attribute) -> list[hcl.Traversal]:
    """An argument's references, followed through locals, `each` and `dynamic` iterators."""
    found = list(module.references_through_locals(attribute))
    block = attribute.parent
    while isinstance(block, hcl.Block):
        iterator = hcl.iterator_name(block) if block.type == "dynamic" and block.labels else "each"
        collection = block.value("for_each")
        if collection and any(reference.root == iterator for reference in found):
            found += module.references_through_locals(collection)
        block = block.parent
    return found


def resolved(module: Module, block: hcl.Block, argument: str) -> hcl.Expression | None:
    """An argument's value, looked up if it is a local. None if it is absent or null."""
    value = block.value(argument)
    value = module.resolve(value) if value else None
    return None if value is None or value.text == "null" else value


def path_of(reference: hcl.Traversal) -> tuple[str, ...]:
    """The names in a reference, less its indexes: `module.a[0].arn` gives module, a and arn."""
    return reference.root, *(step.name for step in reference.steps if step.name)
