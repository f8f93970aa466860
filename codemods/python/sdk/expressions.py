"""`pulumi.expressions.Expression`, for Python."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import libcst as cst

from codemods.pulumi.expressions import Expression, May
from codemods.python.reading.declarations import fields_of
from codemods.python.reading.effects import effects, is_portable
from codemods.python.reading.located import Located
from codemods.python.reading.mappings import is_starred, keywords, positional
from codemods.python.reading.narrowing import is_tested_for_none
from codemods.python.reading.usage import appended_to, assigned_to
from codemods.python.sdk.inference import literal, may_be
from codemods.python.sdk.normal_form import NormalForms
from codemods.python.sdk.objects import has_one_user, written_objects
from codemods.python.sdk.options import merge_operands
from codemods.python.tracing.frames import Traced
from codemods.tracing.expressions import BaseExpression

_MAX_DEPTH = 8


@dataclass(eq=False)
class PythonExpression(Traced, BaseExpression[Traced]):
    forms: NormalForms

    def __post_init__(self) -> None:
        self.tracer = self.forms.tracer
        self._settle(self, self.line_start)

    @cached_property
    def literal(self) -> object:
        return literal(self)

    @cached_property
    def constant(self) -> object:
        return literal(self.resolved())

    @cached_property
    def opening(self) -> str:
        match self.node:
            case cst.FormattedString([cst.FormattedStringText(text), *_]):
                return text
        return ""

    @cached_property
    def may(self) -> May:
        found = may_be(self)
        is_there = May.NONE in found and (
            merge_operands(self.resolved()) or is_tested_for_none(self)
        )
        return found & ~May.NONE if is_there else found

    @cached_property
    def is_null(self) -> bool:
        return self.tracer.is_null(self)

    @cached_property
    def is_list(self) -> bool:
        return isinstance(self.tracer.resolve(self).node, cst.List)

    @property
    def is_typed_as_texts(self) -> bool | None:
        sides = {each.strip().rpartition(".")[2] for each in self.annotation.split("|")} - {"None"}
        return sides <= {"list[str]", "List[str]", "Sequence[str]"} if self.annotation else None

    @cached_property
    def items(self) -> list[Expression] | None:
        is_listed = isinstance(self.node, cst.List | cst.Tuple)
        return [*self.members] if is_listed and not any(map(is_starred, self.members)) else None

    @cached_property
    def elements(self) -> list[Expression]:
        return list(map(self.wrap, self._elements(self, _MAX_DEPTH)))

    @cached_property
    def fields(self) -> dict[str, Expression] | None:
        found = self._fields(self.tracer.resolve(self))
        return None if found is None else {key: self.wrap(each) for key, each in found.items()}

    @cached_property
    def objects(self) -> list[tuple[Expression, dict[str, Expression], bool]]:
        found = ((each, keywords(each)) for each in written_objects(self))
        return [
            (self.anywhere(x), {k: self.anywhere(v) for k, v in y.entries.items()}, not y.unread)
            for x, y in found
        ]

    @property
    def is_tested_for(self) -> bool:
        around = self.enclosing(cst.Call, cst.Comparison, cst.MatchClass)
        if around and isinstance(around.node, cst.Call):
            return around.callee in ("builtins.isinstance", "builtins.issubclass")
        return around is not None

    @property
    def narrowed_variable(self) -> str | None:
        return None

    @property
    def may_be_flag_or_number(self) -> bool:
        return False

    @property
    def is_base_class(self) -> bool:
        return isinstance(self.parent.parent.node, cst.ClassDef)

    @property
    def has_one_user(self) -> bool:
        return has_one_user(self)

    @cached_property
    def choice(self) -> tuple[Expression, Expression, Expression] | None:
        match self.node:
            case cst.IfExp(test, body, orelse):
                return self.at(test), self.at(body), self.at(orelse)
        return None

    @cached_property
    def comparison(self) -> tuple[Expression, Expression, bool] | None:
        match self.node:
            case cst.Comparison(
                left, [cst.ComparisonTarget(cst.Equal() | cst.NotEqual() as how, right)]
            ):
                return self.at(left), self.at(right), isinstance(how, cst.Equal)
        return None

    @cached_property
    def logic(self) -> tuple[str, list[Expression]] | None:
        match self.node:
            case cst.UnaryOperation(cst.Not(), operand):
                return "not", [self.at(operand)]
            case cst.BooleanOperation(left, how, right):
                return "and" if isinstance(how, cst.And) else "or", [self.at(left), self.at(right)]
        return None

    @cached_property
    def effects(self) -> list[Expression]:
        return [*effects(self)]

    @cached_property
    def sdk_name(self) -> str:
        resolved = self.tracer.resolve(self)
        return resolved.callee or resolved.qualified_name

    @cached_property
    def urn_parts(self) -> dict[str, Expression]:
        given = self.tracer.keywords(self.tracer.resolve(self), ("name", "type_", "parent"))
        return {name.removesuffix("_"): self.wrap(each) for name, each in given.entries.items()}

    @cached_property
    def looked_up(self) -> tuple[str, dict[str, Expression], str] | None:
        read = self.tracer.resolve(self)
        if not isinstance(read.node, cst.Attribute):
            return None
        call = self.tracer.resolve(read.at(read.node.value))
        if not call.callee.startswith("pulumi_") or ".get" not in call.callee:
            return None
        given = self.tracer.keywords(call, ("resource_name", "id") * call.callee.endswith(".get"))
        arguments = {name: self.wrap(each) for name, each in given.entries.items()}
        return call.callee, arguments, read.node.attr.value

    @cached_property
    def identity(self) -> Hashable:
        resolved = self.resolved()
        return resolved.string or (resolved.code, resolved.scope.node)

    def contains(self, other: Expression) -> bool:
        return self.holds(python(other))

    def is_portable(self, to: Expression) -> bool:
        return is_portable(self, python(to))

    def at(self, node: cst.CSTNode) -> Self:
        return type(self)(self.file, node, self.frame, self.forms)

    def wrap(self, traced: Traced) -> Expression:
        return expression(self.forms, traced)

    def anywhere(self, code: Located) -> Expression:
        """Other code of the same program, in any run."""
        return self.wrap(self.tracer.anywhere(code))

    def _elements(self, listed: Traced, depth: int) -> Iterator[Traced]:
        resolved = self.tracer.resolve(listed)
        if (known := self.tracer.items(resolved)) is not None and not self._fields(resolved):
            yield from (each for each in known if isinstance(each, Traced))
        elif depth and isinstance(resolved.node, cst.List | cst.Tuple):
            for each in resolved.members:
                yield from self._elements(each, depth - 1) if is_starred(each) else [each]
        elif depth and (parts := self._possible_parts(resolved)):
            for each, is_list in parts:
                yield from self._elements(each, depth - 1) if is_list else [each]
        elif resolved.dotted != "None":
            yield listed

    def _possible_parts(self, listed: Traced) -> list[tuple[Traced, bool]]:
        """Of a list that depends on what isn't known: each with whether it is a list itself."""
        if isinstance(listed.node, cst.IfExp | cst.BooleanOperation | cst.BinaryOperation):
            return [(each, True) for each in listed.sides]
        if isinstance(listed.node, cst.ListComp):
            return [
                (x, False) for x in self.tracer.runs_of(listed.at(listed.node.elt), listed.frame)
            ]
        if (alternatives := self.tracer.step(listed)) or (added := appended_to(listed)) is None:
            return [(each, True) for each in alternatives or ()]
        firsts = self.tracer.all_runs(assigned_to(listed) or (), listed.frame)
        items = self.tracer.all_runs(added, listed.frame) if firsts else []
        return [*((each, True) for each in firsts), *((each, False) for each in items)]

    def _fields(self, traced: Traced) -> dict[str, Traced] | None:
        """A dictionary and an Args object say the same."""
        is_object = isinstance(traced.node, cst.Call) and not self.forms.is_resource(traced)
        classes = self.tracer.classes_of(traced) if is_object else []
        if not (classes or traced.callee.endswith(("Args", "ArgsDict"))):
            return self.tracer.entries(traced)
        if constructor := self.tracer.enter(traced):
            return None if constructor.frame.unread else dict(constructor.frame.values)
        found = self.tracer.keywords(traced, names := fields_of(classes))
        return None if found.unread or len(positional(traced)) > len(names) else found.entries


def expression(forms: NormalForms, traced: Traced) -> PythonExpression:
    return PythonExpression(traced.file, traced.node, traced.frame, forms)


def python(given: Expression) -> PythonExpression:
    """One that this adapter handed out."""
    assert isinstance(given, PythonExpression)
    return given
