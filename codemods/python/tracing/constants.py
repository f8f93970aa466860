"""Text and numbers, as far as the code of one run shows them."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from operator import add, mul, sub
from string import Formatter

import libcst as cst

from codemods.python.reading.declarations import prints_unlike_its_value
from codemods.python.reading.mappings import is_starred
from codemods.python.tracing.containers import Containers
from codemods.python.tracing.frames import Traced
from codemods.tracing.frames import asked_once

Piece = str | Traced
_ARITHMETIC: dict[type, Callable[[int, int], int]] = {
    cst.Add: add,
    cst.Subtract: sub,
    cst.Multiply: mul,
}


class Constants(Containers):
    def integer(self, traced: Traced, depth: int = 8) -> int | None:
        traced = self.resolve(traced)
        match node := traced.node:
            case cst.Integer():
                return node.evaluated_value
            case cst.UnaryOperation(cst.Minus(), cst.Integer() as number):
                return -number.evaluated_value
            case cst.BinaryOperation(operator=how) if depth and type(how) in _ARITHMETIC:
                left, right = (self.integer(side, depth - 1) for side in traced.sides)
                return (
                    None if left is None or right is None else _ARITHMETIC[type(how)](left, right)
                )
        return None

    def template(self, traced: Traced) -> list[Piece] | None:
        match node := traced.node:
            case cst.SimpleString():
                return None if (text := traced.string) is None else [text]
            case cst.FormattedString():
                return [_field(traced, node, part) for part in node.parts]
            case cst.ConcatenatedString() | cst.BinaryOperation(operator=cst.Add()):
                return [*traced.sides]
            case cst.AugAssign(target, cst.AddAssign(), value):
                return [traced.at(target), traced.at(value)]
            case cst.BinaryOperation(operator=cst.Modulo()):
                pattern, right = traced.sides
                values = right.members if isinstance(right.node, cst.Tuple) else [right]
                text = pattern.string or "%"
                if text.count("%") == text.count("%s") == len(values):
                    first, *rest = text.split("%s")
                    return [first, *(x for pair in zip(values, rest, strict=True) for x in pair)]
            case cst.Call() if not any(map(is_starred, traced.members)):
                return self._called(traced)
        return None

    @asked_once
    def _split(self, traced: Traced) -> list[Piece] | None:
        if (number := self.integer(traced)) is not None:
            return [str(number)]
        if (parts := self.template(traced)) is None:
            return [self._padded(traced) or traced]
        found = [x for p in parts for x in self._pieces_in(p, traced)]
        # `i + 1` is a sum, and not the text of `i` followed by "1".
        is_added = isinstance(getattr(traced.node, "operator", None), cst.Add | cst.AddAssign)
        numbers = (self.integer(part) for part in parts if isinstance(part, Traced))
        return None if is_added and any(each is not None for each in numbers) else found

    def _pieces_in(self, part: Piece, whole: Traced) -> list[Piece]:
        if isinstance(part, str):
            return [part]
        is_shown = (
            isinstance(whole.node, cst.FormattedString | cst.Call) and whole.method[1] != "join"
        )
        # How most enums print depends on the version of Python.
        return (
            [part]
            if is_shown and prints_unlike_its_value(self.resolve(part))
            else self.pieces(part)
        )

    def _padded(self, field: Traced) -> str | None:
        match field.node:
            case cst.FormattedStringExpression(value, None, [cst.FormattedStringText(spec)]):
                with suppress(TypeError, ValueError):
                    return format(self.integer(field.at(value)), spec) if len(spec) < 4 else None
        return None

    def _called(self, call: Traced) -> list[Piece] | None:
        given, (owner, method) = call.members, call.method
        if call.callee == "pulumi.Output.concat" or (call.callee, len(given)) == (
            "builtins.str",
            1,
        ):
            return [*given]
        if method == "format":
            pattern = given.pop(0) if call.callee == "pulumi.Output.format" and given else owner
            fields = {str(n): each for n, each in enumerate(given)} | self.keywords(call).entries
            with suppress(KeyError, ValueError):
                return list(_formatted(pattern.string or "{", fields))
        if method == "join" and isinstance(owner.node, cst.SimpleString) and len(given) == 1:
            joined = self.items(given[0]) or [[]]
            parts = [x for each in joined if isinstance(each, Traced) for x in (owner, each)]
            return [*parts[1:]] if len(parts) == 2 * len(joined) else None
        return None


def _field(traced: Traced, string: cst.FormattedString, part: cst.CSTNode) -> Piece:
    if isinstance(part, cst.FormattedStringText):
        # The space keeps a last quote or backslash from meeting the closing quote.
        body = part.value.replace("{{", "{").replace("}}", "}") + " "
        plain = cst.SimpleString(string.start.lower().replace("f", "") + body + string.end)
        return (traced.at(plain).string or body)[:-1]
    assert isinstance(part, cst.FormattedStringExpression)
    is_plain = not (part.conversion or part.format_spec or part.equal)
    return traced.at(part.expression if is_plain else part)


def _formatted(pattern: str, fields: dict[str, Traced]) -> Iterator[Piece]:
    position = 0
    for text, name, spec, conversion in Formatter().parse(pattern):
        yield text
        if spec or conversion:
            raise ValueError(spec)
        if name is not None:
            yield fields[name or str(position)]
            position += 1
