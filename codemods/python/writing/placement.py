"""`pulumi.editing.Placement`, for Python."""

from collections.abc import Callable, Sequence

import libcst as cst

from codemods.engine.findings import Edit
from codemods.pulumi.editing import Reference
from codemods.pulumi.expressions import Expression
from codemods.pulumi.layout.lines import Comment
from codemods.pulumi.new_code import NewCode, Verbatim
from codemods.pulumi.resources import Resource
from codemods.python.dialect import DIALECT
from codemods.python.reading.effects import is_portable, names_read
from codemods.python.reading.located import Located
from codemods.python.reading.usage import has_one_reader
from codemods.python.sdk.expressions import python
from codemods.python.sdk.resources import python_resource
from codemods.python.writing.directives import is_directive
from codemods.python.writing.imports import Imports
from codemods.python.writing.items import Brackets, comments_of, is_bracketed
from codemods.python.writing.rendering import Renderer
from codemods.python.writing.routes import Route, part_of, route_from, route_to
from codemods.python.writing.site import Site
from codemods.python.writing.statements import comments_with, insert_after, insert_before
from codemods.python.writing.style import style_of
from codemods.tracing.placing import Placing


class PythonPlacement(Placing[Located]):
    dialect = DIALECT
    _unwrap = staticmethod(python)
    _names_in = staticmethod(names_read)
    _insert_after = staticmethod(insert_after)

    def __init__(
        self, imports: Callable[[Expression], Imports], resource: Resource, kind: str
    ) -> None:
        self._site = Site(python_resource(resource).syntax, kind)
        super().__init__(self._site)
        self._imports = imports
        self._renderer = Renderer(imports(resource.call))

    def variable(self, word: str, *, is_public: bool = False) -> Verbatim:
        holder, bare = self._site.holder, self._site.holder.removeprefix("self.")
        stem = (holder if is_public else bare) if bare.isidentifier() else self._site.kind
        return Verbatim(self._site.variable(f"{stem}_{word}"))

    def reference_to(self, other: Resource) -> Reference | None:
        return self._taken(route_to(python_resource(other).syntax, self._site, self._anchor))

    def reference_from(
        self, at: Expression, via: Expression | None, variable: Verbatim
    ) -> Reference | None:
        ends = python(at), python(via) if via else None
        return self._taken(route_from(*ends, self._site, variable.text, lambda: self._imports(at)))

    def write(self, statements: Sequence[NewCode]) -> None:
        lines, site = ["", *self._renderer.lines(statements)], self._site
        if isinstance(site.call.parent.node, cst.Expr):  # so it needs no variable
            self._edits += insert_after(site.statement, lines)
        else:
            self._below += lines

    def _taken(self, route: Route | None) -> Reference | None:
        self._edits += route.edits if route else ()
        return Reference(Verbatim(route.code), route.may_be_none) if route else None

    def _neighbour_with(self, other: Resource) -> Located | None:
        site, call = self._site, python_resource(other).syntax.call
        return None if site.is_repeated else part_of(site.statement.parent, call)

    def _can_wait_for(self, later: Located, names: set[str]) -> bool:
        low, high, scope = self._site.statement.end, later.end, later.scope
        exits = scope.within(cst.Return, cst.Continue, cst.Break)
        may_leave = any(low <= each.end <= high and each.scope == scope for each in exits)
        is_changed = any(
            low < change.end <= high
            for name in names - {"self"}
            for each in later.named(name)
            if each.place.scope.node in (scope.node, later.file.module)
            for change in (each.place, *each.mutations)
        )
        is_deferred = isinstance(later.node, cst.FunctionDef | cst.ClassDef)
        return not (may_leave or is_changed or is_deferred)

    def _own_item(self, value: Located) -> Located | None:
        call, item, around = self._site.call, value.parent, value.parent.parent
        if not is_bracketed(around):
            return None
        if call.holds(around):
            choice = around.enclosing(cst.IfExp)
            return None if choice and call.holds(choice) else item
        variable = next((x for x in call.members if x.resolved().node is around.node), None)
        is_alone = variable and value.file is call.file and has_one_reader(variable)
        return item if is_alone and is_portable(value, call) else None

    def _flag(self, item: Located, name: str) -> str:
        is_entry = isinstance(item.parent.node, cst.Dict)
        return f"{style_of(item.file).string(name)}: True" if is_entry else f"{name}=True"

    def _in_place_of(self, old: Located, code: NewCode) -> str:
        return self._renderer.code(code)

    def _lines(
        self, statements: Sequence[NewCode], comments: Sequence[tuple[bool, str]] = ()
    ) -> list[str]:
        self._renderer.directives = [each for each in comments if is_directive(each[1])]
        return list(self._renderer.lines(statements))

    def _comments(self, source: Located) -> list[Comment]:
        if isinstance(source.node, cst.BaseStatement):
            return comments_with(source)
        return sorted(comments_of(source) + source.file.comments(source.start, source.end))

    def _times_in(self, code: str, comment: str) -> int:
        return sum(f"{line.rstrip()}  #".count(f"{comment}  #") for line in code.split("\n"))

    def _note(self, comments: Sequence[str]) -> None:
        self._edits += insert_before(self._site.statement, comments)

    def _without(self, items: Sequence[Located], staying: Sequence[str]) -> list[Edit]:
        return Brackets(items[0].parent).remove(items, staying)
