"""Text and numbers, as far as the code of one run shows them."""

from typing import Any

from codemods.pulumi.expressions import UNREAD
from codemods.tracing.frames import asked_once
from codemods.typescript.reading.literals import number_in, text_of
from codemods.typescript.tracing.containers import Containers
from codemods.typescript.tracing.frames import Traced

Piece = str | Traced
STRINGS = ("string", "template_string")

_SINGLETONS = {"true": True, "false": False, "null": None, "undefined": None}


class Constants(Containers):
    def plain(self, traced: Traced) -> Any:
        found = self._plain(self.resolve(traced))
        return UNREAD if found is None else found[0]

    def number(self, traced: Traced) -> int | float | None:
        return number_in(self.resolve(traced).node)

    def template(self, traced: Traced) -> list[Piece] | None:
        if traced.kind in STRINGS:
            return [
                x.children[-1] if x.kind == "template_substitution" else text_of(x.node)
                for x in traced.children
            ]
        if traced.operator in ("+", "+=") and traced.kind != "unary_expression":
            return None if self._may_be_a_sum(traced) else [*traced.sides]
        return self._joined_by(traced) if traced.kind == "call_expression" else None

    @asked_once
    def _split(self, traced: Traced) -> list[Piece] | None:
        if isinstance(number := number_in(traced.node), int):
            return [str(number)]
        if (parts := self.template(traced)) is None:
            return None
        return [
            x for part in parts for x in ([part] if isinstance(part, str) else self.pieces(part))
        ]

    @asked_once
    def _plain(self, traced: Traced) -> tuple[Any] | None:
        if traced.kind in _SINGLETONS:
            return (_SINGLETONS[traced.kind],)
        if (number := number_in(traced.node)) is not None:
            return (number,)
        if (text := self.text(traced)) is not None:
            return (text,)
        listed = self.items(traced) if traced.kind == "array" else None
        values = list(map(self.plain, listed or ()))
        return None if listed is None or UNREAD in values else (values,)

    def _may_be_a_sum(self, added: Traced) -> bool:
        """`i + 1` is not the text of `i` followed by "1"."""
        sides = list(map(self.resolve, added.sides))
        is_text = any(self.template(each) is not None for each in sides)
        return not is_text and any(each.kind == "number" for each in sides)

    def _joined_by(self, call: Traced) -> list[Piece] | None:
        (owner, method), given = call.method, self.unspread(call.members)
        if call.callee == "pulumi.interpolate":
            return self.template(call["arguments"])
        if given is None:
            return None
        if call.callee == "pulumi.concat" or (call.callee == "String" and len(given) == 1):
            return [*given]
        if method == "toString" and not given:
            return [owner]
        if method == "concat" and self.resolve(owner).kind in STRINGS:
            return [owner, *given]
        if method == "join" and (items := self.items(owner)) is not None:
            between: Piece = given[0] if given else ","
            return [x for each in items for x in (between, "" if self.is_null(each) else each)][1:]
        return None
