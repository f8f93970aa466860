"""The attributes of the project's own objects: plain ones, dataclasses and pydantic's models."""

from collections.abc import Iterator

import libcst as cst

from codemods.gathering import reachable
from codemods.python.reading import declarations
from codemods.python.reading.declarations import fields_of, is_property, method_of, results_of
from codemods.python.reading.located import Definition, Located
from codemods.python.reading.mappings import assigned_by
from codemods.python.reading.models import field_validators, is_model, late_hooks
from codemods.python.reading.native import MUTATORS
from codemods.python.tracing.frames import Frame, Traced, asked_once
from codemods.python.tracing.made_up import item_of, result_of, written_out
from codemods.python.tracing.variables import Variables

_FIELD_MAKERS = ("pydantic.Field", "pydantic.v1.Field", "dataclasses.field", "attrs.field")
_EMPTY = {"builtins.list": cst.List([]), "builtins.dict": cst.Dict([])}
_FALSE_WORDS = ("0", "off", "f", "false", "n", "no")  # as pydantic reads text into a `bool`


class Objects(Variables):
    def is_object(self, value: Traced) -> bool:
        if not isinstance(value.node, cst.Call):
            return False
        if classes := self.classes_of(value):
            return not any(method_of(classes, name) for name in ("__bool__", "__len__"))
        callee = value.callee
        return callee.startswith("pulumi_") and callee.rpartition(".")[2][:1].isupper()

    def returned(self, call: Traced) -> list[Traced] | None:
        run = self.enter(call)
        if run is None or run.frame.owner == call:
            return None
        return self.all_runs(results_of(run), run.frame) or None

    def attribute(self, read: Traced, owner: Traced, name: str) -> list[Traced] | None:
        classes = self.classes_of(owner)
        if method := method_of(classes, name):
            return self.returned(read) if is_property(method) else None
        sources, is_set = self.last_given(read, self.assignments(owner, name))
        found = self.held(sources)
        if found is not None and not is_set:
            first = self._first(owner, classes, name)
            found = None if first is None else first + found
        for value in self._set_from_outside(read, owner, name) if found is not None else ():
            found = [*(found or ()), value] if self.doubts(value) else [value]
        added = (x for each in self._changes(owner, name) for x in each.parent.members or [each])
        return [*found, *added] if found else None

    def _changes(self, owner: Traced, name: str) -> Iterator[Traced]:
        """Such as `self.name.append`, after which a field holds more than it was given."""
        for run in self.methods[owner]:
            uses = map(
                run.at, run.file.scopes.attributes(name) if f"self.{name}" in run.code else ()
            )
            for use in (x for x in uses if x.dotted == f"self.{name}" and run.holds(x)):
                is_method = getattr(getattr(use.parent.node, "attr", None), "value", "") in MUTATORS
                if is_method or (
                    isinstance(use.parent.parent.node, cst.AssignTarget)
                    and isinstance(use.parent.node, cst.Subscript)
                ):
                    yield from self.runs_of(use.parent, run.frame)

    def assignments(self, owner: Traced, name: str) -> list[tuple[Definition, Frame]]:
        """Each `self.name = ...` in the methods that have run on an object."""
        self._constructed(owner)
        found = [
            (each, run.frame)
            for run in self.methods[owner]
            for each in run.named(f"self.{name}")
            if run.holds(each.place)
        ]
        return sorted(found, key=lambda each: _moment(each[0], each[1], self.methods[owner]))

    @asked_once
    def _constructed(self, owner: Traced) -> Traced | None:
        """Runs the constructors, and gives the call that reaches the generated one."""
        if not isinstance(owner.node, cst.Call):
            return None
        call: Traced | None = owner
        while call and (run := self.enter(call)):
            runs = self.all_runs(declarations.super_calls(run), run.frame)
            call = runs[0] if len(runs) == 1 else None
        for hook in late_hooks(self.classes_of(owner)) if call else ():
            self.started(self.module(hook.file).trace(hook), call or owner, owner, {})
        return call

    def _first(self, owner: Traced, classes: list[Located], name: str) -> list[Traced] | None:
        """What the generated constructor gives a field, or else the class's own value."""
        fields = fields_of(classes)
        declared = [(each, self.module(cls.file)) for cls in classes for each in cls.own(name)]
        call = self._constructed(owner) if name in fields else None
        if call is None:  # an object that nothing here makes may have any value in a field
            is_unknown = name in fields and owner.frame.function is not self.module(owner.file)
            return None if is_unknown and not declared else self.held(declared[:1])
        default = self.held(declared[:1])
        given = self.keywords(call, fields if call == owner else ())
        key = self._passed_as(name, default or [])
        if value := given.entries.get(key) or given.entries.get(name):
            return self._validated([value], owner, classes, name)
        brought = [each.at(item_of(each, key)) for each in self.bringers(given.unread, key)]
        validated = self._validated(brought, owner, classes, name)
        if default is None or validated is None:
            return None
        return [*filter(None, map(self._default, default)), *validated]

    def _passed_as(self, name: str, declared: list[Traced]) -> str:
        makers = (each for each in declared if each.callee in _FIELD_MAKERS)
        aliases = (self.keywords(each).entries.get("alias") for each in makers)
        return next((text for each in aliases if each and (text := self.text(each))), name)

    def _default(self, declared: Traced) -> Traced | None:
        if declared.callee not in _FIELD_MAKERS:
            return declared
        given = self.keywords(declared, ["default"]).entries
        if factory := given.get("default_factory"):
            if isinstance(factory.node, cst.Lambda):
                return factory.at(factory.node.body)
            return factory.at(_EMPTY.get(factory.qualified_name) or result_of(factory))
        default = given.get("default")
        return None if default is None or isinstance(default.node, cst.Ellipsis) else default

    def _validated(
        self, values: list[Traced], owner: Traced, classes: list[Located], name: str
    ) -> list[Traced] | None:
        """None where a validator of the whole input may set the field."""
        if not is_model(classes):
            return values
        if (validators := field_validators(classes, name)) is None:
            return None
        for function, parameter in validators:
            traced, cls = self.module(function.file).trace(function), classes[0]
            made = self.module(cls.file).trace(cls)
            runs = [self.started(traced, owner, made, {parameter: each}) for each in values]
            if None in runs:
                return None
            values = [x for run in runs if run for x in self.all_runs(results_of(run), run.frame)]
        if fields_of(classes)[name].startswith(("bool", "Optional[bool")):
            return list(map(self._as_flag, values))
        return values

    def _as_flag(self, value: Traced) -> Traced:
        text = self.text(value)
        return value if text is None else value.at(written_out(text.lower() not in _FALSE_WORDS))

    def _set_from_outside(self, read: Traced, owner: Traced, name: str) -> list[Traced]:
        """By `variable.name = ...`, for each variable on the way from the object to the read."""
        start = read.at(getattr(read.node, "value", read.node))
        way = reachable([start], lambda each: () if each == owner else self.step(each) or ())
        found = []
        for variable in (each for each in reversed(way) if isinstance(each.node, cst.Name)):
            changes = (x for each in variable.definitions for x in each.mutations)
            targets = (x for x in changes if x.dotted == f"{variable.dotted}.{name}")
            values = filter(None, map(assigned_by, targets)) if variable.dotted != "self" else ()
            runs = self.all_runs(values, variable.frame)
            found += [run for run in runs if self.came_before(run, read) is not False]
        return found


def _moment(definition: Definition, frame: Frame, methods: list[Traced]) -> list[int]:
    """When it runs: by the method that was called from outside, then by each call from there."""
    way, run = [definition.place.start], frame
    while run.call and run.call.frame.function.owner == frame.owner:
        way.append(run.call.start)
        run = run.call.frame.function
    return [[each.frame for each in methods].index(run), *reversed(way)]
