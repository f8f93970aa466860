"""How code at one place can name a variable that is set beside a resource at another."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from codemods.engine.findings import Declined, Edit
from codemods.tracing.placing import kind_beside
from codemods.typescript.reading.declarations import ancestry, name_of
from codemods.typescript.reading.effects import effects, means_the_same
from codemods.typescript.reading.located import Located
from codemods.typescript.reading.usage import class_of
from codemods.typescript.sdk.calls import SdkCall
from codemods.typescript.writing.imports import Imports, with_members
from codemods.typescript.writing.site import Site
from codemods.typescript.writing.statements import has_own_lines, insert_before
from codemods.typescript.writing.style import style_of

_BRANCHES = ("if_statement", "else_clause", "statement_block")
_MODIFIERS = ("public", "protected", "private", "readonly")


class Route(NamedTuple):
    code: str
    may_be_null: bool = False
    edits: Sequence[Edit] = ()
    above: Located | None = None  # the statement above which the variable must be declared
    is_field: bool = False  # whether it must also be a field of the class
    is_exported: bool = False


def part_of(outer: Located, inner: Located) -> Located | None:
    """The child of `outer`, such as a block's statement, that holds `inner`."""
    return next((x for x in inner.ancestors if x.parent.node is outer.node is not x.node), None)


def route_to(resource: SdkCall, user: Site, anchor: Located, imports: Imports) -> Route | None:
    """For a resource made by the end of `anchor`, naming it if need be."""
    if resource.call.file is not anchor.file or resource.call.end > anchor.end:
        return None
    try:
        site = Site(resource, kind_beside(resource.type, user.kind))
    except Declined:
        return None
    name, statement, target = site.holder, site.statement, site.target
    if any(statement.end < each.place.end <= anchor.end for each in anchor.named(name)):
        return None
    if target and not all(anchor.lookup(x.dotted) == x.lookup(x.dotted) for x in _roots(target)):
        return _widened(site, _branch_above(site, user.call, anchor.end), imports)
    if not target and anchor.lookup(name):
        return None
    if not site.is_enclosed and statement.parent.holds(user.call):
        return Route(name, site.is_optional, site.edits())
    if (branch := _branch_above(site, user.call, anchor.end)) is None:
        return None
    if target:
        is_declared = any(not x.is_blank or _may_stay_blank(x.place) for x in target.definitions)
        return Route(name, True) if is_declared else None
    above = insert_before(branch, [declaration(name, resource.type, imports)])
    return Route(name, True, [*above, *site.edits(keyword="")])


def route_from(
    at: Located, via: Located | None, site: Site, name: str, anchor: Located
) -> Route | None:
    """From a place that uses a resource, to a variable that is made at the anchor."""
    if at.file is site.call.file and not at.lookup(name):
        is_own_read = via is not None and at.function.holds(via) and anchor is site.statement
        if _sees(site, at, anchor, is_own_read):
            return Route(name)
        if branch := _branch_above(site, at, at.start):
            return Route(name, True, above=branch)
    if not (via and site.target) or via.file is not at.file or not means_the_same(via, at):
        return None
    if site.holder.startswith("this."):
        return _through_object(at, via, site, name)
    return _through_module(via, site, name)


def declaration(name: str, type_: str, imports: Imports) -> str:
    """Of a variable that may stay without a resource."""
    note = f": {imports.name(type_)} | undefined" if imports.file.is_typed else ""
    return f"let {name}{note}{style_of(imports.file).semicolon}"


def field_of(site: Site) -> Located | None:
    """The declaration of the field that holds the resource."""
    places = (each.place for each in site.call.lookup(site.holder))
    return next((each for each in places if each.kind == "public_field_definition"), None)


def field_like(field: Located, name: str, type_: str, is_optional: bool) -> str:
    words = field.file.text[field.start : field["name"].start].split()
    head = " ".join((*(each for each in words if each in _MODIFIERS), name))
    return f"{head}{'?' * is_optional}: {type_}{style_of(field.file).semicolon}"


