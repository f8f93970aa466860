"""Text, numbers and truth values, as far as the code of one run shows them."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from string import Formatter

import libcst as cst

from codemods.python.reading.bindings import dotted
from codemods.python.tracing.collections import items, named_arguments
from codemods.python.tracing.frames import Traced, Tracing

Piece = str | Traced
_MAX_PIECES = 1000
_TEXT_METHODS = frozenset(
    {"lower", "upper", "title", "capitalize", "replace", "strip", "removeprefix", "removesuffix"}
)
_TRUTHS = {"True": True, "False": False, "None": False}


class Constants(Tracing):
    def __init__(self) -> None:
        self._pieces: dict[Traced, list[Piece]] = {}

    def pieces(self, traced: Traced) -> list[Piece]:
        """A string as its literal text, and between that the expressions that can't be read."""
        traced = self.resolve(traced)
        if traced not in self._pieces:
            self._pieces[traced] = [traced]
            found = self._split(traced)
            self._pieces[traced] = found if len(found) <= _MAX_PIECES else [traced]
        return self._pieces[traced]

    def text(self, traced: Traced) -> str | None:
        texts = [piece for piece in self.pieces(traced) if isinstance(piece, str)]
        return "".join(texts) if len(texts) == len(self.pieces(traced)) else None

    def integer(self, traced: Traced, depth: int = 8) -> int | None:
        traced = self.resolve(traced)
        match node := traced.node:
            case cst.Integer():
                return node.evaluated_value
            case cst.BinaryOperation(operator=cst.Add()) if depth:
                left, right = (
                    self.integer(traced.at(x), depth - 1) for x in (node.left, node.right)
                )
                return None if left is None or right is None else left + right
        return None

    def truth(self, traced: Traced) -> bool | None:
        traced = self.resolve(traced)
        match node := traced.node:
            case cst.Name():
                return _TRUTHS.get(node.value)
            case cst.UnaryOperation(cst.Not(), operand):
                truth = self.truth(traced.at(operand))
                return None if truth is None else not truth
            case cst.Comparison(left, [cst.ComparisonTarget(operator, right)]):
                equal = self._equal(traced.at(left), traced.at(right))
                if equal is not None and isinstance(operator, cst.Is | cst.Equal):
                    return equal
                if equal is not None and isinstance(operator, cst.IsNot | cst.NotEqual):
                    return not equal
            case cst.SimpleString() | cst.FormattedString():
                return True if any(isinstance(p, str) and p for p in self.pieces(traced)) else None
            case cst.Call() if traced.value.callee == "pulumi.ResourceOptions":
                return True
        return None

    def _equal(self, left: Traced, right: Traced) -> bool | None:
        if dotted(right.node) == "None":
            is_none = dotted(self.resolve(left).node) == "None"
            return is_none or (False if self.truth(left) is not None else None)
        a, b = self.text(left), self.text(right)
        return None if a is None or b is None else a == b

    def _split(self, traced: Traced) -> list[Piece]:
        if (number := self.integer(traced)) is not None:
            return [str(number)]
        parts = template(self, traced)
        if parts is None:
            return [self._computed(traced) or traced]
        found = [
            p for part in parts for p in ([part] if isinstance(part, str) else self.pieces(part))
        ]
        # `i + 1` is a sum, and not the text of `i` followed by "1".
        is_sum = isinstance(
            getattr(traced.node, "operator", None), cst.Add | cst.AddAssign
        ) and any(self.integer(part) is not None for part in parts if isinstance(part, Traced))
        return [traced] if is_sum else found

    def _computed(self, traced: Traced) -> str | None:
        match traced.node:
            case cst.FormattedStringExpression(
                expression, None, [cst.FormattedStringText(spec)]
            ) if (number := self.integer(traced.at(expression))) is not None and len(spec) < 4:
                with suppress(ValueError):
                    return format(number, spec)
            case cst.Call(cst.Attribute(owner, cst.Name(method)), args) if method in _TEXT_METHODS:
                texts = [self.text(traced.at(each)) for each in (owner, *(a.value for a in args))]
                with suppress(TypeError):
                    return str(getattr(str, method)(*texts)) if None not in texts else None
        return None


def template(tracer: Tracing, traced: Traced) -> list[Piece] | None:
    """The text and the expressions that a string is put together from; None for other code."""
    match node := traced.node:
        case cst.SimpleString():
            return None if (text := traced.value.string) is None else [text]
        case cst.FormattedString():
            return [_field(traced, node, part) for part in node.parts]
        case cst.ConcatenatedString() | cst.BinaryOperation(operator=cst.Add()):
            return [traced.at(node.left), traced.at(node.right)]
        case cst.AugAssign(target, cst.AddAssign(), value):
            return [traced.at(target), traced.at(value)]
        case cst.BinaryOperation(left, cst.Modulo(), right):
            values = [e.value for e in right.elements] if isinstance(right, cst.Tuple) else [right]
            text = traced.value.at(left).string or "%"
            if text.count("%") == text.count("%s") == len(values):
                first, *rest = text.split("%s")
                pairs = zip(map(traced.at, values), rest, strict=True)
                return [first, *(piece for pair in pairs for piece in pair)]
        case cst.Call() if not any(arg.star for arg in node.args):
            return _called(tracer, traced, node)
    return None


def _field(traced: Traced, string: cst.FormattedString, part: cst.CSTNode) -> Piece:
    if isinstance(part, cst.FormattedStringText):
        body = part.value.replace("{{", "{").replace("}}", "}")
        prefix = string.prefix.replace("f", "")
        text = traced.value.at(
            cst.SimpleString(f"{prefix}{string.quote}{body} {string.quote}")
        ).string
        return (text or f"{body} ")[:-1]
    assert isinstance(part, cst.FormattedStringExpression)
    is_plain = not (part.conversion or part.format_spec or part.equal)
    return traced.at(part.expression if is_plain else part)


def _called(tracer: Tracing, call: Traced, node: cst.Call) -> list[Piece] | None:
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
                if isinstance(each, Traced)
                for part in (call.at(owner), each)
            ]
            return list(parts[1:]) if len(parts) == 2 * len(joined) else None
    return None


def _formatted(pattern: str, field: Callable[[str], Traced]) -> Iterator[Piece]:
    position = 0
    for text, name, spec, conversion in Formatter().parse(pattern):
        yield text
        if spec or conversion:
            raise ValueError(spec)
        if name is not None:
            yield field(name or str(position))
            position += 1
