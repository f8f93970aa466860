"""Values that one run shows in full, what Python computes from them, and what is true."""

import operator
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import libcst as cst

from codemods.pulumi.expressions import UNREAD
from codemods.python.reading.declarations import is_enum_member
from codemods.python.reading.mappings import is_dictionary, is_starred, positional
from codemods.python.tracing.constants import Constants
from codemods.python.tracing.containers import LoopItem
from codemods.python.tracing.frames import Traced
from codemods.python.tracing.made_up import written_out
from codemods.tracing.frames import asked_once

_SINGLETONS = {"True": True, "False": False, "None": None}
_TEXT_METHODS = frozenset(
    {
        *("lower", "upper", "title", "capitalize", "casefold", "replace", "zfill", "join"),
        *("strip", "lstrip", "rstrip", "removeprefix", "removesuffix", "startswith", "endswith"),
        *("split", "rsplit", "partition", "rpartition"),
    }
)
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    f"builtins.{each.__name__}": each for each in (int, min, max, sorted)
}
_OPERATORS: dict[type, Callable[[Any, Any], bool]] = {
    **dict.fromkeys((cst.Equal, cst.Is), operator.eq),
    **dict.fromkeys((cst.NotEqual, cst.IsNot), operator.ne),
    cst.In: lambda item, collection: item in collection,
    cst.NotIn: lambda item, collection: item not in collection,
    cst.LessThan: operator.lt,
    cst.LessThanEqual: operator.le,
    cst.GreaterThan: operator.gt,
    cst.GreaterThanEqual: operator.ge,
}
_COLLECTIONS = (cst.List, cst.Tuple, cst.Set, cst.ListComp, cst.SetComp)
_NEVER_EMPTY = ("pulumi.ResourceOptions", "pulumi.Alias", "json.dumps")
_MAX_TEXT = 10_000


