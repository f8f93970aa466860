"""Where a resource is made, and how other code can refer to it."""

import keyword
from collections.abc import Callable, Sequence
from itertools import chain, count, takewhile
from typing import NamedTuple

import libcst as cst

from codemods.engine.findings import Edit
from codemods.pulumi.editing import Declined
from codemods.pulumi.spelling import snake
from codemods.python.reading.effects import effects, means_the_same
from codemods.python.reading.file import PythonFile, per_file
from codemods.python.reading.located import Located
from codemods.python.reading.scopes import dotted
from codemods.python.sdk.calls import SdkCall
from codemods.python.writing.edits import (
    Line,
    Suite,
    insert_after,
    insert_before,
    restate,
    spaced,
    spliced,
)
from codemods.python.writing.imports import Imports
from codemods.python.writing.rendering import Binds, operand

_NAMEABLE = (cst.Expr, cst.Return)


class Site:
    """Raises Declined where no statement can be put after the resource."""

    def __init__(self, resource: SdkCall, kind: str) -> None:
        self.resource = resource
        self.kind = kind
        self.file = file = resource.file
        statement = file.statement(resource.call)
        if not isinstance(statement, cst.SimpleStatementLine) or len(statement.body) > 1:
            raise Declined(_buried(kind))
        self.statement = statement
        self.is_optional = False
        self.loop: cst.ListComp | cst.DictComp | None = None
        target = self._target()
        self.needs_name = target is None
        self.holder = target or self.variable(_wish_for(resource, kind))
        """The code that refers to the resource from the next statement on."""
        if target is None and not self._can_run_first():
            raise Declined(_buried(kind))

    @property
    def block(self) -> cst.CSTNode:
        return self.file.parent(self.statement) or self.file.module

    def variable(self, wish: str) -> str:
        """A free name, or `self.name`, beside the resource. The same wish gets the same one."""
        file, owner = self.file, (self.resource.call, wish)
        cls = file.enclosing(self.statement, cst.ClassDef) if "." in wish else None
        scope, owners = cls or file.scopes.scope(self.statement), _new_variables(file)
        service = self.resource.type.split(".")[-2:][0]
        second = f"{service}_{wish}" if wish == self.kind else wish
        for name in chain((wish, second), (f"{wish}_{number}" for number in count(2))):
            is_free = file.scopes.is_free(name, self.statement)
            if is_free and owners.setdefault((scope, name), owner) == owner:
                break
        return name

    def edits(
        self, changes: Sequence[Edit], before: Sequence[Line], after: Sequence[Line]
    ) -> list[Edit]:
        """Make the changes, name the resource if need be, and put lines around its statement."""
        file, call, small = self.file, self.resource.call, self.statement.body[0]
        if self.needs_name and (file.parent(call) is not small or not isinstance(small, _NAMEABLE)):
            inner = [each for each in changes if file.start(call) <= each.start < file.end(call)]
            return [
                *(each for each in changes if each not in inner),
                self._taken_out(inner, before, after),
            ]
        if self.needs_name:
            start, end = file.start(small), file.start(call)
            changes = [*changes, Edit(file.path, start, end, f"{self.holder} = ")]
            is_returned = isinstance(small, cst.Return)
            after = [*after, *[""] * bool(after), f"return {self.holder}"] if is_returned else after
        above = [insert_before(file, self.statement, before)] if before else []
        return [*above, *changes, *insert_after(file, self.statement, after)]

    def _taken_out(self, inner: list[Edit], before: Sequence[Line], after: Sequence[Line]) -> Edit:
        """The statement anew, below the resource that it used to hold."""
        file, call, small = self.file, self.resource.call, self.statement.body[0]
        lines = [
            *before,
            f"{self.holder} = {spliced(file, file.start(call), file.end(call), inner)}",
            *after,
        ]
        gap = [""] * bool(after)
        if self.loop:
            return restate(
                file, small, spaced(file, self.statement, self._as_loop(self.loop, lines, gap))
            )
        named = Edit(file.path, file.start(call), file.end(call), self.holder)
        return restate(
            file, small, [*lines, *gap, spliced(file, file.start(small), file.end(small), [named])]
        )

    def _target(self) -> str | None:
        file, node = self.file, self.resource.call
        choice = file.parent(node)
        is_optional = isinstance(choice, cst.IfExp) and {"None", file.code(node)} == {
            file.code(choice.body),
            file.code(choice.orelse),
        }
        target = _assigned(file.parent(choice) if choice and is_optional else choice)
        if not target or isinstance(target, cst.Tuple | cst.List) or effects(Located(file, target)):
            return None
        self.is_optional = is_optional
        return file.code(target)

    def _can_run_first(self) -> bool:
        """Whether the call can be taken out of its statement, and put above it."""
        file, call, small = self.file, self.resource.call, self.statement.body[0]
        if file.scopes.scope(call) is not file.scopes.scope(self.statement):
            self.loop = self._comprehension()
            return self.loop is not None
        around = [each for each in file.ancestors(call) if file.contains(small, each)]
        earlier = (
            each for each in effects(Located(file, small)) if file.end(each) <= file.start(call)
        )
        is_conditional = any(isinstance(each, cst.IfExp | cst.BooleanOperation) for each in around)
        return not is_conditional and not any(earlier)

    def _comprehension(self) -> cst.ListComp | cst.DictComp | None:
        """`[Bucket(...) for ...]` as a whole statement or value, if a loop can do the same."""
        file, small = self.file, self.statement.body[0]
        node = file.parent(self.resource.call)
        if not isinstance(node, cst.ListComp | cst.DictComp) or file.parent(node) is not small:
            return None
        target = _assigned(small)
        if not (dotted(target) or isinstance(small, cst.Expr)) or node.for_in.inner_for_in:
            return None
        outer = file.scopes.scope(self.statement)
        leaked = [name.value for name in file.within(node.for_in.target, cst.Name)]
        is_read = target is not None and any(
            dotted(each) == dotted(target)
            for kind in (cst.Name, cst.Attribute)
            for each in file.within(node, kind)
        )
        has_comments = file.comments(file.start(small), file.start(self.resource.call)) or (
            file.comments(file.end(self.resource.call), file.end(small))
        )
        is_clear = not any(file.scopes.lookup(name, self.statement) for name in leaked)
        is_fine = is_clear and not is_read and not has_comments and not node.for_in.asynchronous
        return node if is_fine and not isinstance(outer, cst.ClassDef) else None

    def _as_loop(
        self, node: cst.ListComp | cst.DictComp, lines: list[Line], gap: Sequence[str]
    ) -> list[Line]:
        file, small, clause = self.file, self.statement.body[0], node.for_in
        start: list[Line] = []
        if name := dotted(_assigned(small)):
            is_list = isinstance(node, cst.ListComp)
            empty = Edit(file.path, file.start(node), file.end(node), "[]" if is_list else "{}")
            start = [spliced(file, file.start(small), file.end(small), [empty])]
            store = (
                f"{name}[{file.code(node.key)}] = {self.holder}"
                if isinstance(node, cst.DictComp)
                else f"{name}.append({self.holder})"
            )
            lines = [*lines, *gap, store]
        least = Binds.AND if len(clause.ifs) > 1 else Binds.OR
        tests = " and ".join(operand(file.code(each.test), least) for each in clause.ifs)
        body = [Suite("if", tests, lines)] if tests else lines
        over = operand(file.code(clause.iter), Binds.OR)
        return [*start, Suite(f"for {file.code(clause.target)} in", over, body)]


@per_file
def _new_variables(file: PythonFile) -> dict[tuple[cst.CSTNode, str], object]:
    """Who has each. All fixes of a pass share them, as any may be applied together."""
    return {}


def _wish_for(resource: SdkCall, kind: str) -> str:
    """A name for a resource that has no variable, from its logical name if that is spelled out."""
    given = resource.name
    parts = given.file.within(given.node, cst.FormattedStringText) if given else []
    text = snake((given and given.string) or " ".join(part.value for part in parts))
    words = "".join(char if char.isascii() and char.isalnum() else " " for char in text).split()
    name = "_".join(words if set(kind.split("_")) & set(words) else [*words, kind])
    return name if name.isidentifier() and not keyword.iskeyword(name) else kind


def _assigned(statement: cst.CSTNode | None) -> cst.BaseExpression | None:
    if isinstance(statement, cst.Assign):
        return statement.targets[0].target
    return statement.target if isinstance(statement, cst.AnnAssign) else None


def _buried(kind: str) -> str:
    return (
        f"The {kind} is made inside an expression or a line that no statement can follow. "
        "Assign it to a variable, on a line of its own."
    )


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
