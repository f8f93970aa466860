"""All that some code depends on, through calls, outputs and provider blocks."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import takewhile
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods import catalogue
from codemods.catalogue.coexistence import coexistence
from codemods.gathering import reachable
from codemods.terraform.deployments import is_library, is_showcase
from codemods.terraform.findings import declared_aside
from codemods.terraform.graph import BodyItem, mentioned, output_in, quoted_depends_on
from codemods.terraform.module import Module, address, blocks_around, name_of


class Place(NamedTuple):
    module: Module
    entered_by: "tuple[Place, hcl.Block] | None" = None  # the call, if we came down through one

    @property
    def calls(self) -> tuple[hcl.Block, ...]:
        """Those that we came down through, the innermost first."""
        return (self.entered_by[1], *self.entered_by[0].calls) if self.entered_by else ()

    def callers(self) -> list[tuple["Place", hcl.Block]]:
        if self.entered_by:
            return [self.entered_by]
        return [(Place(parent), call) for parent, call in self.module.callers]

    def in_calls(self, *arguments: str) -> Iterator[tuple["Place", BodyItem]]:
        for parent, call in self.callers():
            given = (parent.module.argument(call, name) for name in arguments)
            yield from ((parent, argument) for argument in given if argument)

    def inside(self, call: hcl.Block) -> "Place | None":
        child = self.module.child(call)
        return Place(child, (self, call)) if child and call not in self.calls else None

    def and_below(self) -> list["Place"]:
        return reachable([self], lambda place: map(place.inside, place.module.calls))


class Dependency(NamedTuple):
    module: Module
    address: str
    resource: hcl.Block | None  # None for a remote module, an override or a library's variable
    call: hcl.Block | None  # through which its module was entered

    @property
    def key(self) -> tuple[Module, str, hcl.Block | None]:
        return self.module, self.address, self.call

    @property
    def is_input(self) -> bool:
        return self.address.startswith("var.")


def upstream(*start: tuple[Place, BodyItem]) -> Iterator[tuple[Place, BodyItem]]:
    """Some code, then all that it depends on across local modules, nearest first."""
    pending, seen = list(start), set()
    for place, code in pending:
        if (key := (place.module, code, place.calls)) in seen:
            continue
        seen.add(key)
        yield place, code
        for parent, call in place.callers():
            pending += _awaited_by(parent, call)
        pending += ((place, block) for block in quoted_depends_on(place.module, code))
        if isinstance(code, hcl.Block) and code.type in ("resource", "data") and code.labels:
            chosen = code.value("provider")
            name = (chosen.string or chosen.text) if chosen else code.labels[0].partition("_")[0]
            pending += _configurations(place, name)
        for reference in mentioned(place.module, code):
            pending += _followed(place, reference)


def dependencies(*resources: tuple[Place, hcl.Block]) -> Iterator[Dependency]:
    """The resources that these depend on, and what may hide more. Nearest first, some twice."""
    for place, code in upstream(*resources):
        module, call = place.module, next(iter(place.calls), None)
        for part in code.items if isinstance(code, hcl.Block) else [code]:
            for reference in mentioned(module, part):
                name = ".".join(reference.names[:2])
                is_aside = reference.root != "var" and name in declared_aside(module)
                if is_aside or _is_open(place, reference, part):
                    yield Dependency(module, name, None, call)
        match code:
            case hcl.Block(type="resource") if (place, code) not in resources:
                yield Dependency(module, address(code), code, call)
            case hcl.Block(type="module") if not _only_computes(code):
                yield Dependency(module, address(code), None, call)


def _only_computes(call: hcl.Block) -> bool:
    source = call.value("source")
    globs = catalogue.general().modules_without_resources
    return any(fnmatchcase((source and source.string) or "", glob) for glob in globs)


def _is_open(place: Place, reference: hcl.Traversal, reader: BodyItem) -> bool:
    """Whether it is a variable in which a caller that we can't see may pass on a resource."""
    module, argument = place.module, name_of(reader)
    variable = module.variables.get(reference.names[1]) if reference.names[1:] else None
    if reference.root != "var" or not variable or place.entered_by:
        return False
    if variable in blocks_around(reader):  # its own validation; its reader is judged by itself
        return False
    kind, default = variable.value("type"), variable.value("default")
    is_switch = not kind and default and default.text in ("true", "false")
    is_mode = argument == "count" and kind and kind.text == "string"
    is_plain = is_switch or is_mode or (kind and kind.text in ("number", "bool"))
    if (
        is_plain
        or argument in coexistence().plain_arguments
        or _is_harmless(argument, *variable.labels)
    ):
        return False
    parents = (parent for parent, _ in module.callers if not is_showcase(parent))
    return is_library(module) and not any(map(is_library, parents))


def _is_harmless(*names: str) -> bool:
    return any(name in coexistence().harmless_inputs for name in names)


def _followed(place: Place, reference: hcl.Traversal) -> Iterator[tuple[Place, BodyItem]]:
    if reference.root == "var":
        yield from place.in_calls(*reference.names[1:2])
        for variable in place.module.blocks("variable", *reference.names[1:2]):
            yield from ((place, check) for check in variable.blocks("validation"))
    if (target := place.module.target(reference)) is None:
        return
    output = output_awaited(reference)
    if inside := place.inside(target):
        blocks = inside.module.blocks("output", *output)
        yield from ((inside, block) for block in blocks)
        for below in () if output else inside.and_below():  # the whole module, as in `depends_on`
            remote = (call for call in below.module.calls if not below.module.child(call))
            others = (*below.module.resources(), *below.module.blocks("data"), *remote)
            yield from ((below, block) for block in others)
    elif target.type != "module" or not _is_harmless(*output):
        yield place, target
    else:
        yield from _awaited_by(place, target)


def _awaited_by(place: Place, call: hcl.Block) -> Iterator[tuple[Place, BodyItem]]:
    """What a call waits for, all that is in the module waits for."""
    waits = (place.module.argument(call, x) for x in ("depends_on", "count", "for_each"))
    return ((place, x) for x in (*waits, call.block("lifecycle")) if x)


def output_awaited(call: hcl.Traversal) -> tuple[str, ...]:
    """After a splat or a computed key, the engine waits for the whole module."""
    for step in takewhile(lambda step: not step.name, call.steps[1:]):
        if not (isinstance(step.key, hcl.Literal) or (step.key and step.key.string is not None)):
            return ()
    return output_in(call)


def _configurations(place: Place, name: str) -> Iterator[tuple[Place, BodyItem]]:
    """The provider blocks that `aws` or `aws.east` may stand for."""

    def own(at: Place, spelled: str) -> list[hcl.Block]:
        kind, _, alias = spelled.partition("[")[0].partition(".")
        aliases = ((block, block.value("alias")) for block in at.module.blocks("provider", kind))
        return [block for block, given in aliases if (given.string if given else "") == alias]

    def outside(named: tuple[Place, str]) -> Iterator[tuple[Place, str]]:
        at, spelled = named
        for parent, call in at.callers():
            passed = call.value("providers")
            pairs = passed.items if isinstance(passed, hcl.ObjectExpr) else ()
            given = (y.string or y.text for x, y in pairs if (x.string or x.text) == spelled)
            yield parent, next(given, spelled)

    for at, spelled in reachable([(place, name)], outside):
        yield from ((at, block) for block in own(at, spelled))
