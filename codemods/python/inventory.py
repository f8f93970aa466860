"""`pulumi.instances.Inventory` and `Instance`, for Python."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import libcst as cst

from codemods.errors import FileError
from codemods.gathering import grouped, reachable
from codemods.pulumi.expressions import Expression
from codemods.pulumi.instances import Instance
from codemods.pulumi.new_code import NewCode, Verbatim
from codemods.pulumi.resources import Resource
from codemods.python.base.callers import other_caller
from codemods.python.base.respelling import Equivalence, Respelling
from codemods.python.reading.declarations import name_of, parameters_of
from codemods.python.reading.file import Files, PythonFile, per_file
from codemods.python.reading.located import Located
from codemods.python.reading.usage import member
from codemods.python.sdk import calls
from codemods.python.sdk.expressions import expression, python
from codemods.python.sdk.normal_form import NormalForms
from codemods.python.sdk.resources import PythonResource, in_any_run, python_resource
from codemods.python.tracing.frames import Traced
from codemods.python.tracing.tracer import Tracer
from codemods.renames.model import Form, Ref

_MAX_CALLS = 200_000


class PythonInstance(Instance):
    def __init__(self, inventory: PythonInventory, traced: Traced) -> None:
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
        self.options_parameter = (
            constructor and call and (constructor.frame, call.signature.options)
        )
        self.registration = self._registration(constructor, base)

    @cached_property
    def creator(self) -> Instance | None:
        owners = (frame.owner for frame in self._traced.frame.stack() if frame.owner)
        return next(filter(None, map(self._inventory.instance, owners)), None)

    @cached_property
    def run(self) -> list[str | None]:
        values = (each for frame in self._traced.frame.outward() for each in frame.values.values())
        return list(map(self._inventory.tracer.text, values))

    def _registration(self, run: Traced | None, base: Located) -> Resource | None:
        """The last `super().__init__(...)` that a constructor leads to."""
        tracer, found = self._inventory.tracer, None
        while run:
            runs = tracer.all_runs(calls.super_calls(run), run.frame)
            found = runs[0] if len(runs) == 1 else None
            run = found and tracer.enter(found)
        if not (found and (signature := calls.signature_of(base))):
            return None
        call = calls.SdkCall(Located(found.file, found.node), base, signature)
        return PythonResource(self._inventory.forms, call, found.frame)


class PythonInventory:
    """Follows the calls of the `entries`. With none, it reads each call asked for in any run."""

    def __init__(
        self, files: Files, entries: Iterable[str] = (), newer: PythonInventory | None = None
    ) -> None:
        self.tracer = Tracer()
        self.forms = NormalForms(self.tracer, self._parameter_name)
        self.instances: list[Instance] = []
        self.exports: list[tuple[Expression, Expression]] = []
        self._files, self._entries = files, list(files.parsed(entries))
        self._newer = newer
        self._known: dict[Traced, Instance | None] = {}
        self._entered: set[cst.CSTNode] = set()
        self._parameters: dict[str, list[str]] = {}
        self._budget = _MAX_CALLS
        for file in self._entries:
            self._walk(Traced(file, file.module, self.tracer.module(file)))
        self._walk_uncalled()
        for instance in self.instances:
            for outer in reachable([instance], lambda each: [each.creator])[1:]:
                outer.holds.add(instance.type)

    def calls_in(self, paths: Iterable[str], *, lookups: bool = False) -> Iterator[Resource]:
        for file in self._files.parsed(paths):
            for call in calls.lookups_in(file) if lookups else calls.resources_in(file).values():
                yield in_any_run(self.forms, call)

    def untraced_reads(self, outputs: tuple[str, ...]) -> Iterator[Expression]:
        for file in self._files.having(outputs):
            for node in (each for output in outputs for each in file.scopes.attributes(output)):
                read = Located(file, node)
                if not calls.resource_of(read.at(node.value)) and not member(read):
                    yield expression(self.forms, self.tracer.anywhere(read))

    def instance(self, traced: Traced) -> Instance | None:
        """For a resolved expression that is a resource."""
        if traced not in self._known:
            found = PythonInstance(self, traced) if self.forms.is_resource(traced) else None
            self._known[traced] = found if found and found.sites else None
        return self._known[traced]

    def instance_of(self, resource: Resource) -> Instance | None:
        return self.instance(python(resource.call))

    def target(self, reference: Ref) -> Instance | None:
        return self.instance(self.forms.resources[int(reference.key)])

    def respelled(
        self, old: Expression, site: Resource, prefixes: tuple[Form, Form] | None
    ) -> tuple[NewCode, bool]:
        texts = [file.text for file in self._entries]
        found = Respelling(python(old), python_resource(site), prefixes, texts)
        return found.code, found.left_its_function

    def variable_holding(self, instance: Instance, site: Resource) -> NewCode | None:
        here = Equivalence(self.forms, python_resource(site))
        name = here.variable_holding(python(instance.origin))
        return Verbatim(name) if name else None

    def other_caller(self, sites: Sequence[Resource]) -> tuple[str, str] | None:
        return other_caller(self._files, (python_resource(site).frame for site in sites))

    def _walk(self, run: Traced) -> None:
        self._entered.add(run.node)
        tracer = self.tracer
        for node in _calls_by_function(run.file).get(run.node, ()):
            for call in tracer.runs_of(run.at(node), run.frame):
                self._budget -= 1
                if not self._budget:
                    problem = f"it makes over {_MAX_CALLS:,} calls, which is past stackmend's limit"
                    raise FileError(run.file.path, run.file.line(call.start), problem)
                if instance := self.instance(call):
                    self.instances.append(instance)
                elif len(node.args) == 2 and call.callee == "pulumi.export":
                    name, value = (expression(self.forms, each) for each in call.members)
                    self.exports.append((name, value))
                if inner := tracer.enter(call):
                    self._walk(inner)

    def _walk_uncalled(self) -> None:
        """A package's components, and callbacks. Those that no other code names go first."""
        functions = [Located(f, node) for f in self._entries for node in f.nodes(cst.FunctionDef)]
        for function in functions:
            self._parameters[_title(function)] = list(parameters_of(function)[1])
        for function in sorted(functions, key=self._precedence):
            if function.node in self._entered:
                continue
            first = len(self.instances)
            run = self.tracer.uncalled(function)
            is_constructor = _title(function).endswith(".__init__")
            if is_constructor and run.frame.owner and (own := self.instance(run.frame.owner)):
                self.instances.append(own)
            self._walk(run)
            for instance in self.instances[first:]:
                instance.root = _title(function)

    def _precedence(self, function: Located) -> tuple[bool, bool]:
        owner, _, name = _title(function).rpartition(".")
        is_method = bool(owner) and name != "__init__"
        word = owner if name == "__init__" else name
        return is_method, any(file.scopes.reads(word) for file in self._entries)

    def _parameter_name(self, parameter: Located) -> str:
        """Its name in the newer version, so that renaming it is no change."""
        name, function = name_of(parameter), parameter.parent.parent
        own = list(parameters_of(function)[1])
        newer = self._newer._parameters.get(_title(function), own) if self._newer else own
        twin = dict(zip(own, newer, strict=False)).get(name, name)
        return name if name in newer or twin in own else twin


@per_file
def _calls_by_function(file: PythonFile) -> dict[cst.CSTNode, list[cst.Call]]:
    calls = file.nodes(cst.Call)
    return grouped((file.enclosing(call, cst.FunctionDef) or file.module, call) for call in calls)


def _title(function: Located) -> str:
    return ".".join(filter(None, (name_of(function.scope), name_of(function))))
