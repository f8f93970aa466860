"""Where a resource is made, and how the code after it can refer to it."""

import keyword
from collections.abc import Sequence
from itertools import chain, count

import libcst as cst

from codemods.engine.findings import Edit
from codemods.pulumi.editing import Declined
from codemods.pulumi.spelling import snake
from codemods.python.reading.bindings import dotted
from codemods.python.reading.effects import effects
from codemods.python.reading.file import PythonFile, per_file
from codemods.python.reading.located import Located
from codemods.python.sdk.calls import SdkCall
from codemods.python.writing.containers import spliced
from codemods.python.writing.rendering import Binds, operand
from codemods.python.writing.statements import (
    Line,
    Suite,
    insert_after,
    insert_before,
    restate,
    spaced,
)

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
