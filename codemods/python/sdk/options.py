"""Reads options, however they are put together and through every function that hands them on."""

import libcst as cst

from codemods.pulumi.options import Options
from codemods.python.reading.located import Located
from codemods.python.reading.mappings import positional
from codemods.python.reading.scopes import dotted
from codemods.python.tracing.constants import named_arguments
from codemods.python.tracing.frames import Traced
from codemods.python.tracing.tracer import Tracer

RESOURCE_OPTIONS = "pulumi.ResourceOptions"


def read_options(tracer: Tracer, given: Traced) -> Options[Traced]:
    return _OptionsReader(tracer, given, set()).options


def is_options(value: Located) -> bool:
    """Whether the code shows that the expression is a ResourceOptions, or None."""
    tracer = Tracer()
    options = read_options(tracer, tracer.anywhere(value))
    return bool(options.given) or not options.unread or merge_operands(value.resolved()) is not None


def merge_operands(value: Located) -> list[Located] | None:
    """The two sides of `ResourceOptions.merge(a, b)` or `a.merge(b)`."""
    call = value.node
    if not isinstance(call, cst.Call) or any(arg.star for arg in call.args):
        return None
    if not isinstance(call.func, cst.Attribute) or call.func.attr.value != "merge":
        return None
    args = sorted(call.args, key=lambda arg: arg.keyword.value if arg.keyword else "")
    operands = [value.at(arg.value) for arg in args]
    if value.callee != f"{RESOURCE_OPTIONS}.merge":
        operands.insert(0, value.at(call.func.value))
    return operands if len(operands) == 2 else None


class _OptionsReader:
    def __init__(self, tracer: Tracer, given: Traced, seen: set[Traced]) -> None:
        self._tracer = tracer
        self._seen = set(seen)
        self.options: Options[Traced] = Options()
        self._read(given)

    def _read(self, given: Traced) -> None:
        node, callee = given.node, given.value.callee
        if given in self._seen or dotted(node) == "None":
            return
        self._seen.add(given)
        if isinstance(node, cst.Call) and callee in (RESOURCE_OPTIONS, "pulumi.InvokeOptions"):
            named, is_complete = named_arguments(self._tracer, given)
            if positional(node) and not node.args[0].star:
                self._add("parent", given.at(node.args[0].value))
            for name, value in named.items():
                self._add(name, value)
            if not is_complete or any(n or arg.star for n, arg in enumerate(positional(node))):
                self.options.unread.append(given)
        elif operands := merge_operands(given.value):
            for operand in operands:
                self._read(given.at(operand.node))
        elif isinstance(node, cst.Call) and node.args and callee in ("copy.copy", "copy.deepcopy"):
            self._read(given.at(node.args[0].value))
        elif isinstance(node, cst.BooleanOperation):
            self._branches(given, [given.at(node.left), given.at(node.right)])
        elif isinstance(node, cst.IfExp):
            self._branches(given, [given.at(node.body), given.at(node.orelse)])
        elif dotted(node):
            self._variable(given)
        elif further := self._tracer.step(given):
            self.options.is_conditional = True
            for each in further:
                self._read(each)
        else:
            self.options.unread.append(given)

    def _add(self, name: str, value: Traced) -> None:
        if dotted(self._tracer.resolve(value).node) != "None":
            self.options.given.setdefault(name, []).append(value)

    def _branches(self, choice: Traced | None, branches: list[Traced]) -> None:
        """A branch not taken gives nothing today, but may be taken once options are passed."""
        taken, options = (choice and self._tracer.step(choice)) or branches, self.options
        options.is_conditional = True
        for branch in branches:
            own = _OptionsReader(self._tracer, branch, self._seen).options
            options.through |= own.through
            options.has_default |= own.has_default
            if branch in taken:
                options.has_default |= bool(own.given) and not own.through
                options.unread += own.unread
                for name, values in own.given.items():
                    options.given.setdefault(name, []).extend(values)

    def _variable(self, variable: Traced) -> None:
        tracer, options = self._tracer, self.options
        file, bindings = variable.value.bindings
        functions = {frame.node: frame for frame in variable.frame.outward()}
        further, assigned = tracer.step(variable), []
        for binding in bindings:
            if isinstance(binding.node, cst.Param):
                if (function := file.enclosing(binding.node, cst.FunctionDef)) in functions:
                    options.through.add((functions[function], binding.name))
            elif len(bindings) > 1 or not further:
                assigned += tracer.given(file, binding, variable.frame) or []
        if not further and (not assigned or not all(binding.value for binding in bindings)):
            options.unread.append(variable)
        options.is_conditional |= len(further or ()) > 1
        for each in further or assigned:
            if each in assigned:
                self._branches(None, [each])
            else:
                self._read(each)
        for target in (each for binding in bindings for each in file.scopes.mutations(binding)):
            self._assignment(Traced(Located(file, target), variable.frame))

    def _assignment(self, target: Traced) -> None:
        """`opts.protect = True`, which may come before the resource or after it."""
        self.options.is_conditional = True
        file, node = target.value.file, target.node
        statement = file.enclosing(node, cst.Assign)
        is_assigned = isinstance(file.parent(node), cst.AssignTarget)
        if statement and is_assigned and isinstance(node, cst.Attribute):
            for run in self._tracer.runs_of(Located(file, statement.value), target.frame):
                self._add(node.attr.value, run)
        else:
            self.options.unread.append(target)
