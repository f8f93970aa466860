"""The normal form of each kind of Python's expressions."""

from collections.abc import Iterator, Sequence

import libcst as cst

from codemods.pulumi.instances import BY_ITEM
from codemods.python.reading.changing import changes_to_items
from codemods.python.reading.declarations import is_super_call
from codemods.python.reading.located import Definition
from codemods.python.reading.mappings import assigned_by, assignment_target, is_starred, positional
from codemods.python.sdk.calls import resources_in, signature_of
from codemods.python.tracing.frames import Frame, Traced
from codemods.python.tracing.grammar import parts_of
from codemods.python.tracing.tracer import Tracer
from codemods.renames.model import Code, Form
from codemods.tracing.forms import BaseForms, Part


class NormalForms(BaseForms[Traced]):
    tracer: Tracer

    def of_definition(self, definition: Definition, frame: Frame) -> Form:
        """What a binding gives its name, with all that is put into it later."""
        given = self.tracer.given(definition, frame)
        found = self._unknown(definition, frame) if given is None else self._any_of(given)
        changes = dict.fromkeys((*definition.mutations, *changes_to_items(definition)))
        for change in changes if definition.value or given else ():
            added = change.parent.members
            if isinstance(change.parent.node, cst.AugAssign):
                added = [change.at(change.parent.node.value)]
            elif not isinstance(change.parent.node, cst.Call) and (value := assigned_by(change)):
                added = [*map(change.at, getattr(change.node, "slice", ())), value]
            found += self._listed(
                f"with {change.parent.method[1]}", self.tracer.all_runs(added, frame)
            )
        return found

    def is_resource(self, traced: Traced) -> bool:
        if type(traced.node) is cst.ClassDef:
            return signature_of(traced) is not None
        return traced.node in resources_in(traced.file)

    def sources(self, value: Traced) -> Iterator[Traced]:
        tracer = self.tracer
        for definition in value.definitions:
            if isinstance(definition.node, cst.For | cst.CompFor):
                yield from tracer.runs_of(definition.place.at(definition.node.iter), value.frame)
            elif definition.value:
                yield from tracer.runs_of(definition.value, value.frame)
        yield from tracer.contents(value)

    def _describe(self, traced: Traced) -> Sequence[Part]:
        node, tracer = traced.node, self.tracer
        if isinstance(node, cst.FunctionDef):
            returns = traced.within(cst.Return, cst.Yield)
            return self._listed("function", tracer.all_runs(returns, traced.frame))
        if is_super_call(node) and (owner := traced.frame.function.owner):
            return self.of(owner)
        if isinstance(node, cst.ClassDef):
            return [Code(node.name.value)]
        if isinstance(node, cst.Name | cst.Attribute):
            return self._named(traced, node)
        if (found := tracer.entries(traced)) is not None:
            return self._keyed("dict", found)
        if isinstance(node, cst.Call) and not any(map(is_starred, traced.members)):
            in_order = self._listed(
                "call", [traced.at(node.func), *positional(traced), *tracer.contents(traced)]
            )
            return [*in_order, *self._keyed("", tracer.keywords(traced).entries)]
        if isinstance(node, cst.Lambda):
            return self._listed("lambda", [traced.at(node.body)])
        if isinstance(node, cst.ListComp | cst.SetComp | cst.GeneratorExp):
            tests = (traced.at(each.test) for each in traced.file.within(node, cst.CompIf))
            parts = [traced.at(node.elt), *tests]
            return self._listed("List", tracer.all_runs(parts, traced.frame))
        text = getattr(node, "value", None)
        kind = text if isinstance(text, str) else type(node).__name__.replace("Tuple", "List")
        return self._listed(kind, parts_of(traced))

    def _named(self, traced: Traced, node: cst.Name | cst.Attribute) -> Sequence[Part]:
        if traced.dotted in ("True", "False", "None"):
            return [Code(traced.dotted)]
        if name := traced.qualified_name:
            return [Code(name)]
        if definitions := traced.definitions:
            return [p for each in definitions for p in self.of_definition(each, traced.frame)]
        if isinstance(node, cst.Name):
            return [Code(node.value)]
        return self._attribute(traced.at(node.value), node.attr.value)

    def _unknown(self, definition: Definition, frame: Frame) -> Form:
        place, node, name = definition.place, definition.node, definition.name
        if isinstance(node, cst.Param):
            if isinstance((function := place.parent.parent).node, cst.Lambda):
                return (Code(f"argument {function.within(cst.Param).index(place)}"),)
            return self._from_caller(frame.trace(function), name)
        source = getattr(node, "iter", None) or getattr(node, "value", None)
        if isinstance(node, cst.AsName):
            source = getattr(place.parent.node, "item", None)
        if not isinstance(source, cst.CSTNode):
            return (Code(definition.imported or name),)
        target = assignment_target(place) or place.at(getattr(node, "target", node))
        names = [each.code for each in target.within(cst.Name)]
        position = names.index(name) if name in names else 0
        parts = [target] * isinstance(node, cst.AugAssign) + [place.at(source)]
        mark = BY_ITEM if isinstance(node, cst.For | cst.CompFor | cst.AugAssign) else ""
        return self._listed(f"{mark}part {position} of", self.tracer.all_runs(parts, frame))
