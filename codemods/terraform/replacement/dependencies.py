"""All that a resource depends on, at any remove and across local modules."""

from collections.abc import Iterator
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.terraform.flow import known_callers, path_of
from codemods.terraform.module import Module, address

Code = hcl.Block | hcl.Attribute


class Place(NamedTuple):
    module: Module
    entered_by: "tuple[Place, hcl.Block] | None" = None  # the call, if we came down through one

    @property
    def callers(self) -> list[tuple["Place", hcl.Block]]:
        if self.entered_by:
            return [self.entered_by]
        return [(Place(parent), call) for parent, call in known_callers(self.module)]


class Dependency(NamedTuple):
    module: Module
    address: str
    resource: hcl.Block | None  # None where we can't read it: a remote module, JSON, an override

    @property
    def key(self) -> tuple[str, str]:
        return self.module.folder, self.address


def dependencies(module: Module, *resources: hcl.Block) -> Iterator[Dependency]:
    """Nearest first. One may come more than once."""
    pending: list[tuple[Place, Code]] = [(Place(module), resource) for resource in resources]
    seen = set()
    for place, code in pending:
        via = place.entered_by[1] if place.entered_by else None
        key = place.module.folder, code.document.path, code.start, via and via.start
        if key in seen:
            continue
        seen.add(key)
        # What a call waits for, all that is in the module waits for.
        pending += _in_calls(place, "depends_on", "count", "for_each")
        pending += ((place, block) for block in _quoted_depends_on(place.module, code))
        for reference in place.module.references_through_locals(code):
            pending += _followed(place, reference)
            if dependency := _dependency(place.module, reference):
                yield dependency
        if isinstance(code, hcl.Block) and code.type == "resource" and code not in resources:
            yield Dependency(place.module, address(code), code)


def _dependency(module: Module, reference: hcl.Traversal) -> Dependency | None:
    """What a reference leads to that we can't look into."""
    name, target = ".".join(reference.names[:2]), module.target(reference)
    if reference.root != "var" and name in module.declared_aside:
        return Dependency(module, name, None)
    remote = target and target.type == "module" and module.child(target) is None
    return Dependency(module, name, None) if remote and not _is_vpc_id(reference) else None


def _followed(place: Place, reference: hcl.Traversal) -> Iterator[tuple[Place, Code]]:
    if reference.root == "var":
        yield from _in_calls(place, *reference.names[1:2])
    target = place.module.target(reference)
    if target and target.type != "module":
        yield place, target
    elif target and (child := place.module.child(target)):
        output = path_of(reference)[2:3]
        blocks = child.blocks("output", *output)
        if not output:  # the whole module, as in `depends_on`
            blocks = [*blocks, *child.resources(), *child.blocks("module")]
        yield from ((Place(child, (place, target)), block) for block in blocks)


def _quoted_depends_on(module: Module, code: Code) -> Iterator[hcl.Block]:
    """The form of Terraform 0.11, which later versions still accept."""
    listed = code.value("depends_on") if isinstance(code, hcl.Block) else None
    names = (item.string.split(".") for item in (listed.children if listed else ()) if item.string)
    return filter(None, (module.block("resource", *name[:2]) for name in names))


def _in_calls(place: Place, *arguments: str) -> Iterator[tuple[Place, Code]]:
    for parent, call in place.callers:
        yield from ((parent, call.attributes[a]) for a in arguments if a in call.attributes)


def _is_vpc_id(reference: hcl.Traversal) -> bool:
    """Such an output needs only the VPC, and two VPCs can coexist."""
    return path_of(reference)[2:] == ("vpc_id",)
