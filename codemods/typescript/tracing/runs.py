"""The function that a call runs, with its arguments, and the turns of loops and callbacks."""

from collections.abc import Sequence

from codemods.pulumi.instances import BY_ITEM
from codemods.tracing.frames import asked_once
from codemods.tracing.runs import MAX_ITERATIONS
from codemods.typescript.reading import declarations
from codemods.typescript.reading.declarations import Parameter, parameters_of
from codemods.typescript.reading.located import Located
from codemods.typescript.reading.mappings import is_spread
from codemods.typescript.reading.scopes import class_around
from codemods.typescript.reading.syntax import CLASSES, FUNCTIONS, LOOPS
from codemods.typescript.tracing import gates, made_up
from codemods.typescript.tracing.containers import collection_class
from codemods.typescript.tracing.frames import Frame, Traced, this_in
from codemods.typescript.tracing.made_up import made, written_out
from codemods.typescript.tracing.patterns import Patterns

_COUNTING = {"<": (1, 0), "<=": (1, 1), ">": (-1, 0), ">=": (-1, -1)}  # the way, and the reach
_ENDS = ("return_statement", "throw_statement", "switch_statement", "try_statement")


class Runs(Patterns):
    def classes_of(self, thing: Traced) -> list[Located]:
        """For a resolved object of one of the project's classes, or such a class: its ancestry."""
        if thing.kind == "new_expression" and thing.called:
            thing = self.resolve(thing.called)
        return declarations.ancestry(thing) if thing.kind in CLASSES else []

    @asked_once
    def enter(self, call: Traced) -> Traced | None:
        if (function := self._callee(call)) is None:
            return None
        given, unread = list[Traced](), list[Traced]()
        for each in call.members:
            more = self.unspread([each])
            unread += [each.children[0] if is_spread(each) else each] * bool(unread or more is None)
            given += [] if unread else more or []
        return self._run(function, call, given, unread)

    @asked_once
    def field_runs(self, owner: Traced) -> list[Traced]:
        """In which the fields of an object get their first values, those of its bases first."""
        bodies = [self.anywhere(each)["body"] for each in reversed(self.classes_of(owner))]
        if owner.kind in CLASSES:
            return list(map(self.uncalled, bodies))
        return list(filter(None, (self.started(each, owner, owner, {}) for each in bodies)))

    @asked_once
    def initializer_run(self, call: Traced) -> Traced | None:
        """Of `initialize`, for a call that reaches the constructor of the SDK's component."""
        owner = this_in(call.frame) if declarations.is_super_call(call) else call
        classes = self.classes_of(owner) if owner and not self.enter(call) else []
        method = declarations.method_of(classes, "initialize")
        base = declarations.base_of(classes[-1]) if method else None
        if not (owner and method and base and base.qualified_name == "pulumi.ComponentResource"):
            return None
        type_, name, args, opts, *_ = *call.members, *[made_up.undefined(call)] * 4
        return self._run(self.bound(method, owner), call, [args, opts, name, type_], [])

    @asked_once
    def getter_run(self, read: Traced) -> Traced | None:
        owner, name = read.access or (read, "")
        method = declarations.method_of(self.classes_of(owner := self.resolve(owner)), name)
        is_getter = method is not None and declarations.is_getter(method)
        return self._run(self.bound(method, owner), read, [], []) if method and is_getter else None

    def bound(self, method: Located, owner: Traced) -> Traced:
        """A method that knows its object, wherever it is called."""
        outer = self.anywhere(method).frame
        return Frame(Traced, None, outer, owner=owner, is_turn=True).trace(method)

    @asked_once
    def callback_runs(self, call: Traced) -> list[Traced] | None:
        """The function that `map`, `apply` or the like is given, in each of its runs."""
        if (given := gates.callback_of(call)) is None:
            return None
        if gates.is_callback(given):
            return [turn.trace(given) for turn in self.turns_of(given)]
        if (function := self.resolve(given)).kind not in FUNCTIONS:
            return None
        lists = self.callback_arguments(call)
        lists = [self._any_arguments(call)] if lists is None else lists
        return list(filter(None, (self._run(function, call, each, []) for each in lists)))

    @asked_once
    def callback_arguments(self, call: Traced) -> list[list[Traced]] | None:
        """For each run of its callback, if the code shows all."""
        source, method = gates.collection_of(call), call.method[1]
        if method in gates.ONCE_KNOWN:
            return [[source]]
        items = [] if self.is_null(source) else self.items(source)
        if items is None and method == "from":
            count = self.number(self.member(source, "length"))
            is_few = isinstance(count, int) and count <= MAX_ITERATIONS
            items = [made_up.undefined(call)] * int(count or 0) if is_few else None
        if items is None:
            return None
        if method == "forEach" and (kind := collection_class(self.resolve(source))):
            pairs = ([self.member(x, "1"), self.member(x, "0")] for x in items)
            return list(pairs) if kind == "Map" else [[each, each] for each in items]
        before = [made(call, made_up.UNKNOWN, source, text="so far")] * (method == "reduce")
        return [[*before, each, written_out(call, n), source] for n, each in enumerate(items)]

    def results(self, run: Traced) -> list[Traced]:
        """What a run of a function may return."""
        found = self.all_runs(declarations.results_of(run), run.frame)
        body = run["body"]
        if body.kind == "statement_block" and _may_end(body):
            end = made_up.undefined(body)
            end.node.start = end.node.end = body.end - 1
            found += self.runs_of(end, run.frame)
        return found or [made_up.undefined(run)]

    def turns_of(self, loop: Traced, others: int = 1) -> list[Frame]:
        """Up to one that surely leaves the loop."""
        turns = super().turns_of(loop, others)
        return turns[: self._turns_taken(loop)] if loop.kind in LOOPS else turns

    @asked_once
    def _turns_taken(self, loop: Traced) -> int | None:
        exits = gates.exits_of(loop)
        for count, turn in enumerate(super().turns_of(loop) if exits else (), 1):
            if any(not self.doubts(run, loop) for run in self.all_runs(exits, turn)):
                return count
        return None

    def _callee(self, call: Traced) -> Traced | None:
        if (called := call.called) is None:
            return None
        if call.kind == "new_expression":
            self.field_runs(call)
            method = declarations.method_of(self.classes_of(call), "constructor")
            return self.bound(method, call) if method else None
        start, name = called.access or (called, "constructor")
        if start.kind != "super":
            function = self.resolve(called)
            return function if function.kind in FUNCTIONS else None
        cls, owner = class_around(call.node), this_in(call.frame)
        method = declarations.method_of(
            declarations.ancestry(call.at(cls))[1:] if cls else [], name
        )
        return self.bound(method, owner) if method and owner else None

    def _run(
        self, function: Traced, call: Traced, given: list[Traced], unread: list[Traced]
    ) -> Traced | None:
        values = _by_parameter(parameters_of(function), call, given, bool(unread))
        owner = function.frame.owner if function.frame.node is None else None
        return self.started(function, call, owner, values, tuple(unread))

    def _turns(self, loop: Traced) -> list[dict[str, Traced]] | None:
        if loop.kind in FUNCTIONS:
            lists = self.callback_arguments(loop.outer.parent.parent)
            return None if lists is None else [self._taken(loop, each) for each in lists]
        if loop.kind == "for_in_statement":
            items = self.items(loop["right"]) if "of" in loop.node.tokens else self._keys(loop)
            return None if items is None else [self.unpacked(loop["left"], x) for x in items]
        counter = gates.counter_of(loop)
        if counter is None or (numbers := self._counted(loop, counter)) is None:
            return None
        return [{counter.word.text: written_out(loop, each)} for each in numbers]

    def _any_turn(self, loop: Traced) -> dict[str, Traced]:
        if loop.kind in FUNCTIONS:
            return self._taken(loop, self._any_arguments(loop.outer.parent.parent))
        if loop.kind == "for_in_statement":
            what = "item" if "of" in loop.node.tokens else "key"
            return self.unpacked(loop["left"], _any(what, loop["right"]))
        if (counter := gates.counter_of(loop)) is None:
            return {}
        limit = loop.at(counter.test).sides[-1]
        listed = found[0] if (found := limit.access) and found[1] == "length" else limit
        starts = [] if self.number(start := loop.at(counter.start)) == 0 else [start]
        return self.unpacked(loop.at(counter.word), _any("index", listed, *starts))

    def _any_arguments(self, call: Traced) -> list[Traced]:
        source = gates.collection_of(call)
        before = [_any("result", source)] * (call.method[1] == "reduce")
        return [*before, _any("item", source), _any("index", source), source]

    def _taken(self, callback: Traced, given: list[Traced]) -> dict[str, Traced]:
        """By the variables of its parameters."""
        declared = parameters_of(callback)
        values, found = _by_parameter(declared, callback, given, False), dict[str, Traced]()
        for each in declared:
            value = values.get(each.name) or made_up.undefined(callback)
            found |= self.unpacked_parameter(callback, each, value)
        return found

    def _keys(self, loop: Traced) -> list[Traced] | None:
        listed = self.items(loop["right"])
        keys = self.entries(loop["right"]) if listed is None else map(str, range(len(listed)))
        return None if keys is None else [written_out(loop, each) for each in keys]

    def _counted(self, loop: Traced, counter: gates.Counter) -> range | None:
        test, step = loop.at(counter.test).bare, loop.at(counter.step)
        if test.operator not in _COUNTING or test.sides[0].dotted != counter.word.text:
            return None
        way, reach = _COUNTING[test.operator]
        size = self.number(step["right"]) if step.get("right") else 1
        start, limit = self.number(loop.at(counter.start)), self.number(test.sides[1])
        goes_there = step.operator in (("++", "+=") if way > 0 else ("--", "-="))
        if not (isinstance(start, int) and isinstance(limit, int) and isinstance(size, int)):
            return None
        is_few = abs(limit - start) <= MAX_ITERATIONS
        return (
            range(start, limit + reach, way * size) if goes_there and size > 0 and is_few else None
        )


def _by_parameter(
    declared: Sequence[Parameter], call: Traced, given: list[Traced], has_more: bool
) -> dict[str, Traced]:
    found = {x.name: value for x, value in zip(declared, given, strict=False) if not x.is_rest}
    if declared and declared[-1].is_rest and not has_more:
        found[declared[-1].name] = made_up.array_of(call, given[len(declared) - 1 :])
    return found


def _any(what: str, *sources: Traced) -> Traced:
    return made(sources[0], made_up.UNKNOWN, *sources, text=f"{BY_ITEM}{what} of")


def _may_end(statement: Located) -> bool:
    """Whether a function may come to the end of it, and so return nothing."""
    if statement.kind in ("statement_block", "else_clause"):
        last = [each for each in statement.children if each.kind not in FUNCTIONS][-1:]
        return all(map(_may_end, last))
    if statement.kind == "if_statement" and (otherwise := statement.get("alternative")):
        return _may_end(statement["consequence"]) or _may_end(otherwise)
    return statement.kind not in _ENDS
