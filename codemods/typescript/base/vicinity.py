"""Which of TypeScript's variables have a value at a call."""

from collections.abc import Iterator
from functools import cached_property

from codemods.gathering import reachable
from codemods.tracing.vicinity import BaseVicinity
from codemods.typescript.reading.annotations import declared_type
from codemods.typescript.reading.declarations import is_super_call, name_of
from codemods.typescript.reading.effects import names_read
from codemods.typescript.reading.located import Definition, Located
from codemods.typescript.reading.narrowing import is_tested_for_none
from codemods.typescript.reading.scopes import class_around
from codemods.typescript.reading.syntax import ACCESSES, CLASSES, FUNCTIONS
from codemods.typescript.tracing.frames import Frame, Traced, this_in
from codemods.typescript.tracing.gates import gates_of
from codemods.typescript.tracing.tracer import Tracer

_TYPES = ("interface_declaration", "type_alias_declaration")
_SET_IN_TURN = ("variable_declarator", "enum_declaration", *CLASSES)


class Vicinity(BaseVicinity[Traced]):
    _tracer: Tracer

    def loop_variables(self) -> Iterator[str]:
        turns = (each for each in self.call.frame.outward() if each.is_turn)
        names, read = [name for turn in turns for name in turn.values], names_read(self.call)
        yield from sorted(names, key=lambda name: name not in read)
        yield from (x.code for x in self.call.within(*ACCESSES) if x.children[0].dotted in names)

    def _grafted(self, code: str) -> Traced | None:
        if (node := self.call.file.grafted(code, self.call.node)) is None:
            return None
        traced = self.call.at(node)
        reads = (*traced.reads, *traced.within("this"))
        return traced if all(map(self._is_there, reads)) and self._is_ready(traced) else None

    def _is_ready(self, code: Traced) -> bool:
        """Whether each constant is set by then, also those that its functions read."""

        def used_by(definition: Definition) -> Iterator[Definition]:
            held = (definition.value or definition.place).bare
            reads = held.reads if held.kind in (*FUNCTIONS, *CLASSES) else []
            return (x for each in reads for x in each.definitions[:1] if not held.holds(x.place))

        own = (x for each in code.reads for x in each.definitions[:1])
        places = (x.place for x in reachable(own, used_by) if x.node.kind in _SET_IN_TURN)
        runs = self._tracer.all_runs(places, self.call.frame)
        return all(self._tracer.came_before(run, self.call) is not False for run in runs)

    def _is_there(self, read: Traced) -> bool:
        if read.kind == "this":
            return class_around(self.call.node) is not None and not is_super_call(self.call)
        if read.kind in ACCESSES:
            owner = read.children[0]
            return self._is_field_set(read.dotted) if owner.kind == "this" else _is_safe(read)
        found = self.call.lookup(read.dotted)
        if not found and read.kind == "type_identifier":  # such as a type that is gone
            return False
        is_read = read.dotted in names_read(self.call)
        return is_read or (all(map(self._is_set_in_time, found)) and _is_surely_set(found))

    def _is_field_set(self, name: str) -> bool:
        owner = this_in(self.call.frame)
        if name in names_read(self.call) or owner is None:
            return True
        found = self._tracer.assignments(owner, name.partition(".")[2])
        is_own = bool(self.call.lookup(name)) or not found  # a base's may be private
        return is_own and all(each.is_parameter or self._has_run(each, run) for each, run in found)

    def _has_run(self, assignment: Definition, run: Frame) -> bool:
        if run is self.call.frame.function:
            return self._is_set_in_time(assignment)
        place = run.trace(assignment.place)
        is_sure = name_of(place.function) == "constructor" and not gates_of(place)
        return is_sure and bool(self._tracer.came_before(place, self.call))

    def _is_set_in_time(self, definition: Definition) -> bool:
        place = definition.place
        is_hoisted = place.kind in (*FUNCTIONS, *_TYPES, "import_statement")
        is_counted = place.kind == "for_in_statement" or place.node.field == "increment"
        return is_hoisted or is_counted or place.end <= self.call.start

    @cached_property
    def _variables(self) -> list[str]:
        file = self.call.file
        own = [x.name for x in file.scopes.all if not x.imported and x.node.kind not in _TYPES]
        accesses = (Located(file, each).dotted for each in file.nodes("member_expression"))
        # A property of what may be undefined is safe to read only where the call does so itself.
        read = sorted(x for x in names_read(self.call) if x.partition(".")[0] in (*own, "this"))
        fields = [x for x in accesses if x.count(".") == 1 and x.startswith("this.")]
        names = dict.fromkeys((*read, *own, "this", *fields))
        return [x for x in names if (y := x.partition(".")[0]) == "this" or self.call.lookup(y)]


def _is_safe(access: Traced) -> bool:
    """Whether the compiler takes a read of a property here."""
    owner = access.children[0]
    typed = None if access.get("optional_chain") or owner != owner.bare else declared_type(owner)
    is_chained = bool(owner.within("optional_chain"))
    return not (typed and typed.is_optional) or is_chained or is_tested_for_none(owner)


def _is_surely_set(definitions: list[Definition]) -> bool:
    """One that a branch sets may be missing in a stack that we don't see."""
    return not definitions or not definitions[0].is_blank
