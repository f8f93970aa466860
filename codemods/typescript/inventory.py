"""`pulumi.instances.Inventory`, for TypeScript."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from typing import Self

from codemods.engine.source import Source
from codemods.gathering import reachable
from codemods.pulumi.expressions import Expression
from codemods.pulumi.instances import Instance, Respelled
from codemods.pulumi.resources import Resource
from codemods.pulumi.spelling import camel
from codemods.pulumi.stacks import ANY_STACK, Stack
from codemods.renames.model import Form
from codemods.tracing.inventory import BaseInventory
from codemods.tracing.walking import Entries
from codemods.typescript.base.respelling import Respelling
from codemods.typescript.base.reuse import reuse
from codemods.typescript.base.vicinity import Vicinity
from codemods.typescript.instance import TypeScriptInstance
from codemods.typescript.reading.declarations import is_super_call
from codemods.typescript.reading.file import Files, TypeScriptFile
from codemods.typescript.reading.located import Located, per_node
from codemods.typescript.reading.syntax import CALLS, FUNCTIONS, MAX_MEGABYTES, is_too_large
from codemods.typescript.reading.usage import function_called, member
from codemods.typescript.sdk import calls
from codemods.typescript.sdk.expressions import expression, typescript
from codemods.typescript.sdk.normal_form import NormalForms
from codemods.typescript.sdk.objects import sdk_names
from codemods.typescript.sdk.resources import in_any_run
from codemods.typescript.tracing import gates, made_up
from codemods.typescript.tracing.frames import Traced
from codemods.typescript.tracing.tracer import Tracer
from codemods.typescript.walking import Walker


class TypeScriptInventory(BaseInventory[Traced]):
    forms: NormalForms
    tracer: Tracer
    _files: Files

    def __init__(
        self,
        files: Files,
        stack: Stack = ANY_STACK,
        entries: Entries | None = None,
        newer: Self | None = None,
    ) -> None:
        forms = NormalForms(Tracer(stack), self._parameter_name)
        super().__init__(files, forms, Walker(files, forms.tracer), entries, newer)
        for file in (x for x in self._walker.modules if x.path == files.program.entry):
            self.exports += self._outputs_of(file)
        called: set[object] = {run.node for run in self._walker.runs if run.frame.call}
        self.unfollowed = [x for x in self.unfollowed if not self._is_called_later(x, called)]

    @property
    def paths(self) -> set[str]:
        code = super().paths
        return code | self._files.program.folders.read_with(code)

    def calls_in(self, paths: Iterable[str], *, lookups: bool = False) -> Iterator[Resource]:
        for file in self._files.parsed(paths):
            for call in calls.lookups_in(file) if lookups else calls.resources_in(file).values():
                yield in_any_run(self.forms, call)

    def calls_of(self, paths: Iterable[str], types: Collection[str]) -> Iterator[Resource]:
        found = (call for file in self._files.parsed(paths) for call in calls.calls_of(file, types))
        return (x for x in (in_any_run(self.forms, call) for call in found) if x.type in types)

    def sdk_names(self, words: tuple[str, ...]) -> Iterator[Expression]:
        for name in (each for file in self._files.having(words) for each in sdk_names(file, words)):
            yield self.expression(self.tracer.anywhere(name))

    def untraced_reads(self, outputs: tuple[str, ...]) -> Iterator[Expression]:
        for file in self._files.having(outputs):
            for node in (x for output in outputs for x in file.scopes.attributes(camel(output))):
                read = Located(file, node)
                if not calls.resource_of(read.children[0]) and not member(read):
                    yield self.expression(self.tracer.anywhere(read))

    def reuse(self, site: Resource) -> tuple[str, str] | None:
        return reuse(self._files, typescript(site.call))

    def expression(self, traced: Traced) -> Expression:
        return expression(self.forms, traced)

    def _traced(self, expression: Expression) -> Traced:
        return typescript(expression)

    def _instance(self, traced: Traced) -> Instance:
        return TypeScriptInstance(self, self.forms, traced)

    def _at(self, site: Resource) -> Vicinity:
        return Vicinity(self.forms, typescript(site.call))

    def _respelled(
        self, old: Expression, site: Resource, prefixes: tuple[Form, Form] | None, texts: list[str]
    ) -> Respelled:
        was = typescript(old)
        return Respelling(was, was.forms, self._at(site), prefixes, texts).result

    def _functions_in(self, file: TypeScriptFile) -> Iterator[Located]:
        found = (Located(file, node) for node in file.nodes(*FUNCTIONS, "class_body"))
        return (each for each in found if not gates.is_callback(each))

    def _exported_by(self, call: Traced) -> None:
        return None

    def _outputs_of(self, entry: TypeScriptFile) -> Iterator[tuple[Expression, Expression]]:
        top = self.tracer.module(entry).trace(Located(entry, entry.module))
        for name, bindings in entry.exports.named.items():
            if value := bindings[-1].value:
                given = top.at(value)
                yield self.expression(made_up.written_out(given, name)), self.expression(given)

    def _hands_over(self, call: Traced) -> bool:
        """By running one of a table's functions or classes, or by giving a function away."""
        owner, method = call.method
        is_indirect = method in ("call", "apply") or (method == "bind" and call.members[1:])
        if is_indirect and any(map(self._makes_resources, self._functions_among([owner]))):
            return True
        is_followed = gates.callback_of(call) or method == "bind" or is_super_call(call)
        if is_followed or self.forms.is_resource(call):
            return False
        called = self.tracer.resolve(call.called or call)
        options = choice.values if (choice := self.tracer.choice(called)) else [called]
        if call.kind == "new_expression" and any(map(self._is_resource_class, options)):
            return True
        return any(map(self._makes_resources, self._functions_among([*options, *call.members])))

    def _is_resource_class(self, value: Traced) -> bool:
        return calls.signature_of(self.tracer.resolve(value)) is not None

    def _functions_among(self, values: Iterable[Traced]) -> list[Traced]:
        listed = (x for each in values for x in self.tracer.items(each) or [each])
        return [each for each in map(self.tracer.resolve, listed) if each.kind in FUNCTIONS]

    def _is_called_later(self, call: Expression, called: set[object]) -> bool:
        """Whether the functions that it gives away, as to `push`, were all followed from there."""
        given = self._functions_among(typescript(call).members)
        return bool(given) and all(each.node in called for each in given)

    def _makes_resources(self, function: Traced) -> bool:
        return _makes_resources(function)

    def _excess(self, source: Source) -> str | None:
        return f"larger than {MAX_MEGABYTES} MB" if is_too_large(source) else None


@per_node
def _makes_resources(function: Located) -> bool:
    run = reachable([function], lambda each: map(function_called, each.within(*CALLS)))
    made = (call for each in run for call in each.within("new_expression"))
    return any(each.node in calls.resources_in(each.file) for each in made)
