"""The attributes of the project's own objects: plain ones, dataclasses and pydantic's models."""

from collections.abc import Iterator

import libcst as cst

from codemods.gathering import reachable
from codemods.python.reading.changing import changes_from_afar, changes_in, changes_to_attribute
from codemods.python.reading.declarations import is_property, method_of, results_of
from codemods.python.reading.located import Definition, Located
from codemods.python.reading.mappings import assigned_by
from codemods.python.tracing.fields import Fields
from codemods.python.tracing.frames import Frame, Traced
from codemods.python.tracing.gates import function_around

_CONTAINERS = ("builtins.dict", "builtins.list", "collections.")


class Objects(Fields):
    def is_object(self, value: Traced) -> bool:
        if not isinstance(value.node, cst.Call):
            return False
        if classes := self.classes_of(value):
            return not any(method_of(classes, name) for name in ("__bool__", "__len__"))
        callee = value.callee
        return callee.startswith("pulumi_") and callee.rpartition(".")[2][:1].isupper()

    def contents(self, value: Traced) -> list[Traced]:
        """What its constructor puts into an object whose class is built on `dict` or the like."""
        bases = (base for cls in self.classes_of(value) for base in cls.members)
        if not any(base.qualified_name.startswith(_CONTAINERS) for base in bases):
            return []
        run = self.enter(value)
        calls = (
            (x for x in run.within(cst.Call) if x.method[0].code in ("self", "super()"))
            if run
            else ()
        )
        return [
            x for call in (self.all_runs(calls, run.frame) if run else ()) for x in call.members
        ]

    def returned(self, call: Traced) -> list[Traced] | None:
        run = self.enter(call)
        if run is None or run.frame.owner == call:
            return None
        results = self.all_runs(results_of(run), run.frame)
        # One of the project's own decorators may make anything of them.
        wrappers = (run.at(each.decorator) for each in getattr(run.node, "decorators", ()))
        own = [x for x in wrappers if not (x.callee or x.qualified_name)]
        return [*results, *map(self.anywhere, own)] if results else None

    def attribute(self, read: Traced, owner: Traced, name: str) -> list[Traced] | None:
        classes = self.classes_of(owner)
        if method := method_of(classes, name):
            return self.returned(read) if is_property(method) else None
        sources, is_set = self.last_given(read, self.assignments(owner, name))
        found = self.held(sources)
        if found is not None and not is_set:
            first = self.first(owner, classes, name)
            found = None if first is None else first + found
        for value in self._set_from_outside(read, owner, name) if found is not None else ():
            found = [*(found or ()), value] if self.doubts(value) else [value]
        return [*found, *self._meddling(read, owner, name)] if found else None

    def _meddling(self, read: Traced, owner: Traced, name: str) -> Iterator[Traced]:
        """What may change an attribute in a way that isn't followed. Each makes it unknown."""
        changes = [x for run in self.methods[owner] for x in changes_in(run, name)]
        changes += (x for cls in self.classes_of(owner) for x in changes_from_afar(cls, name))
        for variable in self._variables(read, owner):
            found = (x for each in variable.definitions for x in changes_to_attribute(each, name))
            changes += (x for x in found if not _is_assignment(x, variable, name))
        parts = (x for each in changes for x in each.parent.members or [assigned_by(each) or each])
        return map(self.anywhere, parts)

    def assignments(self, owner: Traced, name: str) -> list[tuple[Definition, Frame]]:
        """Each `self.name = ...` in the methods that have run on an object."""
        self.constructed(owner)
        found = [
            (each, run.frame)
            for run in self.methods[owner]
            for each in run.named(f"self.{name}")
            if run.holds(each.place)
        ]
        return sorted(found, key=lambda each: self.moment(each[0].place, each[1]))

    def _set_from_outside(self, read: Traced, owner: Traced, name: str) -> Iterator[Traced]:
        """By `variable.name = ...` beside a variable on the way from the object to the read."""
        for variable in self._variables(read, owner):
            changes = (x for each in variable.definitions for x in changes_to_attribute(each, name))
            targets = (each for each in changes if _is_assignment(each, variable, name))
            runs = self.all_runs(filter(None, map(assigned_by, targets)), variable.frame)
            yield from (run for run in runs if self.came_before(run, read) is not False)

    def _variables(self, read: Traced, owner: Traced) -> list[Traced]:
        start = read.at(getattr(read.node, "value", read.node))
        way = reachable([start], lambda each: () if each == owner else self.step(each) or ())
        return [each for each in reversed(way) if isinstance(each.node, cst.Name)]


def _is_assignment(change: Located, variable: Traced, name: str) -> bool:
    """A plain one, in code that runs along with the variable's."""
    is_plain = (
        change.dotted == f"{variable.dotted}.{name}"
        and type(change.parent.node) is cst.AssignTarget
    )
    return is_plain and any(
        run.node is function_around(change).node for run in variable.frame.outward()
    )
