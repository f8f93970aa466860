"""The frames in which a piece of code runs."""

from collections import defaultdict
from collections.abc import Iterator

import libcst as cst

from codemods.python.reading.classes import ancestry, is_super_call, method_of, parameters_of
from codemods.python.reading.file import PythonFile
from codemods.python.reading.located import Located
from codemods.python.reading.mappings import positional
from codemods.python.reading.scopes import COMPREHENSIONS, dotted
from codemods.python.tracing.constants import Constants, items, named_arguments, unpacked
from codemods.python.tracing.frames import Frame, Traced

_MAX_CALL_DEPTH = 12
_MAX_ITERATIONS = 2000
AnyLoop = cst.For | cst.CompFor


class Runs(Constants):
    def __init__(self) -> None:
        super().__init__()
        self._modules: dict[PythonFile, Frame] = {}
        self._calls: dict[Traced, Traced | None] = {}
        self._uncalled: dict[Located, Traced] = {}
        self._iterations: dict[tuple[AnyLoop, Frame], list[Frame]] = {}
        self.methods: dict[Traced, list[Traced]] = defaultdict(list)
        """For each object, the methods that have been entered on it."""

    def module(self, file: PythonFile) -> Frame:
        return self._modules.setdefault(file, Frame(file.module))

    def anywhere(self, code: Located) -> Traced:
        """The code in a run that stands for all of them."""
        function = _function_around(code)
        if function is code.file.module:
            return Traced(code, self.module(code.file))
        return Traced(code, self.uncalled(code.at(function)).frame)

    def runs_of(self, code: Located, seen_from: Frame) -> list[Traced]:
        file = code.file
        known = {frame.node: frame for frame in seen_from.outward()}
        function = _function_around(code)
        frames = [known.get(function) or self.anywhere(code).frame]
        for gate, wanted in _gates(code, function):
            if isinstance(gate, AnyLoop):
                frames = [known[gate]] if gate in known else self._repeated(gate, file, frames)
            else:
                truths = ((self.truth(Traced(code.at(gate), f)), f) for f in frames)
                frames = [frame for truth, frame in truths if truth in (None, wanted)]
        return [Traced(code, frame) for frame in frames]

    def enter(self, call: Traced) -> Traced | None:
        """The project's own function or constructor that a call runs, in that run."""
        if call not in self._calls:
            self._calls[call] = None
            self._calls[call] = self._enter(call)
        return self._calls[call]

    def uncalled(self, function: Located) -> Traced:
        """A function in a run whose arguments are unknown."""
        if function not in self._uncalled:
            scope = function.file.scopes.scope(function.node)
            outer = self.runs_of(function, self.module(function.file))
            frame = outer[0].frame if outer else self.module(function.file)
            owner = Traced(function.at(scope), frame) if isinstance(scope, cst.ClassDef) else None
            run = Traced(function, Frame(function.node, frame, owner=owner, is_unknown=True))
            self._uncalled[function] = run
            if owner:
                self.methods[owner].append(run)
        return self._uncalled[function]

    def classes_of(self, thing: Traced) -> list[Located]:
        """For a resolved object of one of the project's classes, or such a class: its ancestry."""
        node = thing.node
        if isinstance(node, cst.Call):
            return ancestry(self.resolve(thing.at(node.func)).value)
        return ancestry(thing.value) if isinstance(node, cst.ClassDef) else []

    def _enter(self, call: Traced) -> Traced | None:
        function, owner = self._callee(call)
        stack = [frame.node for frame in call.frame.stack()]
        if function is None or function.node in stack or len(stack) > _MAX_CALL_DEPTH:
            return None
        values = self._arguments(call, function, has_self=owner is not None)
        run = Traced(function.value, Frame(function.node, function.frame, values, call, owner))
        if owner:
            self.methods[owner].append(run)
        return run

    def _callee(self, call: Traced) -> tuple[Traced | None, Traced | None]:
        """The function, in the frame that defines it, and what it gets as `self`."""
        node = call.node
        callee = node.func if isinstance(node, cst.Call) else node
        owner, classes, name = None, [], "__init__"
        if isinstance(callee, cst.Attribute):
            name = callee.attr.value
            if is_super_call(callee.value) and (
                cls := call.value.file.enclosing(node, cst.ClassDef)
            ):
                owner, classes = call.frame.function.owner, ancestry(call.value.at(cls))[1:]
            elif classes := self.classes_of(base := self.resolve(call.at(callee.value))):
                owner = base
        if not classes and isinstance(node, cst.Call):
            target = self.resolve(call.at(callee))
            if isinstance(target.node, cst.FunctionDef):
                return target, None
            owner, classes, name = call, ancestry(target.value), "__init__"
        method = method_of(classes, name)
        return (Traced(method, self.module(method.file)) if method else None), owner

    def _arguments(self, call: Traced, function: Traced, has_self: bool) -> dict[str, Traced]:
        assert isinstance(function.node, cst.FunctionDef)
        if not isinstance(call.node, cst.Call):
            return {}
        in_order, declared = parameters_of(function.value)
        is_static = any(dotted(d.decorator) == "staticmethod" for d in function.node.decorators)
        given, is_complete = named_arguments(self, call)
        for parameter, arg in zip(
            in_order[has_self and not is_static :], positional(call.node), strict=False
        ):
            if arg.star:
                is_complete = False
                break
            given[parameter.name.value] = call.at(arg.value)
        for parameter in declared if is_complete else ():
            if parameter.default:
                given.setdefault(parameter.name.value, function.at(parameter.default))
        return given

    def _repeated(self, loop: AnyLoop, file: PythonFile, frames: list[Frame]) -> list[Frame]:
        for outer in frames:
            if (loop, outer) not in self._iterations:
                self._iterations[loop, outer] = [Frame(loop, outer, is_unknown=True)]
                found = items(self, Traced(Located(file, loop.iter), outer))
                if found is not None and len(found) * len(frames) <= _MAX_ITERATIONS:
                    self._iterations[loop, outer] = [
                        Frame(loop, outer, unpacked(self, loop.target, item)) for item in found
                    ]
        return [frame for outer in frames for frame in self._iterations[loop, outer]]


