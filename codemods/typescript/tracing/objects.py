"""The fields and methods of the project's own classes, and the members of its enums."""

from collections.abc import Iterator

from codemods.tracing.frames import asked_once
from codemods.typescript.reading.changing import changes_to
from codemods.typescript.reading.declarations import is_getter, method_of, name_of
from codemods.typescript.reading.literals import key_of
from codemods.typescript.reading.located import Definition, Located
from codemods.typescript.reading.mappings import assigned_by
from codemods.typescript.reading.syntax import CLASSES
from codemods.typescript.tracing import made_up
from codemods.typescript.tracing.frames import Frame, Traced
from codemods.typescript.tracing.gates import function_around
from codemods.typescript.tracing.variables import Variables


class Objects(Variables):
    def assignments(self, owner: Traced, name: str) -> list[tuple[Definition, Frame]]:
        """All that gives `this.name` a value in the methods that have run on an object."""
        self._constructed(owner)
        found = [
            (each, run.frame)
            for run in self.methods[owner]
            for each in run.named(f"this.{name}")
            if not each.is_blank and _is_part_of(each, run)
        ]
        return sorted(found, key=lambda each: self.moment(each[0].place, each[1]))

    def _attribute(self, read: Traced, owner: Traced, name: str) -> list[Traced] | None:
        classes = self.classes_of(owner)
        if name != "constructor" and (method := method_of(classes, name)):
            if not is_getter(method):
                return [self.bound(method, owner)]
            return self.results(run) if (run := self.getter_run(read)) else None
        if name == "constructor" or (name == "name" and _names_a_class(read.children[0])):
            cls = self.anywhere(classes[0])
            return [made_up.written_out(read, name_of(cls)) if name == "name" else cls]
        sources, is_set = self.last_given(read, self.assignments(owner, name))
        values = [x for each, frame in sources for x in self.given(each, frame)]
        runs = (x for each, frame in sources for x in self.runs_of(each.place, frame))
        is_declared = any(cls.own(f"this.{name}") for cls in classes)
        if not is_set and is_declared and values and all(map(self.doubts, runs)):
            values.insert(0, made_up.undefined(read))
        known = {x: None for cls in classes for y in cls.own(f"this.{name}") for x in changes_to(y)}
        changes = [
            (change, frame)
            for change in known
            for frame in [x.frame for x in self.methods[owner] if _holds(x, change.code)]
            or [self.anywhere(change.code).frame]
        ]
        return [
            *self._changed(read, values, changes),
            *self._set_from_outside(read, owner, name),
        ] or None

    def _set_from_outside(self, read: Traced, owner: Traced, name: str) -> Iterator[Traced]:
        """By `variable.name = ...`, with the variable that took it first or that is read."""
        variable = made_up.unheld(read.children[0]).bare
        holders = [(x, owner.frame) for x in owner.outer.parent.binds]
        holders += [(x, variable.frame) for x in variable.definitions[:1]]
        runs = {
            run: None
            for holder, frame in holders
            for change in changes_to(holder)
            if change.path and (change.path[0].access or (None, ""))[1] == name
            for run in self.runs_of(change.code, frame)
        }
        for run in (each for each in runs if self.came_before(each, read) is not False):
            yield assigned_by(run) or made_up.made(run, made_up.UNKNOWN, text="changed")

    @asked_once
    def _constructed(self, owner: Traced) -> None:
        """Enters the constructors, and the methods that they call."""
        self.field_runs(owner)
        constructor = method_of(self.classes_of(owner)[:1], "constructor")
        if owner.kind not in CLASSES:
            self._enter_own_calls(self.enter(owner))
        elif constructor:
            self._enter_own_calls(self.uncalled(constructor))

    def _enter_own_calls(self, run: Traced | None) -> None:
        for call in run.within("call_expression") if run else ():
            start = call.method[0] if call.method[1] else call.called
            if run and start and start.kind in ("this", "super") and _holds(run, call):
                for each in self.runs_of(call, run.frame):
                    self._enter_own_calls(self.enter(each))

    def _enumerated(self, enum: Traced) -> Traced | None:
        """As the object that it is, without the names that its numbers lead back to."""
        found, number = {}, 0
        for member in enum["body"].children:
            value = member.get("value") or made_up.written_out(member, number)
            found[key_of(member.node) or ""] = value
            number = int(self.number(value) or 0) + 1
        return made_up.object_of(enum, found)


def _names_a_class(code: Traced) -> bool:
    """A class also stands for an object that nothing here makes."""
    code = made_up.unheld(code).bare
    is_constructor = code.kind == "meta_property" or code.dotted.endswith(".constructor")
    return is_constructor or code.resolved().kind in CLASSES


def _holds(run: Traced, code: Located) -> bool:
    return function_around(code).node is run.node


def _is_part_of(definition: Definition, run: Traced) -> bool:
    place = definition.place
    return _holds(run, place) or (run.kind != "class_body" and run.holds(place))
