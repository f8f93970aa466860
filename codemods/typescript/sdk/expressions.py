"""`pulumi.expressions.Expression`, for TypeScript."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from codemods.pulumi.expressions import Expression, May
from codemods.pulumi.spelling import snake
from codemods.tracing.expressions import BaseExpression
from codemods.typescript.reading.annotations import is_list_of_strings
from codemods.typescript.reading.effects import effects, is_portable
from codemods.typescript.reading.literals import text_of
from codemods.typescript.reading.located import Located
from codemods.typescript.reading.mappings import is_spread, keywords
from codemods.typescript.reading.names import is_providers
from codemods.typescript.reading.scopes import block_around
from codemods.typescript.reading.syntax import Node
from codemods.typescript.sdk.inference import literal, may_be
from codemods.typescript.sdk.inferred import may_be_flag_or_number, narrowed_by
from codemods.typescript.sdk.normal_form import NormalForms
from codemods.typescript.sdk.objects import has_one_user, written_objects
from codemods.typescript.tracing import made_up
from codemods.typescript.tracing.frames import Traced

_MAX_DEPTH = 8
_LOGIC = {"!": "not", "&&": "and", "||": "or"}
_OF_AN_ALIAS = frozenset({"name", "type", "parent", "stack", "project"})


@dataclass(eq=False)
class TypeScriptExpression(Traced, BaseExpression[Traced]):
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
        text = self.bare
        text = text["arguments"] if text.callee == "pulumi.interpolate" else text
        first = text.node.children[:1] if text.kind == "template_string" else []
        return "".join(text_of(x) for x in first if x.kind == "string_fragment")

    @cached_property
    def may(self) -> May:
        return may_be(self)

    @cached_property
    def is_null(self) -> bool:
        return self.tracer.is_null(self)

    @cached_property
    def is_list(self) -> bool:
        return self.tracer.resolve(self).kind == "array"

    @property
    def is_typed_as_texts(self) -> bool | None:
        return is_list_of_strings(self)

    @cached_property
    def items(self) -> list[Expression] | None:
        listed = self.bare
        is_listed = listed.kind == "array" and not any(map(is_spread, made_up.parts(listed)))
        return list(map(self.wrap, made_up.parts(listed))) if is_listed else None

    @cached_property
    def elements(self) -> list[Expression]:
        return list(map(self.wrap, self._elements(self, _MAX_DEPTH)))

    @cached_property
    def fields(self) -> dict[str, Expression] | None:
        if (found := self.tracer.entries(self)) is None:
            return None
        return {key: self.wrap(x) for key, x in found.items() if not self.tracer.is_null(x)}

    @cached_property
    def objects(self) -> list[tuple[Expression, dict[str, Expression], bool]]:
        found = ((each, keywords(each)) for each in written_objects(self))
        return [
            (self.anywhere(x), {k: self.anywhere(v) for k, v in y.entries.items()}, not y.unread)
            for x, y in found
        ]

    @property
    def is_tested_for(self) -> bool:
        around = self.outer.parent
        return around.operator == "instanceof" or (around.access or (self, ""))[1] == "isInstance"

    @property
    def narrowed_variable(self) -> str | None:
        return narrowed_by(Located(self.file, self.node))

    @property
    def may_be_flag_or_number(self) -> bool:
        return may_be_flag_or_number(Located(self.file, self.node))

    @property
    def is_base_class(self) -> bool:
        return self.outer.parent.kind == "extends_clause"

    @property
    def has_one_user(self) -> bool:
        return has_one_user(self)

    @cached_property
    def choice(self) -> tuple[Expression, Expression, Expression] | None:
        if (code := self.bare).kind != "ternary_expression":
            return None
        return code["condition"], code["consequence"], code["alternative"]

    @cached_property
    def comparison(self) -> tuple[Expression, Expression, bool] | None:
        if (code := self.tracer.resolve(self)).operator not in ("===", "!==", "==", "!="):
            return None
        left, right = map(self.wrap, made_up.parts(code))
        return left, right, code.operator.startswith("=")

    @cached_property
    def logic(self) -> tuple[str, list[Expression]] | None:
        word = _LOGIC.get((code := self.tracer.resolve(self)).operator)
        return (word, list(map(self.wrap, made_up.parts(code)))) if word else None

    @cached_property
    def effects(self) -> list[Expression]:
        return [*effects(self)]

    @cached_property
    def sdk_name(self) -> str:
        resolved = self.tracer.resolve(self)
        keys = self.tracer.entries(resolved)
        if keys is not None and _OF_AN_ALIAS.issuperset(keys):
            return "pulumi.Alias"
        return resolved.callee or resolved.qualified_name

    @cached_property
    def urn_parts(self) -> dict[str, Expression]:
        resolved = self.tracer.resolve(self)
        given = dict(zip(("name", "type", "parent"), resolved.members, strict=False))
        if resolved.called:
            found = {name: each for name, each in given.items() if not self.tracer.is_null(each)}
        else:
            found = self.tracer.keywords(resolved).entries
        return {name: self.wrap(each) for name, each in found.items()}

    @cached_property
    def looked_up(self) -> tuple[str, dict[str, Expression], str] | None:
        if not (read := self.tracer.resolve(self).access):
            return None
        call = self.tracer.resolve(read[0])
        if not is_providers(call.callee) or ".get" not in call.callee:
            return None
        given = dict(zip(("resource_name", "id"), call.members, strict=False))
        if not call.callee.endswith(".get"):
            given = self.tracer.keywords(call.members[0]).entries if call.members else {}
        return call.callee, {snake(k): self.wrap(v) for k, v in given.items()}, snake(read[1])

    @cached_property
    def identity(self) -> Hashable:
        resolved = self.resolved()
        homes = tuple(each.binding for each in resolved.definitions) or block_around(resolved.node)
        return resolved.string or (resolved.dotted or resolved.code, homes)

    def contains(self, other: Expression) -> bool:
        return self.holds(typescript(other))

    def is_portable(self, to: Expression) -> bool:
        return is_portable(self, typescript(to))

    def at(self, node: Node) -> Self:
        return type(self)(self.file, node, self.frame, self.forms)

    def wrap(self, traced: Traced) -> Expression:
        return expression(self.forms, traced)

    def anywhere(self, code: Located) -> Expression:
        """Other code of the same program, in any run."""
        return self.wrap(self.tracer.anywhere(code))

    def _elements(self, listed: Traced, depth: int) -> Iterator[Traced]:
        tracer = self.tracer
        resolved = tracer.resolve(listed)
        if (known := tracer.items(resolved)) is not None:
            yield from known
        elif depth and resolved.kind == "array":
            for each in made_up.parts(resolved):
                spread = made_up.parts(each)[0] if is_spread(each) else None
                yield from self._elements(spread, depth - 1) if spread else [each]
        elif depth and (choice := tracer.choice(resolved)):
            for each in choice.values:
                yield from self._elements(each, depth - 1)
        elif resolved.method[1] == "map" and (runs := tracer.callback_runs(resolved)):
            yield from (each for run in runs for each in tracer.results(run))
        elif resolved.kind not in ("undefined", "null", "false"):
            yield listed


def expression(forms: NormalForms, traced: Traced) -> TypeScriptExpression:
    return TypeScriptExpression(traced.file, traced.node, traced.frame, forms)


def typescript(given: Expression) -> TypeScriptExpression:
    """One that this adapter handed out."""
    assert isinstance(given, TypeScriptExpression)
    return given
