"""The frames in which a piece of code runs."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

import libcst as cst

from codemods.pulumi.stacks import Stack
from codemods.python.reading import declarations
from codemods.python.reading.file import PythonFile
from codemods.python.reading.located import Located
from codemods.python.reading.mappings import Keywords
from codemods.python.tracing.frames import Frame, Traced, asked_once
from codemods.python.tracing.gates import Gate, function_around, gates_of, jumps_before
from codemods.python.tracing.settings import Settings

MAX_CALL_DEPTH = 40
MAX_ITERATIONS = 2000
AnyLoop = cst.For | cst.CompFor


class Runs(Settings):
    def __init__(self, stack: Stack) -> None:
        super().__init__(stack)
        self._modules: dict[PythonFile, Frame] = {}
        self._uncalled: dict[cst.CSTNode, Traced] = {}
        self._iterations: dict[tuple[AnyLoop, Frame], list[Frame]] = {}
        self.methods: dict[Traced, list[Traced]] = defaultdict(list)
        """For each object, the methods that have been entered on it."""
        # The calls that were not entered, each with its function.
        self.too_deep: dict[Traced, Traced] = {}
        self.recurring: dict[Traced, Traced] = {}

    def module(self, file: PythonFile) -> Frame:
        if file not in self._modules:
            self._modules[file] = Frame(file.module)
        return self._modules[file]

    def anywhere(self, code: Located) -> Traced:
        """The code in a run that stands for all of them."""
        function = function_around(code)
        if function.node is code.file.module:
            return self.module(code.file).trace(code)
        return self.uncalled(function).frame.trace(code)

    def runs_of(self, code: Located, seen_from: Frame) -> list[Traced]:
        """The code in each of its runs: none in a dead branch, and one for each item of a loop."""
        runs = self._reached(code, seen_from)
        if not (jumps := jumps_before(code)):
            return runs
        return [run for run in runs if not any(self._is_sure_jump(x, run) for x in jumps)]

    def doubts(self, run: Traced, given: Located | None = None) -> list[tuple[Traced, bool]]:
        """What a run depends on that the code doesn't show, each with the outcome it needs.

        Where the code that is `given` runs, what leads to that is no doubt.
        """
        shared = jumps_before(given) if given else ()
        jumps = (x for x in jumps_before(run) if x not in shared)
        taken = (each for jump in jumps for each in self._reached(jump, run.frame))
        skipping = ((x, not wanted) for jump in taken for x, wanted in self._undecided(jump, run))
        return [*self._undecided(run, given), *skipping]

    @asked_once
    def enter(self, call: Traced) -> Traced | None:
        """The project's own function or constructor that a call runs, in that run."""
        function, owner = self._callee(call)
        if function is None:
            return None
        # `Base.method(self, ...)` hands the object over itself.
        is_unbound = (
            owner
            and isinstance(owner.node, cst.ClassDef)
            and [x.code for x in call.members[:1]] == ["self"]
        )
        if is_unbound and not declarations.decorators_of(function):
            given, owner = (
                self._arguments(call, function, has_self=False),
                call.frame.function.owner,
            )
        else:
            given = self._arguments(call, function, has_self=owner is not None)
        return self.started(function, call, owner, given.entries, tuple(given.unread))

    def started(
        self,
        function: Traced,
        call: Traced,
        owner: Traced | None,
        values: Mapping[str, Traced],
        unread: tuple[Traced, ...] = (),
    ) -> Traced | None:
        """A new run of a function, because of that call."""
        stack = list(call.frame.stack())
        is_again = any(each.node is function.node for each in stack)
        # A function that calls itself is followed for as long as the code shows that it does.
        if len(stack) > MAX_CALL_DEPTH or (is_again and self.doubts(call)):
            (self.recurring if is_again else self.too_deep)[call] = function
            return None
        frame = Frame(function.node, function.frame, values, call, owner, unread=unread)
        return self._begun(function, frame)

    def uncalled(self, function: Located) -> Traced:
        """A function in a run whose arguments are unknown."""
        if function.node not in self._uncalled:
            runs = self._reached(function, module := self.module(function.file))
            outer, cls = runs[0].frame if runs else module, function.scope
            owner = outer.trace(cls) if isinstance(cls.node, cst.ClassDef) else None
            frame = Frame(function.node, outer, owner=owner, is_unknown=True)
            self._uncalled[function.node] = self._begun(function, frame)
        return self._uncalled[function.node]

    def classes_of(self, thing: Traced) -> list[Located]:
        """For a resolved object of one of the project's classes, or such a class: its ancestry."""
        if isinstance(thing.node, cst.Call):
            return declarations.ancestry(self.resolve(thing.at(thing.node.func)))
        return declarations.ancestry(thing) if isinstance(thing.node, cst.ClassDef) else []

    def _reached(self, code: Located, seen_from: Frame) -> list[Traced]:
        known = {frame.node: frame for frame in seen_from.outward()}
        frames = [known.get(function_around(code).node) or self.anywhere(code).frame]
        for gate in gates_of(code):
            if not isinstance(loop := gate.node, AnyLoop):
                frames = [x for x in frames if self._passes(gate, x.trace(code)) is not False]
            else:
                frames = [known[loop]] if loop in known else self._repeated(loop, code, frames)
        return [frame.trace(code) for frame in frames]

    def _passes(self, gate: Gate, run: Traced) -> bool | None:
        if isinstance(gate.node, AnyLoop):
            turn = next((each for each in run.frame.outward() if each.node is gate.node), None)
            return True if turn and not turn.is_unknown else None
        if isinstance(gate.node, cst.MatchCase):
            return self.is_taken(run.at(gate.node))
        truth = self.truth(run.at(gate.node))
        return None if truth is None else truth == gate.wanted

    def _undecided(self, run: Traced, given: Located | None) -> Iterator[tuple[Traced, bool]]:
        shared = gates_of(given) if given else ()
        for gate in gates_of(run):
            if gate not in shared and self._passes(gate, run) is None:
                node = gate.node
                subject = getattr(run.at(node).parent.node, "subject", None)
                test = getattr(node, "iter", subject) or node
                yield run.at(test), gate.wanted

    def _is_sure_jump(self, jump: Located, skipped: Traced) -> bool:
        runs = self._reached(jump, skipped.frame)
        return any(next(self._undecided(run, skipped), None) is None for run in runs)

    def _begun(self, function: Located, frame: Frame) -> Traced:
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

    def _arguments(self, call: Traced, function: Traced, has_self: bool) -> Keywords[Traced]:
        if not isinstance(call.node, cst.Call):
            return Keywords()
        in_order, declared = declarations.parameters_of(function)
        is_bound = has_self and "staticmethod" not in declarations.decorators_of(function)
        given = self.keywords(call, in_order[is_bound:])
        for name, parameter in declared.items():
            is_left_out = name not in given.entries
            if parameter.default and is_left_out and not self.bringers(given.unread, name):
                given.entries[name] = function.at(parameter.default)
        return given

    def _repeated(self, loop: AnyLoop, code: Located, frames: list[Frame]) -> list[Frame]:
        for outer in frames:
            if (loop, outer) not in self._iterations:
                self._iterations[loop, outer] = [Frame(loop, outer, is_unknown=True)]
                found = self.items(outer.trace(code.at(loop.iter)))
                if found is not None and len(found) * len(frames) <= MAX_ITERATIONS:
                    self._iterations[loop, outer] = [
                        Frame(loop, outer, self.unpacked(loop.target, item)) for item in found
                    ]
        return [frame for outer in frames for frame in self._iterations[loop, outer]]
