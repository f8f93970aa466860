"""How one piece of code can refer to a resource that is made in another."""

from collections.abc import Callable
from itertools import takewhile
from typing import NamedTuple

import libcst as cst

from codemods.engine.findings import Edit
from codemods.pulumi.editing import Declined
from codemods.pulumi.spelling import snake
from codemods.python.reading.effects import means_the_same
from codemods.python.reading.file import PythonFile
from codemods.python.reading.located import Located
from codemods.python.sdk.calls import SdkCall
from codemods.python.writing.imports import Imports
from codemods.python.writing.site import Site
from codemods.python.writing.statements import insert_before


class Route(NamedTuple):
    code: str
    may_be_none: bool = False
    edits: tuple[Edit, ...] = ()


def statement_in(file: PythonFile, block: cst.CSTNode, node: cst.CSTNode) -> cst.CSTNode | None:
    """The block's own statement that holds the node."""
    return next((each for each in file.ancestors(node) if file.parent(each) is block), None)


def route_to(resource: SdkCall, user: Site, anchor: cst.CSTNode) -> Route | None:
    """For a resource made by the end of `anchor`, naming it if need be."""
    file = user.file
    if resource.file is not file or file.end(resource.call) > file.end(anchor):
        return None
    kind = snake(resource.type.rpartition(".")[2].removesuffix("V2"))
    try:
        site = Site(resource, kind.removeprefix(f"{user.kind}_"))
    except Declined:
        return None
    if site.loop or not _keeps_its_value(site, anchor):
        return None
    route: Route | None = Route(site.holder, site.is_optional)
    if not file.contains(site.block, user.statement):
        route = _declared_above(site, site.holder, user.statement)
    return route and route._replace(edits=(*route.edits, *site.edits((), (), ())))


def route_from(
    at: Located, via: Located | None, site: Site, name: str, imports: Callable[[], Imports]
) -> Route | None:
    """From a place that uses a resource, to a variable that is made right beside that."""
    file, variable = site.file, site.resource.variable
    if site.loop:
        return None
    is_sure = via is not None and via.file is at.file and _is_sure_to_read(via, at)
    if at.file is file:
        seen = file.scopes.lookup(variable.name, at.node) if variable else []
        others = (each for each in seen if each is not variable)
        is_seen = variable in seen and all(x.value and at.at(x.value).is_none for x in others)
        is_unconditional = not _branches(site, None)
        if is_seen and (is_sure or (is_unconditional and len(seen) == 1)):
            return Route(name)
        in_same_scope = _function_of(file, at.node) is _function_of(file, site.statement)
        if in_same_scope and file.start(at.node) > file.end(site.statement):
            is_inside = file.contains(site.block, at.node)
            return Route(name) if is_inside else _declared_above(site, name, at.node)
    if via is None or via.file is not at.file or not means_the_same(via, at):
        return None
    code = _from_afar(name, via, file, imports()) if is_sure or not _branches(site, None) else None
    return Route(code) if code else None


def _from_afar(name: str, via: Located, home: PythonFile, imports: Imports) -> str | None:
    """By the way that `via` reaches the resource: an object, a module or an import."""
    if isinstance(via.node, cst.Attribute):
        owner = via.at(via.node.value)
        is_direct = name.startswith("self.") or _is_module(owner.qualified_name, via, home)
        return f"{owner.code}.{name.removeprefix('self.')}" if is_direct else None
    binding = via.file.scopes.binding(via.node)
    if binding is None or binding.imported is None or binding.name != via.code:
        return None
    module = binding.imported.rpartition(".")[0]
    is_top_level = via.file.parent(via.file.statement(binding.node)) is via.file.module
    is_clear = all(each.imported == f"{module}.{name}" for each in via.file.scopes.named(name))
    if is_top_level and is_clear and _is_module(module, via, home):
        return imports.name(f"{module}.{name}")
    return None


def _declared_above(site: Site, name: str, user: cst.CSTNode) -> Route | None:
    """For a variable that is set in a branch, and read below it: None until then."""
    file, branches = site.file, _branches(site, user)
    if _function_of(file, user) is not _function_of(file, site.statement):
        return None
    if not branches:
        return Route(name, may_be_none=site.is_optional)
    if not all(isinstance(each, cst.If) for each in branches):
        return None
    earlier = file.scopes.lookup(name, branches[-1])
    is_declared = any(file.end(each.node) <= file.start(branches[-1]) for each in earlier)
    edits = () if is_declared else (insert_before(file, branches[-1], [f"{name} = None"]),)
    return Route(name, may_be_none=True, edits=edits)


def _branches(site: Site, outside: cst.CSTNode | None) -> list[cst.CSTNode]:
    """The statements of its function that may skip or repeat the resource, but not `outside`."""
    file = site.file
    around = takewhile(lambda x: not isinstance(x, cst.FunctionDef), file.ancestors(site.statement))
    return [
        each
        for each in around
        if isinstance(each, cst.If | cst.For | cst.While | cst.Try | cst.Match)
        and not (
            outside and file.contains(statement_in(file, each, site.statement) or each, outside)
        )
    ]


def _function_of(file: PythonFile, node: cst.CSTNode) -> cst.CSTNode | None:
    return file.enclosing(node, cst.FunctionDef, cst.ClassDef)


def _is_sure_to_read(via: Located, at: Located) -> bool:
    """Whether the code at a place reads an output of the resource, and so fails without one."""
    file = at.file
    if not file.contains(at.node, via.node) or not isinstance(file.parent(via.node), cst.Attribute):
        return False
    between = takewhile(lambda each: file.contains(at.node, each), file.ancestors(via.node))
    return not any(isinstance(each, cst.IfExp | cst.BooleanOperation) for each in between)


def _is_module(module: str | None, importer: Located, file: PythonFile) -> bool:
    """Whether it names this very file, and not a package that passes its names on."""
    return bool(module) and importer.file.module_path(module or "") == file.path


def _keeps_its_value(site: Site, anchor: cst.CSTNode) -> bool:
    file = site.file
    low, high = file.end(site.statement), file.end(anchor)
    return not any(low < file.end(each.node) <= high for each in file.scopes.named(site.holder))
