"""`pulumi.expressions.Expression`, for Python."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property

import libcst as cst

from codemods.pulumi.expressions import Expression, May
from codemods.python.reading.classes import fields_of
from codemods.python.reading.effects import effects, is_portable
from codemods.python.reading.located import Located
from codemods.python.reading.mappings import positional
from codemods.python.reading.scopes import dotted
from codemods.python.sdk.inference import literal, may_be
from codemods.python.sdk.normal_form import NormalForms
from codemods.python.sdk.options import merge_operands
from codemods.python.tracing.constants import entries, items, named_arguments
from codemods.python.tracing.frames import Traced
from codemods.renames import Value

_MAX_DEPTH = 8


@dataclass(unsafe_hash=True)
class PythonExpression:
    forms: NormalForms
    traced: Traced

    def __post_init__(self) -> None:
        self.located = here = self.traced.value
        self.path = here.file.path
        self.position = self.path, here.file.start(here.node)
        # The tracer makes up nodes, such as a loop's index, that are nowhere in the text.
        self.code = here.code if here.file.parent(here.node) else ""
        self.line, self.column = here.file.line(here.node), here.file.column(here.node)

    @cached_property
    def excerpt(self) -> str:
        return self.located.excerpt

    @cached_property
    def literal(self) -> object:
        return literal(self.located)

    @cached_property
    def constant(self) -> object:
        return literal(self.located.resolved())

    @cached_property
    def text(self) -> str | None:
        return self.forms.tracer.text(self.traced)

    @cached_property
    def sketch(self) -> str:
        pieces = self.forms.tracer.pieces(self.traced)
        return "".join(p if isinstance(p, str) else f"{{{_shown(p.value)}}}" for p in pieces)

    @cached_property
    def opening(self) -> str:
        match self.located.node:
            case cst.FormattedString([cst.FormattedStringText(text), *_]):
                return text
        return ""

    @cached_property
    def may(self) -> May:
        found = may_be(self.located)
        return found & ~May.NONE if merge_operands(self.located.resolved()) else found

    @cached_property
    def is_null(self) -> bool:
        return dotted(self._resolved.node) == "None"

    @cached_property
    def is_list(self) -> bool:
        return isinstance(self._resolved.node, cst.List)

    @cached_property
    def items(self) -> list[Expression] | None:
        match self.located.node:
            case cst.List(parts) | cst.Tuple(parts) if all(type(x) is cst.Element for x in parts):
                return [self.at(self.traced.at(part.value)) for part in parts]
        return None

    @cached_property
    def elements(self) -> list[Expression]:
        return list(map(self.at, self._elements(self.traced, _MAX_DEPTH)))

    @cached_property
    def fields(self) -> dict[str, Expression] | None:
        found = self._fields(self._resolved)
        return None if found is None else {key: self.at(each) for key, each in found.items()}

    @cached_property
    def effects(self) -> list[Expression]:
        return [self.at(self.traced.at(each)) for each in effects(self.located)]

    @cached_property
    def sdk_name(self) -> str | None:
        return self._resolved.value.callee or self._resolved.value.qualified_name

    @cached_property
    def urn_parts(self) -> dict[str, Expression]:
        call = self._resolved
        assert isinstance(call.node, cst.Call)
        in_order = (call.at(arg.value) for arg in positional(call.node))
        given = dict(zip(("name", "type_", "parent"), in_order, strict=False))
        given |= named_arguments(self.forms.tracer, call)[0]
        return {name.removesuffix("_"): self.at(each) for name, each in given.items()}

    @cached_property
    def identity(self) -> Hashable:
        resolved = self.located.resolved()
        return resolved.string or (resolved.code, resolved.file.scopes.scope(resolved.node))

    @cached_property
    def value(self) -> Value:
        return self.forms.of(self.traced)

    @cached_property
    def as_name(self) -> Value:
        return self.forms.as_name(self.traced)

    def contains(self, other: Expression) -> bool:
        outer, inner = self.located, python(other).located
        return outer.file is inner.file and outer.file.contains(outer.node, inner.node)

    def is_portable(self, to: Expression) -> bool:
        return is_portable(self.located, python(to).located)

    def at(self, traced: Traced) -> Expression:
        return PythonExpression(self.forms, traced)

    def anywhere(self, code: Located) -> Expression:
        """Other code of the same program, in any run."""
        return self.at(self.forms.tracer.anywhere(code))

    @cached_property
    def _resolved(self) -> Traced:
        return self.forms.tracer.resolve(self.traced)

    def _elements(self, listed: Traced, depth: int) -> Iterator[Traced]:
        resolved = self.forms.tracer.resolve(listed)
        if (known := items(self.forms.tracer, resolved)) is not None and not self._fields(resolved):
            yield from (each for each in known if isinstance(each, Traced))
        elif depth and isinstance(resolved.node, cst.List | cst.Tuple):
            for element in resolved.node.elements:
                inner, is_one = resolved.at(element.value), isinstance(element, cst.Element)
                yield from [inner] if is_one else self._elements(inner, depth - 1)
        else:
            yield listed

    def _fields(self, traced: Traced) -> dict[str, Traced] | None:
        """A dictionary and an Args object say the same."""
        tracer = self.forms.tracer
        if not isinstance(traced.node, cst.Call) or self.forms.is_resource(traced):
            return entries(tracer, traced)
        classes = tracer.classes_of(traced)
        if not classes and not (traced.value.callee or "").endswith(("Args", "ArgsDict")):
            return entries(tracer, traced)
        if constructor := tracer.enter(traced):
            return dict(constructor.frame.values)
        found, is_complete = named_arguments(tracer, traced)
        in_order = [traced.at(arg.value) for arg in positional(traced.node)]
        names = fields_of(classes)
        is_complete &= len(in_order) <= len(names)
        return found | dict(zip(names, in_order, strict=False)) if is_complete else None


def python(expression: Expression) -> PythonExpression:
    """One that this adapter handed out."""
    assert isinstance(expression, PythonExpression)
    return expression


def _shown(piece: Located) -> str:
    return piece.excerpt.strip("{}") if piece.file.parent(piece.node) else "..."
