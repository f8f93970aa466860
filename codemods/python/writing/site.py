"""The statement that makes a resource: names the resource, and puts lines around it."""

import keyword
from collections.abc import Sequence

import libcst as cst

from codemods.engine.findings import Edit
from codemods.pulumi.adapter.files import per_file
from codemods.pulumi.layout.lines import spliced
from codemods.python.reading.effects import effects
from codemods.python.reading.file import PythonFile
from codemods.python.reading.mappings import assignment_target
from codemods.python.sdk.calls import SdkCall
from codemods.python.writing.rendering import Binds, operand
from codemods.python.writing.statements import insert_after, insert_before, restate, spaced
from codemods.python.writing.style import style_of
from codemods.tracing.placing import first_free, name_from, no_room


class Site:
    """Raises Declined where no statement can be put after the resource."""

    def __init__(self, resource: SdkCall, kind: str) -> None:
        self.resource, self.kind = resource, kind
        self.call = call = resource.call
        self.statement = call.statement
        line = self.statement.node
        is_alone = isinstance(line, cst.SimpleStatementLine) and len(line.body) == 1
        self._code = next(x for x in (call, *call.ancestors) if x.parent == self.statement)
        choice = call.parent.sides if isinstance(call.parent.node, cst.IfExp) else []
        is_optional = {each.code for each in choice} == {"None", call.code}
        target = assignment_target(call.parent.parent if is_optional else call.parent)
        if target and (isinstance(target.node, cst.Tuple | cst.List) or effects(target)):
            target = None
        self.is_optional, self.needs_name = is_optional and bool(target), not target
        self.is_repeated = call.scope != self.statement.scope
        can_be_named = self._can_be_a_loop if self.is_repeated else self._can_run_first
        if not is_alone or not (target or can_be_named()):
            raise no_room(kind)
        self.holder = target.code if target else self.variable(self._wish())
        """The code that refers to the resource from the next statement on."""

    def variable(self, wish: str) -> str:
        """A free name, or `self.name`, beside the resource. The same wish gets the same one."""
        file, owner = self.call.file, (self.call.node, wish)
        cls = self.statement.enclosing(cst.ClassDef) if "." in wish else None
        scope, owners = (cls or self.statement.scope).node, _new_variables(file)
        service = self.resource.type.split(".")[-2:][0]
        second = f"{service}_{wish}" if wish == self.kind else wish

        def is_ours(name: str) -> bool:
            is_free = file.scopes.is_free(name, self.statement.node)
            return is_free and owners.setdefault((scope, name), owner) == owner

        return first_free((wish, second), "_", is_ours)

    def edits(
        self, changes: Sequence[Edit] = (), before: Sequence[str] = (), after: Sequence[str] = ()
    ) -> list[Edit]:
        """Make the changes, name the resource if need be, and put lines around its statement."""
        file, call, code, gap = self.call.file, self.call, self._code, [""] * bool(after)
        if self.needs_name and call.parent == code and isinstance(code.node, cst.Expr | cst.Return):
            changes = [*changes, file.edit(code.start, call.start, f"{self.holder} = ")]
            if isinstance(code.node, cst.Return):
                after = [*after, *gap, f"return {self.holder}"]
        elif self.needs_name:  # The statement is written anew, below the resource that it held.
            inner = [each for each in changes if call.start <= each.start < call.end]
            named = f"{self.holder} = {spliced(file.text, call.start, call.end, inner)}"
            lines = [*before, named, *after]
            if self.is_repeated:
                lines = spaced(self.statement, self._as_loop(lines, gap))
            else:
                lines += [*gap, self._restated(call.replaced(self.holder))]
            restated = restate(code, lines, 0 if self.is_repeated else -1)
            return [*(each for each in changes if each not in inner), restated]
        above, below = insert_before(self.statement, before), insert_after(self.statement, after)
        return [*above, *changes, *below]

    def _restated(self, edit: Edit) -> str:
        return spliced(self.call.file.text, self._code.start, self._code.end, [edit])

    def _can_run_first(self) -> bool:
        """Whether the call can be taken out of its statement, and put above it."""
        choice = self.call.enclosing(cst.IfExp, cst.BooleanOperation)
        return not choice and all(each.end > self.call.start for each in effects(self._code))

    def _can_be_a_loop(self) -> bool:
        """Whether it is `[Bucket(...) for ...]` as a whole statement or value."""
        call, code, outer = self.call, self._code, self.call.parent
        if not isinstance(outer.node, cst.ListComp | cst.DictComp) or outer.parent != code:
            return False
        clause, target = outer.node.for_in, assignment_target(code)
        name, comments = target.dotted if target else "", call.file.comments
        return bool(name or isinstance(code.node, cst.Expr)) and not (
            clause.inner_for_in
            or clause.asynchronous
            or isinstance(code.scope.node, cst.ClassDef)
            or any(name and each.dotted == name for each in outer.within(cst.Name, cst.Attribute))
            or any(self.statement.lookup(x.code) for x in call.at(clause.target).within(cst.Name))
            or comments(code.start, call.start) + comments(call.end, code.end)
        )

    def _as_loop(self, lines: list[str], gap: Sequence[str]) -> list[str]:
        file, outer, style, start = self.call.file, self.call.parent, style_of(self.call.file), []
        assert isinstance(outer.node, cst.ListComp | cst.DictComp)
        clause, key = outer.node.for_in, getattr(outer.node, "key", None)
        if target := assignment_target(self._code):
            start = [self._restated(outer.replaced("{}" if key else "[]"))]
            store = f"[{file.code(key)}] = {self.holder}" if key else f".append({self.holder})"
            lines = [*lines, *gap, target.dotted + store]
        least = Binds.AND if len(clause.ifs) > 1 else Binds.OR
        if tests := " and ".join(operand(file.code(each.test), least) for each in clause.ifs):
            lines = style.compound(f"if {tests}", lines)
        over = operand(file.code(clause.iter), Binds.OR)
        return [*start, *style.compound(f"for {file.code(clause.target)} in {over}", lines)]

    def _wish(self) -> str:
        """For a resource that has no variable, from its logical name if that is spelled out."""
        given, kind = self.resource.name, self.kind
        parts = given.file.within(given.node, cst.FormattedStringText) if given else []
        name = name_from((given and given.string) or " ".join(x.value for x in parts), kind)
        return kind if keyword.iskeyword(name) else name


@per_file
def _new_variables(file: PythonFile) -> dict[tuple[cst.CSTNode, str], object]:
    """Who has each. All fixes of a pass share them, as any may be applied together."""
    return {}
