"""`pulumi.instances.Inventory`, for Python."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from typing import Self

import libcst as cst

from codemods.engine.source import Source
from codemods.pulumi.expressions import Expression
from codemods.pulumi.instances import Instance, Respelled
from codemods.pulumi.resources import Resource
from codemods.pulumi.stacks import ANY_STACK, Stack
from codemods.python.base.respelling import Respelling
from codemods.python.base.reuse import reuse
from codemods.python.base.vicinity import Vicinity
from codemods.python.instance import PythonInstance
from codemods.python.reading.declarations import name_of
from codemods.python.reading.file import Files, PythonFile
from codemods.python.reading.located import Located
from codemods.python.reading.native import MAX_MEGABYTES, is_too_large
from codemods.python.reading.usage import member
from codemods.python.screening.codebase import Codebase
from codemods.python.sdk import calls
from codemods.python.sdk.expressions import expression, python
from codemods.python.sdk.normal_form import NormalForms
from codemods.python.sdk.objects import sdk_names
from codemods.python.sdk.resources import in_any_run, python_resource
from codemods.python.tracing.frames import Traced
from codemods.python.tracing.tracer import Tracer
from codemods.python.walking import Walker
from codemods.renames.model import Form
from codemods.tracing.inventory import BaseInventory
from codemods.tracing.walking import Entries

_RUNNERS = ("builtins.map", "functools.partial", "itertools.starmap")


class PythonInventory(BaseInventory[Traced]):
    forms: NormalForms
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

    def calls_in(self, paths: Iterable[str], *, lookups: bool = False) -> Iterator[Resource]:
        for file in self._files.parsed(paths):
            for call in calls.lookups_in(file) if lookups else calls.resources_in(file).values():
                yield in_any_run(self.forms, call)

    def calls_of(self, paths: Iterable[str], types: Collection[str]) -> Iterator[Resource]:
        found = (call for file in self._files.parsed(paths) for call in calls.calls_of(file, types))
        return (x for x in (in_any_run(self.forms, call) for call in found) if x.type in types)

    def sdk_names(self, words: tuple[str, ...]) -> Iterator[Expression]:
        for name in (each for file in self._files.having(words) for each in sdk_names(file, words)):
            yield expression(self.forms, self.tracer.anywhere(name))

    def untraced_reads(self, outputs: tuple[str, ...]) -> Iterator[Expression]:
        for file in self._files.having(outputs):
            for node in (each for output in outputs for each in file.scopes.attributes(output)):
                read = Located(file, node)
                if not calls.resource_of(read.at(node.value)) and not member(read):
                    yield expression(self.forms, self.tracer.anywhere(read))

    def reuse(self, site: Resource) -> tuple[str, str] | None:
        return reuse(self._files, python_resource(site).frame)

    def expression(self, traced: Traced) -> Expression:
        return expression(self.forms, traced)

    def _traced(self, expression: Expression) -> Traced:
        return python(expression)

    def _instance(self, traced: Traced) -> Instance:
        return PythonInstance(self, self.forms, traced)

    def _at(self, site: Resource) -> Vicinity:
        return Vicinity(self.forms, python(site.call))

    def _respelled(
        self, old: Expression, site: Resource, prefixes: tuple[Form, Form] | None, texts: list[str]
    ) -> Respelled:
        return Respelling(python(old), python(old).forms, self._at(site), prefixes, texts).result

    def _functions_in(self, file: PythonFile) -> list[Located]:
        return [Located(file, node) for node in file.nodes(cst.FunctionDef)]

    def _exported_by(self, call: Traced) -> tuple[Traced, Traced] | None:
        given = call.members
        return (given[0], given[1]) if len(given) == 2 and call.callee == "pulumi.export" else None

    def _makes_resources(self, function: Traced) -> bool:
        program = self._files.program
        code = program.project.memo(Codebase)
        return code.makes(function.file.path, name_of(function), program.folder)

    def _excess(self, source: Source) -> str | None:
        return f"larger than {MAX_MEGABYTES} MB" if is_too_large(source) else None

    def _hands_over(self, call: Traced) -> bool:
        if not isinstance(call.node, cst.Call):
            return False
        if (
            isinstance(call.node.func, cst.Name)
            and call.at(call.node.func).resolved().callee in _RUNNERS
        ):
            return self._hands_over(self.tracer.resolve(call.at(call.node.func)))
        if call.callee in _RUNNERS and call.members:
            run = self.tracer.resolve(call.members[0])
            if self.forms.is_resource(run) or calls.signature_of(run):
                return True
        elif isinstance(call.node.func, cst.Name):
            run = call.at(call.at(call.node.func).resolved().node)
            if not isinstance(run.node, cst.Lambda):
                return False
        else:
            return False
        return any(each.node in calls.resources_in(run.file) for each in run.within(cst.Call))
