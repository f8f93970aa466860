"""Which of Python's variables have a value at a call."""

from collections.abc import Iterator
from functools import cached_property

import libcst as cst

from codemods.python.reading.declarations import is_enum_member
from codemods.python.reading.effects import names_read
from codemods.python.reading.located import Definition, Located
from codemods.python.tracing.frames import Traced
from codemods.python.tracing.tracer import Tracer
from codemods.tracing.vicinity import BaseVicinity


class Vicinity(BaseVicinity[Traced]):
    _tracer: Tracer

    def text_of(self, code: str) -> str | None:
        """Nor of an enum's member, which may equal no text."""
        traced = self._grafted(code)
        is_member = traced and is_enum_member(self._tracer.resolve(traced))
        return None if is_member else super().text_of(code)

    def loop_variables(self) -> Iterator[str]:
        turns = (x for x in self.call.frame.outward() if isinstance(x.node, cst.For | cst.CompFor))
        names = [name for turn in turns for name in turn.values]
        yield from sorted(names, key=lambda name: name not in names_read(self.call))
        parts = self.call.within(cst.Attribute, cst.Subscript)
        yield from (x.code for x in parts if x.at(getattr(x.node, "value", x.node)).code in names)

    def _grafted(self, code: str) -> Traced | None:
        node, words = self.call.file.grafted(code, self.call.node)
        return self.call.at(node) if all(map(self._is_there, words)) else None

    def _is_there(self, name: str) -> bool:
        if "." in name:
            return self._is_attribute_set(name)
        found = self.call.lookup(name)
        return all(map(self._is_set_in_time, found)) and (not found or self._is_surely_set(found))

    def _is_attribute_set(self, name: str) -> bool:
        """Outside the method that sets it, only the call's own use shows that it is set by then."""
        function = self.call.frame.function
        if name in names_read(self.call) or function.owner is None:
            return True
        found = self._tracer.assignments(function.owner, name.partition(".")[2])
        return all(run is function and self._is_set_in_time(each) for each, run in found)

    def _is_set_in_time(self, definition: Definition) -> bool:
        if isinstance(definition.node, cst.For):
            return definition.place.holds(self.call)
        is_afar = definition.place.scope.node is not self.call.frame.function.node
        if is_afar and isinstance(definition.node, cst.FunctionDef | cst.ClassDef):
            return True
        return isinstance(definition.node, cst.CompFor) or definition.place.end <= self.call.start

    def _is_surely_set(self, definitions: list[Definition]) -> bool:
        """One that a branch sets may be missing in a stack that we don't see."""
        blocks = (
            each.place.enclosing(cst.If, cst.For, cst.While, cst.Match) for each in definitions
        )
        is_read = definitions[0].name in names_read(self.call)
        return is_read or len(definitions) > 1 or any(not x or x.holds(self.call) for x in blocks)

    @cached_property
    def _variables(self) -> list[str]:
        file = self.call.file
        own = [each.name for each in file.scopes.all if not each.imported]
        attributes = (Located(file, each).dotted for each in file.nodes(cst.Attribute))
        fields = [x for x in attributes if x.count(".") == 1 and x.partition(".")[0] in own]
        read = sorted(x for x in names_read(self.call) if x in own or x in fields)
        names = dict.fromkeys((*read, *own, *fields))
        return [name for name in names if self.call.lookup(name.partition(".")[0])]