def is_always_set(site: Site) -> bool:
    """Whether each object of its class gets the resource."""
    function, field = site.call.function, field_of(site)
    is_first_level = name_of(function) == "constructor" and site.statement.parent.parent == function
    returns = (x for x in function.within("return_statement") if x.function == function)
    return is_first_level and not any(returns) and not (field and "?" in field.node.tokens)


def _sees(site: Site, at: Located, anchor: Located, is_own_read: bool = False) -> bool:
    """Whether a constant that is declared below the anchor is there when the code runs."""
    if site.is_enclosed or not site.statement.parent.holds(at):
        return False
    is_hoisted = any(x.kind == "function_declaration" and not x.holds(anchor) for x in at.ancestors)
    is_below = at.start >= anchor.end and not is_hoisted
    return is_below or (is_own_read and not at.function.holds(anchor))


def _branch_above(site: Site, user: Located, offset: int) -> Located | None:
    """The `if` that the resource is made in and the user isn't, if it ends by the offset."""
    around = list(takewhile(lambda each: not each.holds(user), site.statement.ancestors))
    if not around or any(each.kind not in _BRANCHES for each in around):
        return None
    branch = around[-1]
    is_fit = branch.kind == "if_statement" and branch.statement == branch and branch.starts_line
    return branch if is_fit and offset >= branch.end else None


def _widened(site: Site, branch: Located | None, imports: Imports) -> Route | None:
    """For a constant of a branch, which is then declared above that."""
    name, statement = site.holder, site.statement
    if not (branch and site.target and statement.kind == "lexical_declaration"):
        return None
    file, rivals = statement.file, (x.place for x in branch.named(name))
    uses = (site.call.at(node) for node in file.scopes.reads(name))
    is_deferred = any(branch.holds(x) and x.function != site.call.function for x in uses)
    is_only = len(statement.children) == 1 and sum(map(branch.holds, rivals)) == 1
    if is_deferred or not is_only or not file.scopes.is_free(name, branch.node):
        return None
    above = insert_before(branch, [declaration(name, site.resource.type, imports)])
    head = file.edit(statement.start, statement.children[0]["value"].start, f"{name} = ")
    return Route(name, True, [*above, head])


def _roots(target: Located) -> list[Located]:
    """The variable that it is, or is a property of."""
    return target.within("identifier")


def _may_stay_blank(declarator: Located) -> bool:
    note = declarator.get("type")
    return note is None or "undefined" in note.code


def _through_object(at: Located, via: Located, site: Site, name: str) -> Route | None:
    field, word = field_of(site), site.holder.removeprefix("this.")
    if via.kind != "member_expression" or via["property"].code != word or word.startswith("#"):
        return None
    own, cls = site.call.enclosing("class_body"), class_of(via["object"])
    if not (own and cls and own.parent in ancestry(cls)):
        return None
    if site.call.file.is_typed and not (field and has_own_lines(field)):
        return None
    if not site.call.file.scopes.is_free(f"this.{name}", site.call.node):
        return None
    may_be_null = not is_always_set(site) or bool(via.within("optional_chain"))
    is_replaced = at.node is via.outer.parent.node and not may_be_null
    if effects(via) and not is_replaced:
        return None
    return Route(via.code.removesuffix(word) + name, may_be_null, is_field=True)


def _through_module(via: Located, site: Site, name: str) -> Route | None:
    """The module must be that very file, and not one that passes its names on."""
    home, statement = site.call.file, site.statement
    is_constant = statement.parent.kind == "program" and statement.kind != "expression_statement"
    if not (is_constant and home.nodes("export_statement") and site.holder in home.exports.named):
        return None
    if found := via.access:
        is_direct = found[0].origin is home
        return Route(f"{found[0].code}.{name}", is_exported=True) if is_direct else None
    given = via.nearest_definition
    if (
        not (given and given.imported)
        or via.file.module_path(given.imported.specifier) != home.path
    ):
        return None
    braces = via.at(given.binding.word).enclosing("named_imports", "object_pattern")
    if not braces or via.file.scopes.is_taken(name):
        return None
    return Route(name, edits=[with_members(braces, [name])], is_exported=True)
