"""`pulumi.instances.Instance`, for Python."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Protocol

import libcst as cst

from codemods.pulumi.expressions import Expression
from codemods.pulumi.instances import Entrance, Instance, Inventory
from codemods.pulumi.resources import Resource
from codemods.python.reading.declarations import is_super_call, name_of, super_calls
from codemods.python.reading.file import PythonFile
from codemods.python.reading.located import Located
from codemods.python.sdk import calls
from codemods.python.sdk.expressions import expression
from codemods.python.sdk.normal_form import NormalForms
from codemods.python.sdk.resources import PythonResource
from codemods.python.tracing.frames import Frame, Traced, way_to
from codemods.python.tracing.tracer import Tracer
from codemods.renames.model import Form


class _Traces(Inventory, Protocol):
    tracer: Tracer
    forms: NormalForms

    def instance(self, traced: Traced) -> Instance | None: ...

    def imports_of(self, file: PythonFile) -> list[Traced]: ...


class PythonInstance(Instance):
    def __init__(self, inventory: _Traces, traced: Traced) -> None:
        super().__init__()
        self.inventory = self._inventory = inventory
        self._traced, forms, tracer = traced, inventory.forms, inventory.tracer
        call = calls.resources_in(traced.file).get(traced.node)
        cls = call.cls if call else traced
        self.origin = expression(forms, traced)
        self.call = PythonResource(forms, call, traced.frame) if call else None
        self.own_class = name_of(cls) or None
        self.sdk_type = (base := calls.sdk_base(cls)).qualified_name
        self.depth = sum(1 for _ in traced.frame.stack())
        entered = [tracer.enter(traced)] if call else tracer.methods[traced]
        constructor = next((x for x in entered if x and name_of(x) == "__init__"), None)
        self._parameter = constructor and call and (constructor.frame, call.signature.options)
        self.registration = self._registration(constructor, base)

    @cached_property
    def creator(self) -> Instance | None:
        owners = (frame.owner for frame in self._traced.frame.stack() if frame.owner)
        return next(filter(None, map(self._inventory.instance, owners)), None)

    @cached_property
    def run(self) -> list[str | None]:
        values = (each for frame in self._traced.frame.outward() for each in frame.values.values())
        return list(map(self._inventory.tracer.text, values))

    @cached_property
    def entrances(self) -> list[Entrance]:
        own = [Entrance(x, self._parameter if x is self.call else None) for x in self.sites[::-1]]
        return [*own, *self._outer_entrances()]

    @cached_property
    def inlets(self) -> list[Entrance]:
        found = []
        for source, name in self.options.inlets:
            call = source.call if isinstance(source, Frame) else source
            if isinstance(call, Traced) and isinstance(call.node, cst.Call):
                made = self._inventory.tracer.enter(call) if source is not call else None
                syntax = calls.call_of(call, made) if made else calls.making_of(call)
                site = PythonResource(self._inventory.forms, syntax, call.frame)
                found.append(Entrance(site, None, name))
        return found

    @cached_property
    def conditions(self) -> dict[tuple[Form, bool], Expression]:
        way = list(way_to(self._traced))
        way += self._inventory.imports_of(way[-1].file)
        doubts = (each for step in way for each in self._inventory.tracer.doubts(step))
        tests = ((expression(self._inventory.forms, test), wanted) for test, wanted in doubts)
        return {(test.as_name, wanted): test for test, wanted in tests}

    def _outer_entrances(self) -> Iterator[Entrance]:
        for run in self._traced.frame.stack():
            if run.call is None or is_super_call(run.call.method[0].node):
                continue
            entered = self._inventory.tracer.enter(run.call)
            if entered and entered.frame is run and isinstance(run.call.node, cst.Call):
                syntax = calls.call_of(run.call, entered)
                site = PythonResource(self._inventory.forms, syntax, run.call.frame)
                yield Entrance(site, (run, syntax.signature.options))

    def _registration(self, run: Traced | None, base: Located) -> Resource | None:
        """The last `super().__init__(...)` that a constructor leads to."""
        tracer, found = self._inventory.tracer, None
        while run:
            runs = tracer.all_runs(super_calls(run), run.frame)
            found = runs[0] if len(runs) == 1 else None
            run = found and tracer.enter(found)
        if not (found and (signature := calls.signature_of(base))):
            return None
        call = calls.SdkCall(Located(found.file, found.node), base, signature)
        return PythonResource(self._inventory.forms, call, found.frame)
