"""How code at one place can name a variable that is set beside a resource at another."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import NamedTuple

import libcst as cst

from codemods.engine.findings import Declined, Edit
from codemods.python.reading.effects import means_the_same
from codemods.python.reading.located import Located
from codemods.python.sdk.calls import SdkCall
from codemods.python.writing.imports import Imports
from codemods.python.writing.site import Site
from codemods.python.writing.statements import insert_before
from codemods.tracing.placing import kind_beside


class Route(NamedTuple):
    code: str
    may_be_none: bool = False
    edits: Sequence[Edit] = ()


def part_of(outer: Located, inner: Located) -> Located | None:
    """The child of `outer`, such as a block's statement, that holds `inner`."""
    return next((each for each in inner.ancestors if each.parent == outer != each), None)


def route_to(resource: SdkCall, user: Site, anchor: Located) -> Route | None:
    """For a resource made by the end of `anchor`, naming it if need be."""
    if resource.call.file is not anchor.file or resource.call.end > anchor.end:
        return None
    try:
        site = Site(resource, kind_beside(resource.type, user.kind))
    except Declined:
        return None
    ends = (each.place.end for each in anchor.named(site.holder))
    if site.is_repeated or any(site.statement.end < end <= anchor.end for end in ends):
        return None
    route: Route | None = Route(site.holder, site.is_optional)
    if not site.statement.parent.holds(user.statement):
        route = _declared_above(site, site.holder, user.statement)
    return route and route._replace(edits=(*route.edits, *site.edits()))


def route_from(
    at: Located, via: Located | None, site: Site, name: str, imports: Callable[[], Imports]
) -> Route | None:
    """From a place that uses a resource, to a variable that is made right beside that."""
    variable, is_unconditional = site.resource.variable, not _branches(site, None)
    if site.is_repeated:
        return None
    is_sure = via is not None and _is_sure_to_read(via, at)
    if at.file is site.call.file:
        seen = at.lookup(variable.name) if variable else []
        is_seen = variable in seen and all(each == variable or each.is_null for each in seen)
        if is_seen and (is_sure or (is_unconditional and len(seen) == 1)):
            return Route(name)
        if _are_in_one_function(at, site.call) and at.start > site.statement.end:
            is_in_scope = site.statement.parent.holds(at)
            return Route(name) if is_in_scope else _declared_above(site, name, at)
    if via is None or via.file is not at.file or not means_the_same(via, at):
        return None
    is_there = is_sure or is_unconditional
    code = _from_afar(name, via, site.call.file.path, imports()) if is_there else None
    return Route(code) if code else None


def _from_afar(name: str, via: Located, home: str, imports: Imports) -> str | None:
    """By the way that `via` reaches the resource: an object, a module or an import.

    The module must be that very file, and not a package that passes its names on.
    """
    if isinstance(via.node, cst.Attribute):
        owner = via.at(via.node.value)
        is_direct = name.startswith("self.") or via.file.module_path(owner.qualified_name) == home
        return f"{owner.code}.{name.removeprefix('self.')}" if is_direct else None
    found = via.nearest_definition
    if not (found and found.place.statement.parent.node is via.file.module):
        return None
    module = found.imported.rpartition(".")[0]
    is_clear = all(each.imported == f"{module}.{name}" for each in via.named(name))
    is_home = module and via.file.module_path(module) == home
    return imports.name(f"{module}.{name}") if is_clear and is_home else None


def _declared_above(site: Site, name: str, user: Located) -> Route | None:
    """For a variable that is set in a branch, and read below it: None until then."""
    branches = _branches(site, user)
    if not _are_in_one_function(user, site.call) or any(
        type(x.node) is not cst.If for x in branches
    ):
        return None
    if not branches:
        return Route(name, site.is_optional)
    is_declared = any(each.place.end <= branches[-1].start for each in branches[-1].lookup(name))
    return Route(name, True, () if is_declared else insert_before(branches[-1], [f"{name} = None"]))


def _branches(site: Site, outside: Located | None) -> list[Located]:
    """The statements of its function that may skip or repeat the resource, but not `outside`."""
    return [
        each
        for each in takewhile(lambda x: type(x.node) is not cst.FunctionDef, site.call.ancestors)
        if isinstance(each.node, cst.If | cst.For | cst.While | cst.Try | cst.Match)
        and not (outside and (part_of(each, site.call) or each).holds(outside))
    ]


def _are_in_one_function(a: Located, b: Located) -> bool:
    return len({x.file.enclosing(x.node, cst.FunctionDef, cst.ClassDef) for x in (a, b)}) == 1


def _is_sure_to_read(via: Located, at: Located) -> bool:
    """Whether the code at a place reads an output of the resource, and so fails without one."""
    choice = via.enclosing(cst.IfExp, cst.BooleanOperation)
    is_read = at.holds(via) and isinstance(via.parent.node, cst.Attribute)
    return is_read and not (choice and at.holds(choice))
