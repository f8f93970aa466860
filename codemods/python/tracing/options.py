"""A resource's options in one run, through every function that handed them on."""

from dataclasses import dataclass, field

import libcst as cst

from codemods.python.reading.bindings import dotted
from codemods.python.reading.mappings import positional
from codemods.python.reading.values import Value
from codemods.python.sdk.options import RESOURCE_OPTIONS, merge_operands
from codemods.python.tracing.collections import named_arguments
from codemods.python.tracing.frames import Bound, Frame
from codemods.python.tracing.tracer import Tracer

Parameter = tuple[Frame, str]


@dataclass
class TracedOptions:
    given: dict[str, list[Bound]] = field(default_factory=dict)
    """Each option's values, in the order of merging: the last scalar wins."""
    through: set[Parameter] = field(default_factory=set)
    """The parameters that hand on whatever options they are given."""
    has_default: bool = False
    """Whether some of them hold only as long as a caller passes none."""

    def get(self, name: str) -> Bound | None:
        return self.given[name][-1] if name in self.given else None


def trace_options(tracer: Tracer, opts: Bound | None) -> TracedOptions:
    reader = _Reader(tracer)
    if opts:
        reader.read(opts)
    return reader.options


class _Reader:
    def __init__(self, tracer: Tracer) -> None:
        self._tracer = tracer
        self._seen: set[Bound] = set()
        self.options = TracedOptions()

    def read(self, bound: Bound) -> None:
        if bound in self._seen:
            return
        self._seen.add(bound)
        node, tracer = bound.node, self._tracer
        if isinstance(node, cst.Call) and bound.value.callee == RESOURCE_OPTIONS:
            if positional(node) and not node.args[0].star:
                self._add("parent", bound.at(node.args[0].value))
            for name, value in named_arguments(tracer, bound)[0].items():
                self._add(name, value)
        elif operands := merge_operands(bound.value):
            for operand in operands:
                self.read(bound.at(operand.node))
        elif isinstance(node, cst.Call) and bound.value.callee in ("copy.copy", "copy.deepcopy"):
            self.read(bound.at(node.args[0].value))
        elif isinstance(node, cst.BooleanOperation):
            self._branches(bound, [bound.at(node.left), bound.at(node.right)])
        elif isinstance(node, cst.IfExp):
            self._branches(bound, [bound.at(node.body), bound.at(node.orelse)])
        elif dotted(node):
            self._variable(bound)
        else:
            for each in tracer.step(bound) or ():
                self.read(each)

    def _add(self, name: str, value: Bound) -> None:
        if dotted(self._tracer.resolve(value).node) != "None":
            self.options.given.setdefault(name, []).append(value)

    def _branches(self, choice: Bound, branches: list[Bound]) -> None:
        """A branch not taken gives nothing today, but may be taken once options are passed."""
        taken = self._tracer.step(choice) or branches
        for branch in branches:
            own = _Reader(self._tracer)
            own._seen = set(self._seen)
            own.read(branch)
            self.options.through |= own.options.through
            self.options.has_default |= own.options.has_default
            if branch in taken:
                self.options.has_default |= bool(own.options.given) and not own.options.through
                for name, values in own.options.given.items():
                    self.options.given.setdefault(name, []).extend(values)

    def _variable(self, variable: Bound) -> None:
        file, bindings = variable.value.bindings
        functions = {frame.node: frame for frame in variable.frame.outward()}
        sources = []
        for binding in bindings:
            if isinstance(binding.node, cst.Param):
                function = file.enclosing(binding.node, cst.FunctionDef)
                if function in functions:
                    self.options.through.add((functions[function], binding.name))
            elif len(bindings) > 1:
                sources += self._tracer.given(file, binding, variable.frame) or []
        further = self._tracer.step(variable) or sources
        for each in further:
            if each in sources:
                self._branches(each, [each])
            else:
                self.read(each)
        for target in (each for binding in bindings for each in file.scopes.mutations(binding)):
            statement = file.enclosing(target, cst.Assign)
            if statement and isinstance(target, cst.Attribute):
                code = Value(file, statement.value)
                for run in self._tracer.runs.of(code, variable.frame):
                    self._add(target.attr.value, run)
