"""Reads a resource's options, however they are put together."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

import libcst as cst

from codemods.python.reading.mappings import keywords, positional
from codemods.python.reading.values import Value

RESOURCE_OPTIONS = "pulumi.ResourceOptions"
_MAX_DEPTH = 8


@dataclass
class Options:
    given: dict[str, list[Value]] = field(default_factory=dict)
    """Each option's values, None left out, in the order of merging: the last scalar wins."""
    unread: list[Value] = field(default_factory=list)
    """Parts, such as a parameter, that may set any option."""
    is_conditional: bool = False
    """Whether what is given depends on a branch, a function's result or a later assignment."""

    @property
    def is_certain(self) -> bool:
        return not self.unread and not self.is_conditional

    def get(self, name: str) -> Value | None:
        """The value of a scalar option, as far as the code shows."""
        return self.given[name][-1] if name in self.given else None

    def elements(self, name: str) -> list[Value]:
        """The elements of a list option. A list that can't be read stands as one element."""
        return [element for value in self.given.get(name, []) for element in _elements(value)]

    def _add(self, name: str, value: Value) -> None:
        if not value.is_none:
            self.given.setdefault(name, []).append(value)


def read_options(value: Value) -> Options:
    options = Options()
    _read(value, options, _MAX_DEPTH)
    return options


def is_options(value: Value) -> bool:
    """Whether the code shows that the expression is a ResourceOptions, or None."""
    options = read_options(value)
    return bool(options.given) or not options.unread or merge_operands(value.resolved()) is not None


def merge_operands(value: Value) -> list[Value] | None:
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


def _read(value: Value, options: Options, depth: int) -> None:
    if value.is_none:
        return
    node = value.node
    if not depth:
        options.unread.append(value)
    elif definition := value.definition:
        file, binding = definition
        if binding.value:
            _read(Value(file, binding.value), options, depth - 1)
        else:
            options.unread.append(value)
        for target in file.scopes.mutations(binding):
            _read_assignment(Value(file, target), options)
    elif isinstance(node, cst.Call) and value.callee == RESOURCE_OPTIONS:
        mapping = keywords(value)
        for name, each in mapping.entries.items():
            options._add(name, each)
        for index, arg in enumerate(positional(node)):
            if index or arg.star:
                options.unread.append(value.at(arg.value))
            else:
                options._add("parent", value.at(arg.value))
        options.unread += mapping.unread
    elif operands := merge_operands(value):
        for operand in operands:
            _read(operand, options, depth - 1)
    elif alternatives := list(_alternatives(value)):
        options.is_conditional = True
        for alternative in alternatives:
            _read(alternative, options, depth - 1)
    else:
        options.unread.append(value)


def _read_assignment(target: Value, options: Options) -> None:
    """`opts.protect = True`, which may come before the resource or after it."""
    options.is_conditional = True
    statement = target.file.enclosing(target.node, cst.Assign)
    if statement and isinstance(target.node, cst.Attribute):
        is_target = any(each.target is target.node for each in statement.targets)
        if is_target:
            options._add(target.node.attr.value, target.at(statement.value))
            return
    options.unread.append(target)


def _alternatives(value: Value) -> Iterator[Value]:
    node = value.node
    if isinstance(node, cst.IfExp):
        yield from (value.at(node.body), value.at(node.orelse))
    elif isinstance(node, cst.BooleanOperation):
        yield from (value.at(node.left), value.at(node.right))
    elif isinstance(node, cst.Name):
        bindings = value.file.scopes.lookup(node.value, node)
        yield from (value.at(binding.value or binding.node) for binding in bindings)
    elif isinstance(node, cst.Call):
        function = value.at(node.func).resolved()
        if isinstance(function.node, cst.FunctionDef):
            for result in function.file.within(function.node, cst.Return):
                if result.value and function.file.scopes.scope(result) is function.node:
                    yield function.at(result.value)


def _elements(value: Value, depth: int = _MAX_DEPTH) -> Iterator[Value]:
    resolved = value.resolved()
    if not depth or not isinstance(resolved.node, cst.List | cst.Tuple):
        yield value
        return
    for element in resolved.node.elements:
        if isinstance(element, cst.StarredElement):
            yield from _elements(resolved.at(element.value), depth - 1)
        else:
            yield resolved.at(element.value)