def _function_around(code: Located) -> cst.CSTNode:
    """A lambda or a class body counts as part of the code around it."""
    scope = code.file.scopes.scope(code.node)
    while not isinstance(scope, cst.FunctionDef | cst.Module):
        scope = code.file.scopes.scope(scope)
    return scope


def _gates(code: Located, function: cst.CSTNode) -> list[tuple[cst.CSTNode, bool]]:
    """The loops, and the tests with the outcome needed, that lead to the code; outermost first."""
    gates: list[tuple[cst.CSTNode, bool]] = []
    child = code.node
    for parent in code.file.ancestors(child):
        if parent is function:
            break
        if type(parent) is cst.For and child in (parent.body, parent.target):
            gates.append((parent, True))
        elif type(parent) in (cst.If, cst.IfExp) and child is not getattr(parent, "test", None):
            gates.append((parent.test, child is parent.body))  # type: ignore[attr-defined]
        elif type(parent) in COMPREHENSIONS:
            gates += reversed(list(_clauses(code, parent.for_in)))  # type: ignore[attr-defined]
        child = parent
    return gates[::-1]


def _clauses(code: Located, clause: cst.CompFor | None) -> Iterator[tuple[cst.CSTNode, bool]]:
    contains = code.file.contains
    while clause and not contains(clause.iter, code.node):
        yield clause, True
        for condition in clause.ifs:
            if contains(condition, code.node) or contains(clause.target, code.node):
                return
            yield condition.test, True
        clause = None if contains(clause.target, code.node) else clause.inner_for_in
