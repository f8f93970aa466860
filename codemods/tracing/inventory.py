"""`pulumi.instances.Inventory`, by following a program's calls."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from typing import Any, Generic, Self, cast

from codemods.engine.source import Source
from codemods.gathering import grouped, reachable
from codemods.pulumi.expressions import Edited, Expression
from codemods.pulumi.instances import Instance, Respelled, Root
from codemods.pulumi.new_code import NewCode, Verbatim
from codemods.pulumi.resources import Resource
from codemods.renames.model import Form, Ref
from codemods.tracing.forms import BaseForms
from codemods.tracing.frames import Place, T
from codemods.tracing.runs import MAX_CALL_DEPTH
from codemods.tracing.vicinity import BaseVicinity
from codemods.tracing.walking import BaseWalker, Entries, ParsedFiles


class BaseInventory(ABC, Generic[T]):
    """Follows the calls of the `entries`. With none, it reads each call asked for in any run."""

    def __init__(
        self,
        files: ParsedFiles,
        forms: BaseForms[T],
        walker: BaseWalker[T],
        entries: Entries | None,
        newer: Self | None,
    ) -> None:
        self.forms, self.tracer, self._grammar = forms, forms.tracer, forms.tracer.grammar
        self.stack, self.dialect = forms.tracer.stack, self._grammar.dialect
        self.instances: list[Instance] = []
        self.exports: list[tuple[Expression, Expression]] = []
        self._files, self._walker, self._newer = files, walker, newer
        self._known: dict[T, Instance | None] = {}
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

    @abstractmethod
    def expression(self, traced: T) -> Expression: ...

    @abstractmethod
    def _traced(self, expression: Expression) -> T: ...

    @abstractmethod
    def _instance(self, traced: T) -> Instance: ...

    @abstractmethod
    def _at(self, site: Resource) -> BaseVicinity[T]: ...

    @abstractmethod
    def _respelled(
        self, old: Expression, site: Resource, prefixes: tuple[Form, Form] | None, texts: list[str]
    ) -> Respelled: ...

    @abstractmethod
    def _functions_in(self, file: Any) -> Iterable[Place]: ...

    @abstractmethod
    def _exported_by(self, call: T) -> tuple[T, T] | None:
        """The name and the value of an output of the stack."""

    @abstractmethod
    def _hands_over(self, call: T) -> bool:
        """Of one that isn't entered: whether it runs code that makes resources."""

    @abstractmethod
    def _makes_resources(self, function: T) -> bool: ...

    @abstractmethod
    def _excess(self, source: Source) -> str | None:
        """Why a file is not read."""

    @property
    def paths(self) -> set[str]:
        return self._files.paths

    @cached_property
    def limits(self) -> list[str]:
        program, found = self._files.program, []
        for call, function in self.tracer.too_deep.items():
            if self._makes_resources(function):
                name = self._grammar.name_of(function)
                place = f"{call.file.path}:{call.file.line(call.start)}"
                found.append(f"`{name}` at {place} lies over {MAX_CALL_DEPTH} calls deep")
        for path, source in program.sources.items():
            if path in program.project.changed and (excess := self._excess(source)):
                found.append(f"{path} is {excess}")
        return list(dict.fromkeys(found))

    def instance(self, traced: T) -> Instance | None:
        """For a resolved expression that is a resource."""
        if traced not in self._known:
            found = self._instance(traced) if self.forms.is_resource(traced) else None
            self._known[traced] = found if found and found.sites else None
        return self._known[traced]

    def instance_of(self, resource: Resource) -> Instance | None:
        return self.instance(self._traced(resource.call))

    def target(self, reference: Ref) -> Instance | None:
        return self.instance(self.forms.resources[int(reference.key)])

    def imports_of(self, file: Any) -> list[T]:
        """The imports that lead to a module."""
        modules = self._walker.modules
        return reachable(filter(None, [modules.get(file)]), lambda each: [modules.get(each.file)])

    def respelled(
        self, old: Expression, site: Resource, prefixes: tuple[Form, Form] | None
    ) -> Respelled:
        files = (*self._walker.modules, self._traced(site.call).file)
        return self._respelled(old, site, prefixes, [file.text for file in files])

    def evaluated(self, code: NewCode, site: Resource) -> Form | None:
        return self._at(site).value_of(code.text) if isinstance(code, Verbatim) else None

    def key(self, selector: NewCode, site: Resource) -> str | None:
        return self._at(site).text_of(selector.text) if isinstance(selector, Verbatim) else None

    def selectors(self, site: Resource) -> Iterator[NewCode]:
        return map(Verbatim, self._at(site).loop_variables())

    def variable_holding(self, instance: Instance, site: Resource) -> NewCode | None:
        name = self._at(site).variable_holding(self._traced(instance.origin))
        return Verbatim(name) if name else None

    def switch(self, old: Expression) -> tuple[Expression, Edited | None] | None:
        was, title = self._traced(old), self._grammar.title
        for run in self._runs:
            if run.file.path == old.path and title(run) == title(was.at(was.frame.function.node)):
                calls = self._grammar.calls_in(run)
                for call in (each for each in calls if self._head(each) == self._head(was)):
                    now = self.expression(call)
                    pairs = zip(self._tests(old), self._tests(now), strict=False)
                    edits = (new.edited_since(test) for test, new in pairs)
                    return now, next(filter(None, edits), None)
        return None

    def _head(self, call: T) -> list[str]:
        """What it calls, and its first argument."""
        return [each.code for each in (self._grammar.called(call) or call, *call.members[:1])]

    def _tests(self, given: Expression) -> list[Expression]:
        """Those that lead to a call, and the collections that it is repeated for."""
        call = self._traced(given)
        way = (*(call.at(each.node) for each in self._grammar.jumps_before(call)), call)
        gates = (gate for code in way for gate in self._grammar.gates_of(code))
        # The parts of an expression are expressions, of its own version of the program.
        return [cast(Expression, call.at(gate.decider)) for gate in gates]

    def _take(self, steps: Iterable[T], root: Root | None = None) -> None:
        for call in steps:
            if instance := self.instance(call):
                instance.root = root
                self.instances.append(instance)
            elif exported := self._exported_by(call):
                self.exports.append((self.expression(exported[0]), self.expression(exported[1])))
            elif (root is None or self._files.program.is_library) and self._is_unfollowed(call):
                self.unfollowed.append(self.expression(call))

    def _is_unfollowed(self, call: T) -> bool:
        if not self._grammar.called(call) or self.tracer.enter(call):
            return False
        function = self.tracer.recurring.get(call)
        return self._makes_resources(function) if function else self._hands_over(call)

    def _take_uncalled(self, files: list[Any], only: str | None = None) -> None:
        """A package's components, and callbacks. Those that no other code names go first."""
        grammar, module = self._grammar, self.tracer.module
        functions = [module(file).trace(x) for file in files for x in self._functions_in(file)]
        for function in functions:
            self._parameters[grammar.title(function)] = list(grammar.parameters_of(function))
        spelling = grouped((word, file) for file in files for word in file.scopes.words)
        is_named = cache(lambda word: any(x.scopes.reads(word) for x in spelling.get(word, ())))
        for function in sorted(functions, key=lambda each: self._precedence(each, is_named)):
            title = grammar.title(function)
            name = title.removesuffix(f".{grammar.constructor}")
            if only not in (None, title.partition(".")[0]):
                continue
            if function.node in self._walker.entered:
                self.called += [name] * ("." not in name and not name.startswith("_"))
                continue
            run, root = self.tracer.uncalled(function), Root(function.file.path, title)
            if name != title and run.frame.owner:
                self._take([run.frame.owner], root)
            self._take(self._walker.calls(run), root)

    def _precedence(self, function: T, is_named: Callable[[str], bool]) -> tuple[bool, bool]:
        owner, _, name = self._grammar.title(function).rpartition(".")
        is_constructor = name == self._grammar.constructor
        word = owner if is_constructor else name
        return bool(owner) and not is_constructor, is_named(word)

    def _parameter_name(self, function: T, name: str) -> str:
        """Its name in the newer version, so that renaming it is no change."""
        own, title = list(self._grammar.parameters_of(function)), self._grammar.title(function)
        newer = self._newer._parameters.get(title, own) if self._newer else own
        twin = dict(zip(own, newer, strict=False)).get(name, name)
        return name if name in newer or twin in own else twin
