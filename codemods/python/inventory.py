"""`pulumi.instances.Inventory`, for Python."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

import libcst as cst

from codemods.gathering import reachable
from codemods.pulumi.expressions import Edited, Expression
from codemods.pulumi.instances import Instance, Respelled, Root
from codemods.pulumi.new_code import NewCode, Verbatim
from codemods.pulumi.resources import Resource
from codemods.pulumi.stacks import ANY_STACK, Stack
from codemods.python.base.respelling import Respelling
from codemods.python.base.reuse import reuse
from codemods.python.base.vicinity import Vicinity
from codemods.python.instance import PythonInstance
from codemods.python.reading.declarations import name_of, parameters_of
from codemods.python.reading.file import Files, PythonFile
from codemods.python.reading.located import Located
from codemods.python.reading.native import MAX_MEGABYTES, is_too_large
from codemods.python.reading.usage import member
from codemods.python.screening.codebase import Codebase
from codemods.python.sdk import calls
from codemods.python.sdk.expressions import PythonExpression, expression, python
from codemods.python.sdk.normal_form import NormalForms
from codemods.python.sdk.objects import sdk_names
from codemods.python.sdk.resources import in_any_run, python_resource
from codemods.python.tracing.frames import Traced
from codemods.python.tracing.gates import gates_of, jumps_before
from codemods.python.tracing.runs import MAX_CALL_DEPTH
from codemods.python.tracing.tracer import Tracer
from codemods.python.walking import Entries, Walker
from codemods.renames.model import Form, Ref

_RUNNERS = ("builtins.map", "functools.partial", "itertools.starmap")


class PythonInventory:
    """Follows the calls of the `entries`. With none, it reads each call asked for in any run."""

    def __init__(
        self,
        files: Files,
        stack: Stack = ANY_STACK,
        entries: Entries | None = None,
        newer: PythonInventory | None = None,
    ) -> None:
        self.stack, self.tracer = stack, Tracer(stack)
        self.forms = NormalForms(self.tracer, self._parameter_name)
        self.instances: list[Instance] = []
        self.exports: list[tuple[Expression, Expression]] = []
        self._files, self._newer = files, newer
        self._walker = Walker(files, self.tracer)
        self._known: dict[Traced, Instance | None] = {}
        self._parameters: dict[str, list[str]] = {}
        self.called: list[str] = []
        self.unfollowed: list[Expression] = []
        self._runs = self._walker.runs
        run, maybe_run, only = entries or Entries()
        if only:
            self._take_uncalled(list(files.parsed(run)), only)
        else:
            for path in run:
                self._take(self._walker.module(path))
            if not files.program.is_library:  # there, what nothing calls or imports doesn't run
                self._runs = [*self._runs]
            for path in maybe_run:
                self._take(self._walker.module(path), Root(path))
            self._take_uncalled(
                [x for x in self._walker.modules if x.path in files.program.sources]
            )
        for instance in self.instances:
            for outer in instance.creators:
                outer.holds.add(instance.type)

    @property
    def paths(self) -> set[str]:
        return self._files.paths

    @cached_property
    def limits(self) -> list[str]:
        program = self._files.program
        code, found = program.project.memo(Codebase), []
        for call, function in self.tracer.too_deep.items():
            if code.makes(function.file.path, name_of(function), program.folder):
                place = f"{call.file.path}:{call.file.line(call.start)}"
                found.append(
                    f"`{name_of(function)}` at {place} lies over {MAX_CALL_DEPTH} calls deep"
                )
        large = (path for path, source in program.sources.items() if is_too_large(source))
        changed = program.project.changed
        found += [f"{path} is larger than {MAX_MEGABYTES} MB" for path in large if path in changed]
        return list(dict.fromkeys(found))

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

    def imports_of(self, file: PythonFile) -> list[Traced]:
        """The imports that lead to a module."""
        modules = self._walker.modules
        return reachable(filter(None, [modules.get(file)]), lambda each: [modules.get(each.file)])

    def respelled(
        self, old: Expression, site: Resource, prefixes: tuple[Form, Form] | None
    ) -> Respelled:
        texts = [file.text for file in (*self._walker.modules, python(site.call).file)]
        return Respelling(python(old), self._at(site), prefixes, texts).result

    def evaluated(self, code: NewCode, site: Resource) -> Form | None:
        return self._at(site).value_of(code.text) if isinstance(code, Verbatim) else None

    def key(self, selector: NewCode, site: Resource) -> str | None:
        return self._at(site).text_of(selector.text) if isinstance(selector, Verbatim) else None

    def selectors(self, site: Resource) -> Iterator[NewCode]:
        return map(Verbatim, self._at(site).loop_variables())

    def variable_holding(self, instance: Instance, site: Resource) -> NewCode | None:
        name = self._at(site).variable_holding(python(instance.origin))
        return Verbatim(name) if name else None

    def reuse(self, site: Resource) -> tuple[str, str] | None:
        return reuse(self._files, python_resource(site).frame)

    def switch(self, old: Expression) -> tuple[Expression, Edited | None] | None:
        was = python(old)
        for run in self._runs:
            if run.file.path == was.path and _title(run) == _title(was.at(was.frame.function.node)):
                for call in (x for x in run.within(cst.Call) if _head(x) == _head(was)):
                    now = expression(self.forms, call)
                    pairs = zip(_tests(was), _tests(now), strict=False)
                    edits = (new.edited_since(test) for test, new in pairs)
                    return now, next(filter(None, edits), None)
        return None

    def _at(self, site: Resource) -> Vicinity:
        return Vicinity(self.forms, python(site.call))

    def _take(self, steps: Iterable[Traced], root: Root | None = None) -> None:
        for call in steps:
            if instance := self.instance(call):
                instance.root = root
                self.instances.append(instance)
            elif len(call.members) == 2 and call.callee == "pulumi.export":
                name, value = (expression(self.forms, each) for each in call.members)
                self.exports.append((name, value))
            elif (
                (root is None or self._files.program.is_library)
                and not self.tracer.enter(call)
                and self._hands_over(call)
            ):
                self.unfollowed.append(expression(self.forms, call))

    def _hands_over(self, call: Traced) -> bool:
        """Whether it runs code that makes resources in a way that isn't followed."""
        if not isinstance(call.node, cst.Call):
            return False
        if function := self.tracer.recurring.get(call):
            code, folder = self._files.program.project.memo(Codebase), self._files.program.folder
            return code.makes(function.file.path, name_of(function), folder)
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

    def _take_uncalled(self, files: list[PythonFile], only: str | None = None) -> None:
        """A package's components, and callbacks. Those that no other code names go first."""
        functions = [Located(file, node) for file in files for node in file.nodes(cst.FunctionDef)]
        for function in functions:
            self._parameters[_title(function)] = list(parameters_of(function)[1])
        for function in sorted(functions, key=lambda each: _precedence(each, files)):
            title = _title(function)
            name = title.removesuffix(".__init__")
            if only not in (None, title.partition(".")[0]):
                continue
            if function.node in self._walker.entered:
                self.called += [name] * ("." not in name and not name.startswith("_"))
                continue
            run, root = self.tracer.uncalled(function), Root(function.file.path, title)
            if title.endswith(".__init__") and run.frame.owner:
                self._take([run.frame.owner], root)
            self._take(self._walker.calls(run), root)

    def _parameter_name(self, parameter: Located) -> str:
        """Its name in the newer version, so that renaming it is no change."""
        name, function = name_of(parameter), parameter.parent.parent
        own = list(parameters_of(function)[1])
        newer = self._newer._parameters.get(_title(function), own) if self._newer else own
        twin = dict(zip(own, newer, strict=False)).get(name, name)
        return name if name in newer or twin in own else twin


def _precedence(function: Located, files: list[PythonFile]) -> tuple[bool, bool]:
    owner, _, name = _title(function).rpartition(".")
    is_method = bool(owner) and name != "__init__"
    word = owner if name == "__init__" else name
    return is_method, any(file.scopes.reads(word) for file in files)


def _title(function: Located) -> str:
    return ".".join(filter(None, (name_of(function.scope), name_of(function))))


def _head(call: Located) -> list[str]:
    """What it calls, and its first argument."""
    return [
        call.at(getattr(call.node, "func", call.node)).code,
        *(x.code for x in call.members[:1]),
    ]


def _tests(call: PythonExpression) -> list[Expression]:
    """Those that lead to a call, and the collections that it is repeated for."""
    gates = (gate.node for code in (*jumps_before(call), call) for gate in gates_of(code))
    nodes = (getattr(node, "iter", node) for node in gates)
    return [call.at(node) for node in nodes if isinstance(node, cst.BaseExpression)]
