"""Text, numbers, truth values, lists and dictionaries, as far as the code of one run shows them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import suppress
from string import Formatter

import libcst as cst

from codemods.python.reading.located import Located
from codemods.python.reading.mappings import is_dictionary, positional
from codemods.python.reading.scopes import dotted
from codemods.python.tracing.frames import Frame, Traced

Piece = str | Traced
_MAX_PIECES = 1000
_TEXT_METHODS = frozenset(
    {"lower", "upper", "title", "capitalize", "replace", "strip", "removeprefix", "removesuffix"}
)
_TRUTHS = {"True": True, "False": False, "None": False}
Item = Traced | list["Item"]
"""A list is a tuple that the code doesn't spell out, such as a pair from `enumerate`."""

_MAX_RANGE = 2000


class Constants(ABC):
    def __init__(self) -> None:
        self._pieces: dict[Traced, list[Piece]] = {}

    @abstractmethod
    def resolve(self, traced: Traced) -> Traced:
        """The expression that it comes down to, for as long as there is just one."""

    @abstractmethod
    def runs_of(self, code: Located, seen_from: Frame) -> list[Traced]:
        """The code in each of its runs: none in a dead branch, and one for each item of a loop."""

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


def template(tracer: Constants, traced: Traced) -> list[Piece] | None:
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


def _called(tracer: Constants, call: Traced, node: cst.Call) -> list[Piece] | None:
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


def items(tracer: Constants, collection: Traced) -> list[Item] | None:
    """What a loop over it gets, or None if the code doesn't show all of it."""
    collection = tracer.resolve(collection)
    match node := collection.node:
        case cst.List() | cst.Tuple() | cst.Set():
            found: list[Item] = []
            for element in node.elements:
                inner = collection.at(element.value)
                more = items(tracer, inner) if isinstance(element, cst.StarredElement) else [inner]
                if more is None:
                    return None
                found += more
            return found
        case cst.ListComp() | cst.GeneratorExp() if runs := _runs(tracer, collection, node.elt):
            return list(runs)
        case cst.BinaryOperation(operator=cst.Add()):
            left, right = (items(tracer, collection.at(x)) for x in (node.left, node.right))
            return None if left is None or right is None else [*left, *right]
        case cst.Call(cst.Attribute(owner, cst.Name("items" | "keys" | "values" as view)), []):
            return _view(tracer, collection.at(owner), view)
        case cst.Call() if not is_dictionary(collection.value):
            return _built(tracer, collection, node)
    return _view(tracer, collection, "keys")


def entries(tracer: Constants, dictionary: Traced) -> dict[str, Traced] | None:
    """By key, or None if the code doesn't show all of them."""
    dictionary = tracer.resolve(dictionary)
    node = dictionary.node
    if isinstance(node, cst.DictComp):
        runs = _runs(tracer, dictionary, node.value) or []
        keys = [tracer.text(run.at(node.key)) for run in runs]
        return dict(zip(map(str, keys), runs, strict=True)) if keys and None not in keys else None
    if not is_dictionary(dictionary.value) or (isinstance(node, cst.Call) and positional(node)):
        return None
    found, is_complete = named_arguments(tracer, dictionary)
    return found if is_complete else None


def named_arguments(tracer: Constants, holder: Traced) -> tuple[dict[str, Traced], bool]:
    """A call's keywords or a dictionary's entries, and whether those are all."""
    node = holder.node
    assert isinstance(node, cst.Call | cst.Dict)
    found: dict[str, Traced] = {}
    is_complete = True
    for item in node.args if isinstance(node, cst.Call) else node.elements:
        inner = holder.at(item.value)
        more: dict[str, Traced] | None = {}
        if isinstance(item, cst.DictElement):
            key = tracer.text(holder.at(item.key))
            more = None if key is None else {key: inner}
        elif not isinstance(item, cst.Arg) or item.star == "**":
            more = entries(tracer, inner)
        elif item.keyword:
            more = {item.keyword.value: inner}
        is_complete &= more is not None
        found |= more or {}
    return found, is_complete


def unpacked(tracer: Constants, target: cst.CSTNode, item: Item) -> dict[str, Traced]:
    """What an assignment of the item to the target gives each name."""
    if isinstance(target, cst.Name):
        return {target.value: item} if isinstance(item, Traced) else {}
    parts = items(tracer, item) if isinstance(item, Traced) else item
    elements = getattr(target, "elements", ())
    if parts is None or len(parts) != len(elements):
        return {}
    return {
        name: value
        for element, part in zip(elements, parts, strict=True)
        if isinstance(element, cst.Element)
        for name, value in unpacked(tracer, element.value, part).items()
    }


def _runs(tracer: Constants, comprehension: Traced, result: cst.CSTNode) -> list[Traced] | None:
    """The result for each item, unless a filter or an unknown item hides some."""
    file = comprehension.value.file
    runs = tracer.runs_of(comprehension.value.at(result), comprehension.frame)
    is_known = not any(run.frame.is_unknown for run in runs)
    return runs if is_known and not file.within(comprehension.node, cst.CompIf) else None


def _view(tracer: Constants, dictionary: Traced, view: str) -> list[Item] | None:
    found = entries(tracer, dictionary)
    if found is None:
        return None
    pairs = [(value.at(cst.SimpleString(repr(key))), value) for key, value in found.items()]
    return [list(pair) if view == "items" else pair[view == "values"] for pair in pairs]


def _built(tracer: Constants, call: Traced, node: cst.Call) -> list[Item] | None:
    given = [call.at(arg.value) for arg in node.args]
    builtin = (call.value.callee or "").removeprefix("builtins.")
    if not given or any(arg.star for arg in node.args):
        return None
    if builtin == "range":
        limits = [number for each in given if (number := tracer.integer(each)) is not None]
        is_known = len(limits) == len(given) <= 2 and 0 <= min(limits) <= max(limits) <= _MAX_RANGE
        return [_number(call, n) for n in range(*limits)] if is_known else None
    if builtin in ("list", "tuple"):
        return items(tracer, given[0])
    if builtin == "enumerate":
        start = tracer.integer(given[1]) if len(given) > 1 else 0
        counted = items(tracer, given[0])
        if start is not None and counted is not None:
            return [[_number(call, n), item] for n, item in enumerate(counted, start)]
    if builtin == "zip":
        columns = [items(tracer, call.at(arg.value)) for arg in positional(node)]
        if None not in columns:
            return [list(row) for row in zip(*(each or [] for each in columns), strict=False)]
    return None


def _number(near: Traced, number: int) -> Traced:
    return near.at(cst.Integer(str(number)))
