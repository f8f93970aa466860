"""The frames in which a piece of code runs."""

from collections import defaultdict
from collections.abc import Iterator

import libcst as cst

from codemods.python.reading import declarations
from codemods.python.reading.file import PythonFile
from codemods.python.reading.located import Located
from codemods.python.reading.scopes import COMPREHENSIONS
from codemods.python.tracing.constants import Constants
from codemods.python.tracing.frames import Frame, Traced, asked_once

_MAX_CALL_DEPTH = 12
_MAX_ITERATIONS = 2000
AnyLoop = cst.For | cst.CompFor


class Runs(Constants):
    def __init__(self) -> None:
        self._modules: dict[PythonFile, Frame] = {}
        self._uncalled: dict[cst.CSTNode, Traced] = {}
        self._iterations: dict[tuple[AnyLoop, Frame], list[Frame]] = {}
        self.methods: dict[Traced, list[Traced]] = defaultdict(list)
        """For each object, the methods that have been entered on it."""

    def module(self, file: PythonFile) -> Frame:
        return self._modules.setdefault(file, Frame(file.module))

    def anywhere(self, code: Located) -> Traced:
        """The code in a run that stands for all of them."""
        function = _function_around(code)
        if function.node is code.file.module:
            return self.module(code.file).trace(code)
        return self.uncalled(function).frame.trace(code)

    def runs_of(self, code: Located, seen_from: Frame) -> list[Traced]:
        """The code in each of its runs: none in a dead branch, and one for each item of a loop."""
        known = {frame.node: frame for frame in seen_from.outward()}
        function = _function_around(code).node
        frames = [known.get(function) or self.anywhere(code).frame]
        for gate, wanted in _gates(code, function):
            if isinstance(gate, AnyLoop):
                frames = [known[gate]] if gate in known else self._repeated(gate, code, frames)
            else:
                frames = [x for x in frames if self.truth(x.trace(code.at(gate))) in (None, wanted)]
        return [frame.trace(code) for frame in frames]

    @asked_once
    def enter(self, call: Traced) -> Traced | None:
        """The project's own function or constructor that a call runs, in that run."""
        function, owner = self._callee(call)
        stack = [frame.node for frame in call.frame.stack()]
        if function is None or function.node in stack or len(stack) > _MAX_CALL_DEPTH:
            return None
        values = self._arguments(call, function, has_self=owner is not None)
        return self._started(function, Frame(function.node, function.frame, values, call, owner))

    def uncalled(self, function: Located) -> Traced:
        """A function in a run whose arguments are unknown."""
        if function.node not in self._uncalled:
            runs = self.runs_of(function, module := self.module(function.file))
            outer, cls = runs[0].frame if runs else module, function.scope
            owner = outer.trace(cls) if isinstance(cls.node, cst.ClassDef) else None
            frame = Frame(function.node, outer, owner=owner, is_unknown=True)
            self._uncalled[function.node] = self._started(function, frame)
        return self._uncalled[function.node]

    def classes_of(self, thing: Traced) -> list[Located]:
        """For a resolved object of one of the project's classes, or such a class: its ancestry."""
        if isinstance(thing.node, cst.Call):
            return declarations.ancestry(self.resolve(thing.at(thing.node.func)))
        return declarations.ancestry(thing) if isinstance(thing.node, cst.ClassDef) else []

    def _started(self, function: Located, frame: Frame) -> Traced:
        if frame.owner:
            self.methods[frame.owner].append(frame.trace(function))
        return frame.trace(function)

    def _callee(self, call: Traced) -> tuple[Traced | None, Traced | None]:
        """The function, in the frame that defines it, and what it gets as `self`."""
        node = call.node
        callee = node.func if isinstance(node, cst.Call) else node
        owner, classes, name = None, [], "__init__"
        if isinstance(callee, cst.Attribute):
            name = callee.attr.value
            if declarations.is_super_call(callee.value) and (cls := call.enclosing(cst.ClassDef)):
                owner, classes = call.frame.function.owner, declarations.ancestry(cls)[1:]
            elif classes := self.classes_of(base := self.resolve(call.at(callee.value))):
                owner = base
        if not classes and isinstance(node, cst.Call):
            target = self.resolve(call.at(callee))
            if isinstance(target.node, cst.FunctionDef):
                return target, None
            owner, classes, name = call, declarations.ancestry(target), "__init__"
        method = declarations.method_of(classes, name)
        return self.module(method.file).trace(method) if method else None, owner

    def _arguments(self, call: Traced, function: Traced, has_self: bool) -> dict[str, Traced]:
        if not isinstance(call.node, cst.Call):
            return {}
        in_order, declared = declarations.parameters_of(function)
        is_bound = has_self and "staticmethod" not in declarations.decorators_of(function)
        given = self.keywords(call, in_order[is_bound:])
        for name, parameter in declared.items():
            if parameter.default and not given.unread:
                given.entries.setdefault(name, function.at(parameter.default))
        return given.entries

    def _repeated(self, loop: AnyLoop, code: Located, frames: list[Frame]) -> list[Frame]:
        for outer in frames:
            if (loop, outer) not in self._iterations:
                self._iterations[loop, outer] = [Frame(loop, outer, is_unknown=True)]
                found = self.items(outer.trace(code.at(loop.iter)))
                if found is not None and len(found) * len(frames) <= _MAX_ITERATIONS:
                    self._iterations[loop, outer] = [
                        Frame(loop, outer, self.unpacked(loop.target, item)) for item in found
                    ]
        return [frame for outer in frames for frame in self._iterations[loop, outer]]


def _function_around(code: Located) -> Located:
    """A lambda or a class body counts as part of the code around it."""
    scope = code.scope
    return scope if type(scope.node) in (cst.FunctionDef, cst.Module) else _function_around(scope)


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
