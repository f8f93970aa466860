"""Terraform's dependency graph, in which any mention counts: who uses what, and waits for what."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.gathering import reachable
from codemods.terraform.module import Module, blocks_around, name_of

BodyItem = hcl.Block | hcl.Attribute

_USERS = ("resource", "data", "module", "output", "provider")


class Use(NamedTuple):
    """An argument or nested block of a top-level block, that depends on something."""

    module: Module
    block: hcl.Block
    item: BodyItem

    @property
    def argument(self) -> str:
        return name_of(self.item)

    @property
    def resource_type(self) -> str | None:
        return self.block.labels[0] if self.block.type == "resource" else None


def uses_of(module: Module, *names: str) -> list[Use]:
    """The uses in one module of `var.x`, `TYPE.NAME` or the like, also through locals."""
    return uses_from(module, (mention.argument for mention in module.references_to(*names)))


def uses_from(module: Module, arguments: Iterable[hcl.Attribute]) -> list[Use]:
    """Where these arguments and locals end up in their module, in the order written."""

    def readers(argument: hcl.Attribute) -> Iterator[hcl.Attribute]:
        if module.locals.get(argument.name) is argument:
            yield from (each.argument for each in module.references_to("local", argument.name))

    found = {}
    for argument in reachable(arguments, readers):
        block, *inner = [*blocks_around(argument), argument]
        if isinstance(block, hcl.Block) and block.type in _USERS and block.labels:
            found[inner[0]] = Use(module, block, inner[0])
    return sorted(
        found.values(),
        key=lambda x: (_USERS.index(x.block.type), x.item.document.path, x.item.start),
    )


def onward(use: Use) -> list[Use]:
    """The uses in other modules that a module's argument or an output leads to."""
    return reachable([use], _next)[1:]


def _next(use: Use) -> Iterator[Use]:
    if child := use.module.child(use.block):
        yield from uses_of(child, "var", use.argument)
    elif use.block.type == "output" and use.argument == "value":
        for caller, call in use.module.callers:
            mentions = caller.references_to("module", *call.labels)
            wanted = (m for m in mentions if output_in(m.reference) in ((), use.block.labels))
            yield from uses_from(caller, (mention.argument for mention in wanted))


def mentioned(module: Module, code: BodyItem | hcl.Expression) -> Iterator[hcl.Traversal]:
    """The references in some code, and those in the locals that it uses, at any remove."""
    pending, seen = [code], set()
    while pending:
        for reference in hcl.references(pending.pop()):
            yield reference
            match reference.names:
                case ("local", name, *_) if name in module.locals and name not in seen:
                    seen.add(name)
                    pending.append(module.locals[name])


def awaited(module: Module, code: BodyItem) -> list[hcl.Block]:
    """The blocks of its own module that some code depends on. A call counts as one thing."""

    def named_in(each: BodyItem) -> list[hcl.Block | None]:
        return [*map(module.target, mentioned(module, each)), *quoted_depends_on(module, each)]

    return reachable(filter(None, named_in(code)), named_in)


def quoted_depends_on(module: Module, code: BodyItem) -> Iterator[hcl.Block]:
    """The form of Terraform 0.11, which later versions still accept."""
    listed = code.attributes.get("depends_on") if isinstance(code, hcl.Block) else code
    items = listed.value.children if listed and listed.name == "depends_on" else ()
    names = (item.string.split(".") for item in items if item.string)
    return filter(None, (module.block("resource", *name[:2]) for name in names))


def output_in(call: hcl.Traversal) -> tuple[str, ...]:
    """`module.a[0].arn` gives arn; the whole call gives nothing."""
    return tuple(step.name for step in call.steps[1:] if step.name)[:1]
