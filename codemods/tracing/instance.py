"""`pulumi.instances.Instance`, from the run that makes it."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import Any, Generic, Protocol

from codemods.pulumi.expressions import Expression
from codemods.pulumi.instances import Entrance, Instance, Inventory
from codemods.pulumi.resources import Resource
from codemods.renames.model import Form
from codemods.tracing.frames import T, way_to
from codemods.tracing.tracer import BaseTracer


class Traces(Inventory, Protocol[T]):
    @property
    def tracer(self) -> BaseTracer[T]: ...

    def instance(self, traced: T) -> Instance | None: ...
    def expression(self, traced: T) -> Expression: ...
    def imports_of(self, file: Any) -> list[T]: ...


class BaseInstance(Instance, Generic[T]):
    """`traced` is the call, or the class of a component that nothing here calls.

    `options` is the parameter of its class that takes them.
    """

    def __init__(
        self, inventory: Traces[T], traced: T, call: Resource | None, options: str | None
    ) -> None:
        super().__init__()
        self.inventory = self._inventory = inventory
        self._traced, tracer = traced, inventory.tracer
        self.origin, self.call = inventory.expression(traced), call
        self.depth = sum(1 for _ in traced.frame.stack())
        grammar = tracer.grammar
        entered = filter(None, [tracer.enter(traced)] if call else tracer.methods[traced])
        run = next((x for x in entered if grammar.name_of(x) == grammar.constructor), None)
        self._parameter = (run.frame, options) if run and call else None
        last = None
        while run:
            runs = tracer.all_runs(grammar.super_calls(run), run.frame)
            last = runs[0] if len(runs) == 1 else None
            run = last and tracer.enter(last)
        self.registration = self._registration(last) if last else None

    @abstractmethod
    def _registration(self, call: T) -> Resource | None:
        """For the last call of a base's constructor that its own leads to."""

    @abstractmethod
    def _entrance(self, call: T, run: T) -> Entrance:
        """For a call of the project's own code, with the run that it starts."""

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
    def conditions(self) -> dict[tuple[Form, bool], Expression]:
        way = list(way_to(self._traced))
        way += self._inventory.imports_of(way[-1].file)
        doubts = (each for step in way for each in self._inventory.tracer.doubts(step))
        tests = ((self._inventory.expression(test), wanted) for test, wanted in doubts)
        return {(test.as_name, wanted): test for test, wanted in tests}

    def _outer_entrances(self) -> Iterator[Entrance]:
        tracer = self._inventory.tracer
        for run in self._traced.frame.stack():
            if run.call and tracer.grammar.called(run.call):
                entered = not tracer.grammar.is_super_call(run.call) and tracer.enter(run.call)
                if entered and entered.frame is run:
                    yield self._entrance(run.call, entered)
