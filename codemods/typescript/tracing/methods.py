"""The results of JavaScript's own functions and methods, and of the SDK's that only wrap."""

from contextlib import suppress
from typing import Any

from codemods.pulumi.expressions import UNREAD
from codemods.tracing.runs import MAX_ITERATIONS
from codemods.typescript.reading.mappings import is_spread
from codemods.typescript.tracing import gates, made_up, natives
from codemods.typescript.tracing.containers import collection_class
from codemods.typescript.tracing.frames import Traced
from codemods.typescript.tracing.made_up import array_of, object_of, spread, written_out
from codemods.typescript.tracing.runs import Runs

_PASSING = frozenset(
    {
        *("pulumi.output", "pulumi.secret", "pulumi.unsecret", "pulumi.all"),
        *("Promise.resolve", "Promise.all", "Object.freeze", "structuredClone"),
    }
)


class Methods(Runs):
    def _computed(self, call: Traced) -> Traced | None:
        owner, method = call.method
        if (given := self.unspread(call.members)) is None:
            return None
        with suppress(*natives.ERRORS):
            if found := self._of_function(call, given):
                return found
            if method == "bind" and len(given) == 1:
                return owner
            if method in gates.ONCE_KNOWN:
                return next(map(self._result, self.callback_runs(call) or ()), None)
            if method in natives.TEXT_METHODS and isinstance(text := self.plain(owner), str):
                function = natives.TEXT_METHODS[method]
                return (
                    self._native(call, function, [text], given)
                    if natives.counts_alike(text)
                    else None
                )
            if method == "concat" and self.resolve(owner).kind == "array":
                is_list = (self.resolve(x).kind not in ("string", "object") for x in given)
                more = (spread(x) if y else x for x, y in zip(given, is_list, strict=True))
                return array_of(call, [spread(owner), *more])
            if method and (items := self.items(owner)) is not None:
                if collection_class(self.resolve(owner)) == "Map":
                    return self._of_map(call, items, given)
                is_known = self.resolve(owner).kind == "array" or method in ("has", "values")
                return self._of_items(call, items, given) if is_known else None
        return None

    def _of_map(self, call: Traced, pairs: list[Traced], given: list[Traced]) -> Traced | None:
        method = call.method[1]
        if method in ("keys", "values", "entries"):
            whole = [array_of(call, (self.member(x, "0"), self.member(x, "1"))) for x in pairs]
            return _view(call, method, whole)
        if method not in ("get", "has") or len(given) != 1:
            return None
        same = [self.is_same(self.member(each, "0"), given[0]) for each in pairs]
        if None in same:
            return None
        found = [self.member(x, "1") for x, is_it in zip(pairs, same, strict=True) if is_it]
        if method == "has":
            return written_out(call, bool(found))
        return found[0] if found else made_up.undefined(call)

    def _of_function(self, call: Traced, given: list[Traced]) -> Traced | None:
        name = call.callee
        if not given:
            return None
        if name in _PASSING:
            return given[0]
        if name in natives.FUNCTIONS:
            return self._native(call, natives.FUNCTIONS[name], [], given)
        match name:
            case "Boolean" if (truth := self.truth(given[0])) is not None:
                return written_out(call, truth)
            case "Array" if isinstance(count := self.number(given[0]), int) and not given[1:]:
                is_few = count <= MAX_ITERATIONS
                return array_of(call, [made_up.undefined(call)] * count) if is_few else None
            case "Array.isArray" if (kind := self.resolve(given[0]).kind) in ("array", "string"):
                return written_out(call, kind == "array")
            case "Array.from":
                return self._mapped(call) if given[1:] else array_of(call, [spread(given[0])])
            case "Object.assign":
                return object_of(call, {}, *given)
            case "Object.fromEntries" if (pairs := self.items(given[0])) is not None:
                keys = [self.text(self.member(each, "0")) for each in pairs]
                found = {str(x): self.member(y, "1") for x, y in zip(keys, pairs, strict=True)}
                return None if None in keys else object_of(call, found)
            case "Object.keys" | "Object.values" | "Object.entries":
                entries = self.entries(given[0])
                pairs = [
                    array_of(call, (written_out(call, x), y)) for x, y in (entries or {}).items()
                ]
                return None if entries is None else _view(call, name.partition(".")[2], pairs)
        return None

    def _of_items(self, call: Traced, items: list[Traced], given: list[Traced]) -> Traced | None:
        method, numbers = call.method[1], list(map(self.plain, given))
        match method:
            case "map" | "flatMap":
                mapped = self._mapped(call)
                return self._flat(call, mapped) if mapped and method == "flatMap" else mapped
            case "filter" | "find" | "some" | "every":
                return self._tested(call, items)
            case "includes" | "has" | "indexOf" if len(given) == 1:
                same = [self.is_same(each, given[0]) for each in items]
                if method == "indexOf":
                    return None if None in same else written_out(call, same.index(True))
                return written_out(call, any(same)) if any(same) or None not in same else None
            case "keys" | "values" | "entries":
                pairs = [array_of(call, (written_out(call, n), x)) for n, x in enumerate(items)]
                return _view(call, method, pairs)
            case "flat" if not given:
                return self._flat(call, call.method[0])
            case "slice":
                return array_of(call, items[slice(*[*numbers, None, None][:2])])
            case "at" | "pop" | "shift":
                return items[numbers[0] if method == "at" else -(method == "pop")]
            case "fill" if len(given) == 1:
                return array_of(call, given * len(items))
            case "reverse" | "toReversed":
                return array_of(call, items[::-1])
            case "sort" | "toSorted" if not given and None not in map(self.text, items):
                return array_of(call, sorted(items, key=lambda each: str(self.text(each))))
        return None

    def _mapped(self, call: Traced) -> Traced | None:
        lists, runs = self.callback_arguments(call), self.callback_runs(call)
        if lists is None or runs is None or len(runs) != len(lists):
            return None
        is_known = not any(each.frame.is_unknown for each in runs)
        return array_of(call, map(self._result, runs)) if is_known else None

    def _result(self, run: Traced) -> Traced:
        found = self.results(run)
        return made_up.made(run, made_up.ONE_OF, held=found) if found[1:] else found[0]

    def _flat(self, call: Traced, nested: Traced) -> Traced:
        single = ("string", "template_string", "number", "object", "new_expression")
        items = self.items(nested) or []
        return array_of(call, (x if self.resolve(x).kind in single else spread(x) for x in items))

    def _tested(self, call: Traced, items: list[Traced]) -> Traced | None:
        is_own_test = [each.qualified_name for each in call.members] == ["Boolean"]
        mapped = array_of(call, items) if is_own_test else self._mapped(call)
        if mapped is None:
            return None
        tests, method = made_up.parts(mapped), call.method[1]
        truths = list(map(self.truth, tests))
        kept = [
            item if truth else spread(made_up.maybe(array_of(call, [item]), [test]))
            for item, test, truth in zip(items, tests, truths, strict=True)
            if truth is not False
        ]
        if method == "filter":
            return array_of(call, kept)
        if method == "find":
            return next((None if is_spread(x) else x for x in kept), made_up.undefined(call))
        decisive = method == "some"
        if decisive in truths or None not in truths:
            return written_out(call, (decisive in truths) == decisive)
        return None

    def _native(
        self, call: Traced, function: Any, first: list[Any], given: list[Traced]
    ) -> Traced | None:
        values = list(first)
        for each in map(self.resolve, given):
            flags = x.node.text if (x := each.get("flags")) else ""
            is_pattern = each.kind == "regex"
            values.append(
                natives.pattern(each["pattern"].node.text, flags)
                if is_pattern
                else self.plain(each)
            )
        if any(each is UNREAD or each is None for each in values):
            return None
        result = function(*values)
        return written_out(call, result) if len(repr(result)) <= natives.MAX_TEXT else None


def _view(call: Traced, name: str, pairs: list[Traced]) -> Traced:
    if name == "entries":
        return array_of(call, pairs)
    return array_of(call, (made_up.parts(each)[name == "values"] for each in pairs))
