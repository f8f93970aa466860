"""The normal form of each kind of TypeScript's expressions."""

from collections.abc import Iterator, Sequence

from codemods.pulumi.spelling import snake
from codemods.renames.model import Code, Ref
from codemods.tracing.forms import BaseForms, Part
from codemods.typescript.reading.declarations import name_of
from codemods.typescript.reading.file import TypeScriptFile
from codemods.typescript.reading.literals import number_in
from codemods.typescript.reading.mappings import is_spread
from codemods.typescript.reading.syntax import CLASSES, FUNCTIONS
from codemods.typescript.sdk.calls import resources_in, signature_of
from codemods.typescript.tracing import made_up
from codemods.typescript.tracing.frames import Traced
from codemods.typescript.tracing.gates import is_callback
from codemods.typescript.tracing.grammar import parts_of
from codemods.typescript.tracing.tracer import Tracer

_CONSTANTS = {"true": "True", "false": "False", "null": "None", "undefined": "None"}


class NormalForms(BaseForms[Traced]):
    tracer: Tracer

    def is_resource(self, traced: Traced) -> bool:
        if traced.kind in CLASSES:
            return signature_of(traced) is not None
        return traced.kind == "new_expression" and traced.node in resources_in(traced.file)

    def sources(self, value: Traced) -> Iterator[Traced]:
        if value.kind == made_up.CHOICE:
            yield from (*value.node.held.values, *value.node.held.deciders)
        for definition in value.definitions:
            place = definition.place
            source = place["right"] if place.kind == "for_in_statement" else definition.source
            yield from self.tracer.runs_of(source, value.frame) if source else ()

    def _describe(self, traced: Traced) -> Sequence[Part]:
        kind, node, tracer = traced.kind, traced.node, self.tracer
        if name := _CONSTANTS.get(kind) or traced.qualified_name:
            return [Code(name)]
        if kind == made_up.PARAMETER:
            return self._from_caller(node.held, node.text)
        if kind in FUNCTIONS:
            return self._listed("function", self._results(traced))
        if kind in CLASSES:
            return [Code(name_of(traced))]
        if isinstance(module := traced.origin, TypeScriptFile):
            return [Code(module.path)]
        if found := traced.access:
            is_output = [type(x) for x in self.of(found[0])] == [Ref]
            return self._attribute(found[0], snake(found[1]) if is_output else found[1])
        if kind == "object":
            known = tracer.keywords(traced)
            given = {key: x for key, x in known.entries.items() if not tracer.is_null(x)}
            spread = self._listed("with", known.unread) if known.unread else ()
            return [*self._keyed("dict", given), *spread, *map(Code, sorted(known.overridable))]
        if kind == "array":
            return self._listed("List", list(self._elements(traced)))
        if kind == "number":
            return [Code(str(number_in(node)))]
        title = "call" if traced.called else node.text or traced.operator or kind
        return self._listed(title, parts_of(traced))

    def _elements(self, array: Traced) -> Iterator[Traced]:
        for each in made_up.parts(array):
            known = self.tracer.unspread([each])
            inner = self.tracer.resolve(each.children[0]) if is_spread(each) else each
            if known is None and inner.kind == "array":
                yield from self._elements(inner)
            else:
                yield from [each] if known is None else known

    def _results(self, function: Traced) -> list[Traced]:
        tracer = self.tracer
        if is_callback(function):
            runs = [turn.trace(function) for turn in tracer.turns_of(function)]
        else:
            runs = [tracer.uncalled(function)]
        if "*" in function.node.tokens:
            yielded = [x for each in function.within("yield_expression") for x in each.children]
            return [each for run in runs for each in tracer.all_runs(yielded, run.frame)]
        return [each for run in runs for each in tracer.results(run)]