class Computing(Constants):
    def plain(self, traced: Traced) -> Any:
        traced = self.resolve(traced)
        if (found := self._plain(traced)) is None:
            return UNREAD
        return found[0]

    def computed(self, traced: Traced) -> Traced | None:
        """The result of a call or a slice that needs nothing but what is known."""
        with suppress(TypeError, ValueError, IndexError, OverflowError):
            result = self._result(traced)
            if result is not UNREAD and len(repr(result)) <= _MAX_TEXT:
                return traced.at(written_out(result))
        return None

    @asked_once
    def truth(self, traced: Traced) -> bool | None:
        traced = self.resolve(traced)
        match node := traced.node:
            case cst.UnaryOperation(cst.Not(), operand):
                truth = self.truth(traced.at(operand))
                return None if truth is None else not truth
            case cst.BooleanOperation():  # `resolve` has gone on where the left side is known
                decisive = isinstance(node.operator, cst.Or)
                return decisive if self.truth(traced.at(node.right)) is decisive else None
            case cst.Comparison(left, [cst.ComparisonTarget(how, right)]):
                return self._compared(traced.at(left), type(how), traced.at(right))
            case cst.Call(args=[only]) if traced.callee == "builtins.bool":
                return self.truth(traced.at(only.value))
            case cst.Call(args=[_, _]) if traced.callee == "builtins.isinstance":
                return self._is_instance(*map(self.resolve, traced.members))
        if len(alternatives := self.step(traced) or ()) > 1:
            truths = set(map(self.truth, alternatives))
            return truths.pop() if len(truths) == 1 else None
        return self._is_filled(traced)

    def is_null(self, traced: Traced) -> bool:
        return self.resolve(traced).dotted == "None"

    def _outcome(self, test: Traced) -> bool | None:
        return self._is_taken(test) if isinstance(test.node, cst.MatchCase) else self.truth(test)

    def _is_taken(self, case: Traced) -> bool | None:
        """Whether a `match` goes to this `case`."""
        match = case.parent.node
        assert isinstance(match, cst.Match)
        subject, answer = self.plain(case.at(match.subject)), True
        for each in match.cases:
            fits = self._fits(subject, case.at(each.pattern))
            fits = fits and self.truth(case.at(each.guard)) if each.guard else fits
            if each is case.node:
                return fits and (answer or None)
            if fits:
                return False
            answer &= fits is not None
        return None

    def _is_instance(self, value: Traced, cls: Traced) -> bool | None:
        if not (isinstance(cls.node, cst.ClassDef) and isinstance(value.node, cst.Call)):
            return None
        classes = self.classes_of(value)
        return any(each.node is cls.node for each in classes) if classes else None

    def _fits(self, subject: Any, pattern: Traced) -> bool | None:
        match pattern.node:
            case cst.MatchAs(None):
                return True
            case cst.MatchValue(value) | cst.MatchSingleton(value):
                wanted = self.plain(pattern.at(value))
                return None if UNREAD in (subject, wanted) else subject == wanted
            case cst.MatchOr(patterns):
                found = [self._fits(subject, pattern.at(each.pattern)) for each in patterns]
                return True if any(found) else None if None in found else False
        return None

    @asked_once
    def _plain(self, traced: Traced) -> tuple[Any] | None:
        if traced.dotted in _SINGLETONS:
            return (_SINGLETONS[traced.dotted],)
        if (number := self.integer(traced)) is not None:
            return (number,)
        if (text := self.text(traced)) is not None:
            return (text,)
        listed = self._listed(self.items(traced)) if self._is_list(traced) else UNREAD
        return None if listed is UNREAD else (listed,)

    def _is_list(self, traced: Traced) -> bool:
        return self.entries(traced) is None and not isinstance(traced.node, cst.ClassDef)

    def _listed(self, items: list[LoopItem] | None) -> Any:
        values = [self.plain(x) if isinstance(x, Traced) else self._listed(x) for x in items or ()]
        return UNREAD if items is None or UNREAD in values else values

    def _is_filled(self, value: Traced) -> bool | None:
        if is_enum_member(value):
            return None
        if type(value.node) in _COLLECTIONS and not all(map(is_starred, value.members)):
            return True
        if value.callee in _NEVER_EMPTY or self.is_object(value):
            return True
        if (number := self.integer(value)) is not None:
            return number != 0
        if any(isinstance(x, str) and x for x in self.pieces(value)):
            return True
        if (known := self.plain(value)) is not UNREAD:
            return bool(known)
        return None if (listed := self.items(value)) is None else bool(listed)

    def _compared(self, left: Traced, how: type, right: Traced) -> bool | None:
        a, b = self.plain(left), self.plain(right)
        if how in (cst.In, cst.NotIn) and b is UNREAD:
            b = self._listed(self.items(right))
        if b is None and a is UNREAD and self._is_something(self.resolve(left)):
            a = object()
        if isinstance(a, list) and isinstance(b, list):
            return None  # one may be a tuple
        if how in (cst.Is, cst.IsNot) and UNREAD not in (a, b) and type(a) is not type(b):
            return how is cst.IsNot
        with suppress(TypeError):
            return None if UNREAD in (a, b) else _OPERATORS[how](a, b)
        return None

    def _is_something(self, value: Traced) -> bool:
        return is_dictionary(value) or self.truth(value) is True

    def _result(self, traced: Traced) -> Any:
        match node := traced.node:
            case cst.Subscript(value, [cst.SubscriptElement(cst.Slice() as part)]):
                ends = (part.lower, part.upper, part.step)
                limits = (self.plain(traced.at(end)) if end else None for end in ends)
                return self.plain(traced.at(value))[slice(*limits)]
            case cst.Subscript(value, [cst.SubscriptElement(cst.Index(index))]):
                return self.plain(traced.at(value))[self.plain(traced.at(index))]
            case cst.Call(args=[only]) if traced.callee == "builtins.len":
                listed = self.items(traced.at(only.value))
                return len(self.plain(traced.at(only.value)) if listed is None else listed)
            case cst.Call() if not any(map(is_starred, traced.members)):
                return self._called_on_plain(traced, node)
        return UNREAD

    def _called_on_plain(self, call: Traced, node: cst.Call) -> Any:
        (owner, method), given = call.method, positional(call)
        if method in _TEXT_METHODS:
            function, given = getattr(str, method), [owner, *given]
        elif method or (function := _FUNCTIONS.get(call.callee)) is None:
            return UNREAD
        values = list(map(self.plain, given))
        named = {x.keyword.value: self.plain(call.at(x.value)) for x in node.args if x.keyword}
        if UNREAD in (*values, *named.values()) or (method == "zfill" and values[-1] > _MAX_TEXT):
            return UNREAD
        if method.endswith("with"):
            values = [tuple(each) if isinstance(each, list) else each for each in values]
        return function(*values, **named)
