"""What JavaScript's operators make of values that one run shows, and what is true."""

import operator
from collections.abc import Callable
from contextlib import suppress
from functools import partial, reduce
from itertools import takewhile
from typing import Any

from codemods.pulumi.expressions import UNREAD
from codemods.tracing.frames import asked_once
from codemods.tracing.grammar import Gate
from codemods.typescript.reading.narrowing import leaves
from codemods.typescript.reading.syntax import CLASSES, FUNCTIONS
from codemods.typescript.tracing import made_up
from codemods.typescript.tracing.constants import Constants
from codemods.typescript.tracing.frames import Traced
from codemods.typescript.tracing.gates import CASES

_OBJECTS = ("object", "array", "new_expression", "regex", *FUNCTIONS, *CLASSES)
_ON_NUMBERS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": lambda left, right: left % right if min(left, right) >= 0 else UNREAD,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_TYPES = {
    **dict.fromkeys(("object", "array", "null"), "object"),
    **dict.fromkeys(("string", "template_string"), "string"),
    **dict.fromkeys(("true", "false"), "boolean"),
    **dict.fromkeys(FUNCTIONS, "function"),
    **{kind: kind for kind in ("number", "undefined")},
}
_MAX_DEPTH = 4


class Computing(Constants):
    @asked_once
    def truth(self, traced: Traced) -> bool | None:
        traced = self.resolve(traced)
        if traced.kind in _OBJECTS or any(x and isinstance(x, str) for x in self._texts(traced)):
            return True
        if (known := self.plain(traced)) is not UNREAD:
            return bool(known)
        if traced.operator == "||":  # `resolve` has gone on where the left side is known
            return self.truth(traced["right"]) or None
        truths = set(map(self.truth, choice.values)) if (choice := self.choice(traced)) else set()
        return truths.pop() if len(truths) == 1 else None

    def is_nullish(self, value: Traced, depth: int = _MAX_DEPTH) -> bool | None:
        value = self.resolve(value)
        if value.kind in _TYPES or value.kind in _OBJECTS or self.template(value) is not None:
            return value.kind in ("undefined", "null")
        if value.method[1].startswith("require") or value.callee.startswith("pulumi."):
            return False
        if (found := value.access) and self.resolve(found[0]).callee.startswith("pulumi_"):
            return False  # an output
        if value.operator in ("??", "||") and depth:
            return False if self.is_nullish(value["right"], depth - 1) is False else None
        choice = self.choice(value) if depth else None
        answers = {self.is_nullish(each, depth - 1) for each in choice.values} if choice else set()
        return answers.pop() if len(answers) == 1 else None

    def is_same(self, left: Traced, right: Traced, is_loose: bool = False) -> bool | None:
        """By `===`, or else by `==`."""
        left, right = self.resolve(left), self.resolve(right)
        if left.is_null or right.is_null:
            are_null = [self.is_nullish(each) for each in (left, right)]
            if all(are_null) and (is_loose or (left.is_null and right.is_null)):
                return is_loose or left.kind == right.kind
            return False if False in are_null else None
        a, b = self.plain(left), self.plain(right)
        if any(each is UNREAD or isinstance(each, list) for each in (a, b)):
            return None
        if isinstance(a, str) is isinstance(b, str) and isinstance(a, bool) is isinstance(b, bool):
            return bool(a == b)
        return None if is_loose else False

    def _texts(self, value: Traced) -> list[str | Traced]:
        return [] if value.kind == "number" else self.pieces(value)

    def _operated(self, code: Traced) -> Traced | None:
        """The result of an operator, or the operand that it picks."""
        sign = code.operator
        if code.kind == "augmented_assignment_expression":
            sign = sign.removesuffix("=")
        if sign in ("&&", "||"):
            truth = self.truth(code["left"])
            if truth is not None:
                return code["left" if truth == (sign == "||") else "right"]
        if sign in ("??", "||"):
            return self._defaulted(code["left"], code["right"])
        if sign == "void":
            return made_up.undefined(code)
        result = self._unary(sign, code["argument"]) if code.get("argument") else UNREAD
        with suppress(ZeroDivisionError, OverflowError):
            result = self._binary(sign, *code.sides) if code.get("right") else result
        return None if result is UNREAD or result is None else made_up.written_out(code, result)

    def _defaulted(self, value: Traced, default: Traced) -> Traced | None:
        if (is_missing := self.is_nullish(value)) is True:
            return default
        # What is read from an empty object or array is as missing as it was without it.
        is_empty = default.bare.kind in ("object", "array") and not default.bare.children
        is_or = default.parent.operator.startswith("||")
        return value if is_empty or (is_missing is False and not is_or) else None

    def _unary(self, sign: str, operand: Traced) -> Any:
        if sign == "!":
            return None if (truth := self.truth(operand)) is None else not truth
        if sign == "typeof":
            return _TYPES.get(self.resolve(operand).kind)
        number = self.number(operand)
        return None if number is None else {"-": -number, "+": number}.get(sign)

    def _binary(self, sign: str, left: Traced, right: Traced) -> Any:
        if sign in ("===", "!==", "==", "!="):
            same = self.is_same(left, right, is_loose=len(sign) == 2)
            return None if same is None else same == sign.startswith("=")
        if sign == "in":
            is_object = self.resolve(right).kind == "object"
            return self.has(right, key) if is_object and (key := self.text(left)) else None
        if sign not in _ON_NUMBERS or None in (numbers := (self.number(left), self.number(right))):
            return None
        return _ON_NUMBERS[sign](*numbers)

    def _outcome(self, test: Traced) -> bool | None:
        if test.kind in CASES:
            return self._is_reached(test)
        if test.node.field == "right" and test.parent.operator.startswith("??"):
            is_missing = self.is_nullish(test.parent["left"])
            return None if is_missing is None else not is_missing
        return self.truth(test)

    def _test_at(self, gate: Gate, run: Traced) -> Traced:
        of_case = self._way_to(run.at(gate.node)) if gate.node.kind in CASES else None
        return of_case or super()._test_at(gate, run)

    @asked_once
    def _way_to(self, case: Traced) -> Traced:
        """The test that an `if` would have, so that two cases exclude each other."""
        cases, subject = case.parent.children, case.parent.parent["value"].bare
        above = reversed(cases[: cases.index(case)])
        falling = takewhile(lambda x: not (x.get("body") and leaves(x.children[-1])), above)
        leading = [case, *falling]
        is_default = any(each.kind == "switch_default" for each in leading)
        named = [each["value"] for each in cases if (each in leading) != is_default]
        tests = [made_up.operated(subject, "===", subject, each) for each in named]
        first = tests[0] if tests else made_up.written_out(subject, False)
        any_of = reduce(partial(made_up.operated, subject, "||"), tests[1:], first)
        return made_up.operated(subject, "!", any_of) if is_default else any_of

    def _is_reached(self, case: Traced) -> bool | None:
        """Whether a `switch` goes to this case, or falls through to it."""
        cases, subject = case.parent.children, case.parent.parent["value"]
        fits = (self.is_same(subject, x["value"]) if x.get("value") else False for x in cases)
        start = next((n for n, each in enumerate(cases) if each.kind == "switch_default"), None)
        for position, is_it in enumerate(fits):
            if is_it is None:
                return None
            if is_it:
                start = position
                break
        end = cases.index(case)
        above = (each.children[-1] for each in cases[start:end] if each.get("body"))
        return start is not None and start <= end and not any(map(leaves, above))
