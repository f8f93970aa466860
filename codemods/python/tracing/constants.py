"""Text, numbers and truth values, as far as the code of one run shows them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from string import Formatter
from typing import TYPE_CHECKING

import libcst as cst

from codemods.python.reading.bindings import dotted
from codemods.python.tracing.collections import items, named_arguments
from codemods.python.tracing.frames import Bound

if TYPE_CHECKING:
    from codemods.python.tracing.tracer import Tracer

Piece = str | Bound
_MAX_PIECES = 1000
_TEXT_METHODS = frozenset(
    {"lower", "upper", "title", "capitalize", "replace", "strip", "removeprefix", "removesuffix"}
)
_TRUTHS = {"True": True, "False": False, "None": False}


class Constants:
    def __init__(self, tracer: Tracer) -> None:
        self._tracer = tracer
        self._pieces: dict[Bound, list[Piece]] = {}

    def pieces(self, bound: Bound) -> list[Piece]:
        """A string as its literal text, and between that the expressions that can't be read."""
        bound = self._tracer.resolve(bound)
        if bound not in self._pieces:
            self._pieces[bound] = [bound]
            found = self._split(bound)
            self._pieces[bound] = found if len(found) <= _MAX_PIECES else [bound]
        return self._pieces[bound]

    def text(self, bound: Bound) -> str | None:
        texts = [piece for piece in self.pieces(bound) if isinstance(piece, str)]
        return "".join(texts) if len(texts) == len(self.pieces(bound)) else None

    def integer(self, bound: Bound, depth: int = 8) -> int | None:
        bound = self._tracer.resolve(bound)
        match node := bound.node:
            case cst.Integer():
                return node.evaluated_value
            case cst.BinaryOperation(operator=cst.Add()) if depth:
                left, right = (
                    self.integer(bound.at(x), depth - 1) for x in (node.left, node.right)
                )
                return None if left is None or right is None else left + right
        return None

    def truth(self, bound: Bound) -> bool | None:
        bound = self._tracer.resolve(bound)
        match node := bound.node:
            case cst.Name():
                return _TRUTHS.get(node.value)
            case cst.UnaryOperation(cst.Not(), operand):
                truth = self.truth(bound.at(operand))
                return None if truth is None else not truth
            case cst.Comparison(left, [cst.ComparisonTarget(operator, right)]):
                equal = self._equal(bound.at(left), bound.at(right))
                if equal is not None and isinstance(operator, cst.Is | cst.Equal):
                    return equal
                if equal is not None and isinstance(operator, cst.IsNot | cst.NotEqual):
                    return not equal
            case cst.SimpleString() | cst.FormattedString():
                return True if any(isinstance(p, str) and p for p in self.pieces(bound)) else None
            case cst.Call() if bound.value.callee == "pulumi.ResourceOptions":
                return True
        return None

    def _equal(self, left: Bound, right: Bound) -> bool | None:
        if dotted(right.node) == "None":
            is_none = dotted(self._tracer.resolve(left).node) == "None"
            return is_none or (False if self.truth(left) is not None else None)
        a, b = self.text(left), self.text(right)
        return None if a is None or b is None else a == b

    def _split(self, bound: Bound) -> list[Piece]:
        if (number := self.integer(bound)) is not None:
            return [str(number)]
        parts = template(self._tracer, bound)
        if parts is None:
            return [self._computed(bound) or bound]
        found = [
            p for part in parts for p in ([part] if isinstance(part, str) else self.pieces(part))
        ]
        # `i + 1` is a sum, and not the text of `i` followed by "1".
        is_sum = isinstance(getattr(bound.node, "operator", None), cst.Add | cst.AddAssign) and any(
            self.integer(part) is not None for part in parts if isinstance(part, Bound)
        )
        return [bound] if is_sum else found

    def _computed(self, bound: Bound) -> str | None:
        match bound.node:
            case cst.FormattedStringExpression(
                expression, None, [cst.FormattedStringText(spec)]
            ) if (number := self.integer(bound.at(expression))) is not None and len(spec) < 4:
                with suppress(ValueError):
                    return format(number, spec)
            case cst.Call(cst.Attribute(owner, cst.Name(method)), args) if method in _TEXT_METHODS:
                texts = [self.text(bound.at(each)) for each in (owner, *(a.value for a in args))]
                with suppress(TypeError):
                    return str(getattr(str, method)(*texts)) if None not in texts else None
        return None


def template(tracer: Tracer, bound: Bound) -> list[Piece] | None:
    """The text and the expressions that a string is put together from; None for other code."""
    match node := bound.node:
        case cst.SimpleString():
            return None if (text := bound.value.string) is None else [text]
        case cst.FormattedString():
            return [_field(bound, node, part) for part in node.parts]
        case cst.ConcatenatedString() | cst.BinaryOperation(operator=cst.Add()):
            return [bound.at(node.left), bound.at(node.right)]
        case cst.AugAssign(target, cst.AddAssign(), value):
            return [bound.at(target), bound.at(value)]
        case cst.BinaryOperation(left, cst.Modulo(), right):
            values = [e.value for e in right.elements] if isinstance(right, cst.Tuple) else [right]
            text = bound.value.at(left).string or "%"
            if text.count("%") == text.count("%s") == len(values):
                first, *rest = text.split("%s")
                pairs = zip(map(bound.at, values), rest, strict=True)
                return [first, *(piece for pair in pairs for piece in pair)]
        case cst.Call() if not any(arg.star for arg in node.args):
            return _called(tracer, bound, node)
    return None


def _field(bound: Bound, string: cst.FormattedString, part: cst.CSTNode) -> Piece:
    if isinstance(part, cst.FormattedStringText):
        body = part.value.replace("{{", "{").replace("}}", "}")
        prefix = string.prefix.replace("f", "")
        text = bound.value.at(
            cst.SimpleString(f"{prefix}{string.quote}{body} {string.quote}")
        ).string
        return (text or f"{body} ")[:-1]
    assert isinstance(part, cst.FormattedStringExpression)
    is_plain = not (part.conversion or part.format_spec or part.equal)
    return bound.at(part.expression if is_plain else part)


def _called(tracer: Tracer, call: Bound, node: cst.Call) -> list[Piece] | None:
    given = [call.at(arg.value) for arg in node.args]
    callee = call.value.callee
    if callee == "pulumi.Output.concat" or (callee == "builtins.str" and len(given) == 1):
        return list(given)
    match node.func:
        case cst.Attribute(owner, cst.Name("format")):
            pattern = given.pop(0) if callee == "pulumi.Output.format" and given else call.at(owner)
            named = named_arguments(tracer, call)[0]
            fields = {str(index): each for index, each in enumerate(given)} | named
            with suppress(KeyError, ValueError):
                return list(_formatted(pattern.value.string or "{", fields.__getitem__))
        case cst.Attribute(cst.SimpleString() as owner, cst.Name("join")) if len(given) == 1:
            joined = items(tracer, given[0]) or [[]]
            parts = [
                part
                for each in joined
                if isinstance(each, Bound)
                for part in (call.at(owner), each)
            ]
            return list(parts[1:]) if len(parts) == 2 * len(joined) else None
    return None


def _formatted(pattern: str, field: Callable[[str], Bound]) -> Iterator[Piece]:
    position = 0
    for text, name, spec, conversion in Formatter().parse(pattern):
        yield text
        if spec or conversion:
            raise ValueError(spec)
        if name is not None:
            yield field(name or str(position))
            position += 1
