"""What a variable holds where it is read: which assignment came last, and what was put into it."""

from collections.abc import Iterable, Sequence

from codemods.pulumi.instances import BY_ITEM
from codemods.tracing.frames import asked_once, caller_in, way_to
from codemods.typescript.reading.changing import Change, changes_to
from codemods.typescript.reading.declarations import is_super_call, parameters_of
from codemods.typescript.reading.located import Definition
from codemods.typescript.reading.mappings import assigned_by
from codemods.typescript.reading.syntax import (
    ACCESSES,
    ASSIGNMENTS,
    CALLS,
    CLASSES,
    FUNCTIONS,
    LOOPS,
    PARAMETERS,
)
from codemods.typescript.tracing import gates, made_up
from codemods.typescript.tracing.containers import collection_class
from codemods.typescript.tracing.frames import Frame, Traced
from codemods.typescript.tracing.made_up import array_of, made, object_of, spread
from codemods.typescript.tracing.methods import Methods

_MAX_CHANGES = 200
_DECLARED = (*FUNCTIONS, *CLASSES, "enum_declaration")


class Variables(Methods):
    def given(self, definition: Definition, seen_from: Frame) -> list[Traced]:
        """What a binding gives its name, in each of its runs."""
        place, binding = seen_from.trace(definition.place), definition.binding
        word, name = place.at(binding.word), binding.word.text
        if definition.is_parameter and not gates.is_callback(function := place.function):
            run = next((x for x in seen_from.outward() if x.node is function.node), None)
            values = self._parameters(run.trace(function) if run else self.uncalled(function))
            return [values[name]] if values else []
        if definition.is_parameter or place.kind == "for_in_statement":
            return [run.frame.values[name] for run in self._reached(word)]
        if binding.source is None and place.kind in _DECLARED:
            return self._reached(place)  # a function is hoisted above any jump
        if definition.is_blank:
            return [made_up.undefined(run) for run in self.runs_of(place, seen_from)]
        if source := definition.source:
            runs = self.runs_of(source, seen_from)
            if definition.value:
                return runs
            return [self.unpacked(run.at(binding.target), run)[name] for run in runs]
        runs = self.runs_of(place, seen_from)
        is_repeated = any(gate.is_loop for gate in gates.gates_of(place))
        if place.kind == "augmented_assignment_expression" and not is_repeated:
            return runs
        mark = f"{BY_ITEM * is_repeated}{place.operator or place.kind}"
        starts = (x.value for x in place.lookup(definition.name) if x.value)
        parts = self.all_runs(starts, seen_from)
        return [made(x, made_up.UNKNOWN, *parts, *x.children[1:], text=mark) for x in runs]

    def came_before(self, run: Traced, read: Traced) -> bool | None:
        """Also by the calls that lead to each, where those are in one run."""
        if (fields := gates.function_around(run)).kind == "class_body" and any(
            is_super_call(each) and fields.holds(each) for each in way_to(read)
        ):
            return False  # a class's fields get their values once its base is constructed
        for step in way_to(run):
            if caller := caller_in(step, read):
                is_same_call = step is not run and step.node is caller.node
                return is_same_call or self._came_before_in_run(step, caller)
        return super().came_before(run, read)

    def _came_before_in_run(self, run: Traced, read: Traced) -> bool | None:
        is_first = run.end <= read.start or _is_operand(run, read)
        if is_first or run.kind in (*PARAMETERS, "for_in_statement"):
            return None if run.kind in ASSIGNMENTS and gates.may_be_cut_off(run, read) else True
        own, reads = ([x.node for x in gates.gates_of(each) if x.is_loop] for each in (run, read))
        reads += (x.node for x in read.ancestors if x.kind in LOOPS and _tests_again(x, read))
        is_deferred = any(_waits(read.at(each)) for each in reads if each not in own)
        return None if is_deferred or not set(own).isdisjoint(reads) else False

    def _variable(self, read: Traced, definitions: list[Definition]) -> list[Traced] | None:
        if counted := self._counter(read, definitions[0]):
            return counted
        sources = [(each, read.frame) for each in definitions]
        sources = self.last_given(read, sources)[0] if sources[1:] else sources
        values = [x for each, frame in sources for x in self.given(each, frame)]
        imported = [each for each in read.lookup(read.dotted) if each.imported]
        changes = dict.fromkeys(x for each in (definitions[0], *imported) for x in changes_to(each))
        return self._changed(read, values, [(each, read.frame) for each in changes]) or None

    def _counter(self, read: Traced, first: Definition) -> list[Traced]:
        loop = read.frame.trace(first.place).parent.parent
        if loop.kind != "for_statement" or not gates.counter_of(loop):
            return []
        return [run.frame.values[first.name] for run in self._reached(loop["body"])]

    @asked_once
    def _parameters(self, run: Traced) -> dict[str, Traced]:
        """By each of their variables."""
        frame, found = run.frame, dict[str, Traced]()
        for each in parameters_of(run):
            value, place = frame.values.get(each.name), run.at(each.place.node)
            if value is None and frame.is_unknown:
                value = made(place, made_up.PARAMETER, text=each.name, held=run)
            elif value is None and frame.unread:
                value = made(place, made_up.UNKNOWN, *frame.unread, text=f"{each.name} of")
            found |= self.unpacked_parameter(run, each, value or made_up.undefined(place))
        return found

    def _changed(
        self, read: Traced, values: list[Traced], changes: Sequence[tuple[Change, Frame]]
    ) -> list[Traced]:
        """The values, as arrays and objects that also have what was put into them by then."""
        if not changes or not values or any(map(self._has_identity, values)):
            return values
        # What is kept under another name shows the later changes too.
        is_kept = read.outer.node.field in ("value", "right") and read.outer.parent.binds
        value = made(read, made_up.ONE_OF, held=values)
        done = list(self._done(read, changes, bool(is_kept)))
        if len(done) > _MAX_CHANGES:
            return [made(read, made_up.UNKNOWN, value, text="changed")]
        for change, run, deciders in done:
            value = self._after(value, change, run, deciders)
        return [value] if done else values

    def _has_identity(self, value: Traced) -> bool:
        """Whether it is an object with methods of its own, which may be called `add` or `set`."""
        value = self.resolve(value)
        is_made = value.kind == "new_expression" and value.callee not in ("Map", "Set", "Array")
        return is_made or value.kind in _DECLARED

    def _done(
        self, read: Traced, changes: Iterable[tuple[Change, Frame]], is_kept: bool
    ) -> Iterable[tuple[Change, Traced, list[Traced] | None]]:
        """Each run of a change that may come before the read; unless it surely does, with why."""
        for change, frame in changes:
            here = frame.trace(change.code)
            is_own = gates.function_around(here).node is frame.function.node
            if is_own and not is_kept and self.came_before(here, read) is False:
                continue
            for run in self.runs_of(change.code, frame):
                came = self.came_before(run, read)
                doubts = [each for each, _ in self.doubts(run, caller_in(run, read))]
                if came is not False or is_kept:
                    yield change, run, None if came and not doubts else doubts

    def _after(
        self, value: Traced, change: Change, run: Traced, deciders: list[Traced] | None
    ) -> Traced:
        def perhaps(part: Traced) -> Traced:
            return part if deciders is None else made_up.maybe(part, deciders)

        call, assigned = run.parent, assigned_by(run)
        keys = [self._key(run.at(x.node)) if x.kind in ACCESSES else None for x in change.path]
        operands = [assigned] if assigned else call.members or call.children[1:]
        if keys == ["push"] and call.called:
            return array_of(run, [spread(value), spread(perhaps(array_of(run, operands)))])
        if call.called and (cls := self._added_to(value, keys, operands)):
            added = array_of(run, [array_of(run, operands)] if cls == "Map" else operands)
            both = array_of(run, [spread(value), spread(perhaps(added))])
            return made(run, made_up.COLLECTION, both, text=cls)
        if not keys and call.callee == "Object.assign":
            return object_of(run, {}, value, perhaps(object_of(run, {}, *operands[1:])))
        key = keys[0] if keys and self.resolve(value).kind != "array" else None
        if key is None or (call.called and len(keys) == 1):
            indexes = [run.at(x.node.children[-1]) for x in change.path if x.get("index")]
            return made(run, made_up.UNKNOWN, value, *indexes, *operands, text="changed")
        if len(keys) > 1:
            inner = Change(change.code, change.path[1:])
            assigned = self._after(self.member(value, key), inner, run, None)
        elif assigned is None and call.operator != "delete":
            assigned = made(
                run, made_up.UNKNOWN, self.member(value, key), *operands, text="changed"
            )
        entry = object_of(run, {key: assigned or made_up.undefined(run)})
        return object_of(run, {}, value, perhaps(entry))

    def _added_to(self, value: Traced, keys: list[str | None], given: list[Traced]) -> str | None:
        """`Map` or `Set`. Not for what may change later, as by `map.get(key).push(item)`."""
        cls = collection_class(self.resolve(value))
        if (cls, *keys) not in (("Map", "set"), ("Set", "add")) or not given:
            return None
        return cls if self._has_identity(given[-1]) or self.text(given[-1]) is not None else None

    def _key(self, access: Traced) -> str | None:
        return found[1] if (found := access.access) else self.text(access.children[-1])


def _is_operand(run: Traced, read: Traced) -> bool:
    """Of a call, a read of a property or a pattern, all of which wait for it."""
    taker = read.enclosing("variable_declarator")
    if taker and taker["name"].holds(read):
        return taker.holds(run)
    return read.kind in (*CALLS, *ACCESSES) and read.holds(run) and read.node is not run.node


def _tests_again(loop: Traced, read: Traced) -> bool:
    return (test := loop.get("condition")) is not None and test.holds(read)


def _waits(loop: Traced) -> bool:
    """Whether it is a callback that runs after the code below it."""
    return loop.kind not in LOOPS and loop.outer.parent.parent.method[1] in gates.ONCE_KNOWN
