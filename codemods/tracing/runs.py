"""The frames in which a piece of code runs, and what that depends on."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic

from codemods.tracing.frames import Frame, Place, T
from codemods.tracing.grammar import Gate, Grammar

MAX_CALL_DEPTH = 40
MAX_ITERATIONS = 2000


class Runs(ABC, Generic[T]):
    def __init__(self, grammar: Grammar[T]) -> None:
        self.grammar = grammar
        self._modules: dict[object, Frame[T]] = {}
        self._uncalled: dict[object, T] = {}
        self._iterations: dict[tuple[object, Frame[T]], list[Frame[T]]] = {}
        self.methods: dict[T, list[T]] = defaultdict(list)
        """For each object, the methods that have been entered on it."""
        # The calls that were not entered, each with its function.
        self.too_deep: dict[T, T] = {}
        self.recurring: dict[T, T] = {}
        self._endless: set[object] = set()

    @abstractmethod
    def enter(self, call: T) -> T | None:
        """The project's own function or constructor that a call runs, in that run."""

    @abstractmethod
    def _outcome(self, test: T) -> bool | None:
        """Of a gate that is no loop."""

    @abstractmethod
    def _turns(self, loop: T) -> Sequence[Mapping[str, T]] | None:
        """What its variables hold in each, or None if the code doesn't show all."""

    def _any_turn(self, loop: T) -> Mapping[str, T]:
        return {}

    def module(self, file: Any) -> Frame[T]:
        if file not in self._modules:
            self._modules[file] = Frame(self.grammar.traced, file.module)
        return self._modules[file]

    def anywhere(self, code: Place) -> T:
        """The code in a run that stands for all of them."""
        at_top = self.module(code.file).trace(code)
        function = self.grammar.function_around(at_top)
        if function.node is code.file.module:
            return at_top
        found: T = self.uncalled(function).frame.trace(code)
        return found

    def runs_of(self, code: Place, seen_from: Frame[T]) -> list[T]:
        """The code in each of its runs: none in a dead branch, and one for each item of a loop."""
        runs = self._reached(here := seen_from.trace(code))
        if not (jumps := self.grammar.jumps_before(here)):
            return runs
        return [run for run in runs if not any(self._is_sure_jump(x, run) for x in jumps)]

    def all_runs(self, codes: Iterable[Place], seen_from: Frame[T]) -> list[T]:
        return [run for code in codes for run in self.runs_of(code, seen_from)]

    def doubts(self, run: T, given: T | None = None) -> list[tuple[T, bool]]:
        """What a run depends on that the code doesn't show, each with the outcome it needs.

        Where the code that is `given` runs, what leads to that is no doubt.
        """
        shared = self.grammar.jumps_before(given) if given else ()
        jumps = (x for x in self.grammar.jumps_before(run) if x not in shared)
        taken = (each for jump in jumps for each in self._reached(run.at(jump.node)))
        skipping = ((x, not wanted) for jump in taken for x, wanted in self._undecided(jump, run))
        return [*self._undecided(run, given), *skipping]

    def started(
        self,
        function: T,
        call: T,
        owner: T | None,
        values: Mapping[str, T],
        unread: tuple[T, ...] = (),
    ) -> T | None:
        """A new run of a function, because of that call."""
        stack = list(call.frame.stack())
        is_again = any(each.node is function.node for each in stack)
        # A function that calls itself is followed for as long as the code shows that it does.
        if len(stack) > MAX_CALL_DEPTH:
            self._endless.add(function.node)
        is_open = is_again and (function.node in self._endless or self.doubts(call))
        if len(stack) > MAX_CALL_DEPTH or is_open:
            (self.recurring if is_again else self.too_deep)[call] = function
            return None
        traced, outer = self.grammar.traced, function.frame
        frame = Frame(traced, function.node, outer, values, call, owner, unread=unread)
        return self._begun(function, frame)

    def uncalled(self, function: Place) -> T:
        """A function in a run whose arguments are unknown."""
        if function.node not in self._uncalled:
            runs = self._reached(at_top := self.module(function.file).trace(function))
            outer, cls = (runs[0] if runs else at_top).frame, self.grammar.class_with(at_top)
            owner = outer.trace(cls) if cls else None
            frame = Frame(outer.traced, function.node, outer, owner=owner, is_unknown=True)
            self._uncalled[function.node] = self._begun(function, frame)
        return self._uncalled[function.node]

    def turns_of(self, loop: T, others: int = 1) -> list[Frame[T]]:
        """`others` is how often the loop itself runs."""
        node, outer = key = loop.node, loop.frame
        if key not in self._iterations:
            values = self._any_turn(loop)
            self._iterations[key] = [
                Frame(outer.traced, node, outer, values, is_unknown=True, is_turn=True)
            ]
            found = self._turns(loop)
            if found is not None and len(found) * others <= MAX_ITERATIONS:
                self._iterations[key] = [
                    Frame(outer.traced, node, outer, each, is_turn=True) for each in found
                ]
        return self._iterations[key]

    def _reached(self, code: T) -> list[T]:
        known = {frame.node: frame for frame in code.frame.outward()}
        function = self.grammar.function_around(code).node
        frames = [known.get(function) or self.anywhere(code).frame]
        for gate in self.grammar.gates_of(code):
            if not gate.is_loop:
                frames = [x for x in frames if self._passes(gate, x.trace(code)) is not False]
            elif gate.node in known:
                frames = [known[gate.node]]
            else:
                loops = [outer.traced(code.file, gate.node, outer) for outer in frames]
                frames = [turn for loop in loops for turn in self.turns_of(loop, len(loops))]
        return [frame.trace(code) for frame in frames]

    def _passes(self, gate: Gate, run: T) -> bool | None:
        if gate.is_loop:
            turn = next((each for each in run.frame.outward() if each.node is gate.node), None)
            return True if turn and not turn.is_unknown else None
        outcome = self._outcome(run.at(gate.node))
        return None if outcome is None else outcome == gate.wanted

    def _undecided(self, run: T, given: T | None) -> Iterator[tuple[T, bool]]:
        shared = self.grammar.gates_of(given) if given else ()
        for gate in self.grammar.gates_of(run):
            if gate not in shared and self._passes(gate, run) is None:
                yield self._test_at(gate, run), gate.wanted

    def _test_at(self, gate: Gate, run: T) -> T:
        return run.at(gate.decider)

    def _is_sure_jump(self, jump: Place, skipped: T) -> bool:
        runs = self._reached(skipped.at(jump.node))
        return any(next(self._undecided(run, skipped), None) is None for run in runs)

    def _begun(self, function: Place, frame: Frame[T]) -> T:
        if frame.owner:
            self.methods[frame.owner].append(frame.trace(function))
        return frame.trace(function)
