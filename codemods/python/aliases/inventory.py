"""All that one version of a program registers, found by following its calls."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

import libcst as cst

from codemods.errors import FileError
from codemods.python.aliases.instances import Instance, references
from codemods.python.reading.file import PythonFile
from codemods.python.reading.values import Value
from codemods.python.sdk.calls import resources_in
from codemods.python.sdk.signatures import signature_of
from codemods.python.tracing.frames import Bound
from codemods.python.tracing.normal_form import Meanings
from codemods.python.tracing.tracer import Tracer

_MAX_CALLS = 200_000


class Inventory:
    def __init__(self, files: Iterable[PythonFile], newer: "Inventory | None" = None) -> None:
        self.files = list(files)
        self.tracer = Tracer()
        self.meanings = Meanings(self.tracer, self._parameter_name)
        self.instances: list[Instance] = []
        self.exports: list[tuple[Bound, Bound]] = []
        self.roots: dict[Instance, str] = {}
        """For what only an uncalled function makes, that function's name."""
        self._newer = newer
        self._known: dict[Bound, Instance | None] = {}
        self._entered: set[cst.CSTNode] = set()
        self._calls: dict[PythonFile, dict[cst.CSTNode, list[cst.Call]]] = {}
        self._parameters: dict[str, list[str]] = {}
        self._budget = _MAX_CALLS
        for file in self.files:
            self._walk(Bound(Value(file, file.module), self.tracer.runs.module(file)))
        self._walk_uncalled()

    @cached_property
    def holds(self) -> dict[Instance, set[str]]:
        """The types that each component makes, at any depth."""
        types: dict[Instance, set[str]] = defaultdict(set)
        for instance in self.instances:
            outer = instance.creator
            while outer:
                types[outer].add(instance.type)
                outer = outer.creator
        return types

    def instance(self, bound: Bound) -> Instance | None:
        """For a resolved expression that is a resource."""
        if bound not in self._known:
            is_class = isinstance(bound.node, cst.ClassDef) and signature_of(bound.value)
            found = (
                Instance(self, bound)
                if is_class or bound.node in resources_in(bound.value.file)
                else None
            )
            self._known[bound] = found if found and found.sites else None
        return self._known[bound]

    def instance_behind(self, bound: Bound) -> Instance | None:
        """The resource that an expression is; of a collection's, which are alike, the first."""
        calls = (self.meanings.resources[index] for index in references(self.meanings.of(bound)))
        found = [each for each in map(self.instance, calls) if each]
        return found[0] if len({each.bound.node for each in found}) == 1 else None

    def _walk(self, run: Bound) -> None:
        self._entered.add(run.node)
        runs = self.tracer.runs
        for node in self._calls_in(run):
            for call in runs.of(run.value.at(node), run.frame):
                self._budget -= 1
                if not self._budget:
                    problem = f"it makes over {_MAX_CALLS:,} calls, which is past stackmend's limit"
                    raise FileError(run.value.file.path, run.value.file.line(node), problem)
                if instance := self.instance(call):
                    self.instances.append(instance)
                elif len(node.args) == 2 and call.value.callee == "pulumi.export":
                    self.exports.append((call.at(node.args[0].value), call.at(node.args[1].value)))
                if inner := runs.enter(call):
                    self._walk(inner)

    def _calls_in(self, run: Bound) -> list[cst.Call]:
        file = run.value.file
        if file not in self._calls:
            self._calls[file] = defaultdict(list)
            for call in file.nodes(cst.Call):
                self._calls[file][file.enclosing(call, cst.FunctionDef) or file.module].append(call)
        return self._calls[file][run.node]

    def _walk_uncalled(self) -> None:
        """A package's components, and callbacks. Those that no other code names go first."""
        functions = [Value(f, node) for f in self.files for node in f.nodes(cst.FunctionDef)]
        for function in functions:
            self._parameters[_title(function)] = list(_parameters(function))
        for function in sorted(functions, key=self._precedence):
            if function.node in self._entered:
                continue
            first = len(self.instances)
            run = self.tracer.runs.uncalled(function)
            is_constructor = _title(function).endswith(".__init__")
            if is_constructor and run.frame.owner and (own := self.instance(run.frame.owner)):
                self.instances.append(own)
            self._walk(run)
            self.roots |= dict.fromkeys(self.instances[first:], _title(function))

    def _precedence(self, function: Value) -> tuple[bool, bool]:
        owner, _, name = _title(function).rpartition(".")
        is_method = bool(owner) and name != "__init__"
        word = owner if name == "__init__" else name
        return is_method, any(file.scopes.reads(word) for file in self.files)

    def _parameter_name(self, parameter: Value) -> str:
        """Its name in the newer version, so that renaming it is no change."""
        assert isinstance(parameter.node, cst.Param)
        file, name = parameter.file, parameter.node.name.value
        function = parameter.at(file.enclosing(parameter.node, cst.FunctionDef) or file.module)
        own = list(_parameters(function))
        newer = self._newer._parameters.get(_title(function), own) if self._newer else own
        twin = dict(zip(own, newer, strict=False)).get(name, name)
        return name if name in newer or twin in own else twin


def _title(function: Value) -> str:
    nodes = (function.file.scopes.scope(function.node), function.node)
    return ".".join(n.name.value for n in nodes if isinstance(n, cst.ClassDef | cst.FunctionDef))


def _parameters(function: Value) -> Iterator[str]:
    declared = getattr(function.node, "params", cst.Parameters())
    for parameter in (*declared.posonly_params, *declared.params, *declared.kwonly_params):
        yield parameter.name.value
