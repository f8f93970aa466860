"""Follows a resource through variables, attributes, calls and imports to the code that uses it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

import libcst as cst

from codemods.python.reading import usage
from codemods.python.reading.file import PythonFile
from codemods.python.reading.located import Located
from codemods.python.reading.scopes import COMPREHENSIONS, Binding, dotted
from codemods.python.sdk.calls import SdkCall, resources_in

Subscript = str | int | None
"""A dictionary's key, a field's name or a position. None may be any."""

_MAX_KEYS = 4
_VIEWS = ("items", "values", "copy")
_ADDERS = ("append", "extend", "add", "insert", "update", "setdefault")
_DEAD_ENDS = (cst.BaseStatement, cst.BaseSmallStatement, cst.Comparison, cst.UnaryOperation)


@dataclass(frozen=True)
class Carrier:
    value: Located  # the expression that holds the resource, or something made from it
    via: Located | None = None  # the read of the resource's own variable that it came from
    keys: tuple[Subscript, ...] | None = ()
    """The way to it through the collections that the value is; None if that was lost."""
    is_whole: bool = True  # whether it still is the resource, rather than an output of it
    caller: Carrier | None = None
    """The call that brought it into this function, and alone gets it back."""
    stand_in: str = ""
    """If it is another resource by now, the argument that repeats this one's id, as `id` does."""

    def inside(self, key: Subscript) -> Carrier:
        is_lost = self.keys is None or len(self.keys) == _MAX_KEYS
        return replace(self, keys=None if is_lost else (key, *(self.keys or ())))

    def under(self, key: Subscript) -> Carrier | None:
        """As an item of the value, unless that is another item."""
        if not self.keys:
            return self
        is_other = None not in (key, self.keys[0]) and key != self.keys[0]
        return None if is_other else replace(self, keys=self.keys[1:])


class Follower:
    """`stands_in(user, argument)` says which users have that argument as their own id."""

    def __init__(self, resource: SdkCall, stands_in: Callable[[SdkCall, str], bool]) -> None:
        self.reads: list[tuple[cst.Attribute, Carrier]] = []  # each `resource.output`
        self.users: list[tuple[SdkCall, str, Carrier]] = []
        """Each resource that is given it, with the argument's name."""
        self._resource = resource
        self._stands_in = stands_in
        self._pending = [Carrier(Located(resource.file, resource.call))]
        seen = set()
        while self._pending:
            use = self._pending.pop()
            caller = use.caller and use.caller.value
            if (state := (use.value, use.keys, use.is_whole, use.stand_in, caller)) not in seen:
                seen.add(state)
                self._step(use)

    def _go(self, use: Carrier | None, node: cst.CSTNode) -> None:
        if use:
            self._pending.append(replace(use, value=use.value.at(node)))

    def _step(self, use: Carrier) -> None:
        file, node = use.value.file, use.value.node
        match parent := file.parent(node):
            case cst.Attribute():
                self._attribute(parent, use)
            case cst.Arg():
                self._argument(parent, use)
            case cst.Assign() if node is parent.value:
                for each in parent.targets:
                    self._assign(each.target, parent, use)
            case cst.AnnAssign() | cst.AugAssign() | cst.NamedExpr() if node is parent.value:
                self._assign(parent.target, parent, use)
            case cst.For() | cst.CompFor() if node is parent.iter:
                self._assign(parent.target, parent, use.under(None))
            case cst.Return():
                self._return(use)
            case cst.Subscript(slice=[cst.SubscriptElement(index)]) if node is parent.value:
                key = _key(use.value.at(index.value)) if isinstance(index, cst.Index) else None
                self._go(use.under(key), parent)
            case cst.Element() | cst.DictElement():
                collection = file.parent(parent) or parent
                self._go(use.inside(_key_in(use.value.at(collection), parent)), collection)
            case cst.IfExp() if node is parent.test:
                pass
            case cst.CompIf() | cst.Index() | None:
                pass
            case _ if not isinstance(parent, _DEAD_ENDS):
                self._go(use.inside(None) if isinstance(parent, COMPREHENSIONS) else use, parent)

    def _attribute(self, attribute: cst.Attribute, use: Carrier) -> None:
        name = attribute.attr.value
        if use.keys != () and name in ("get", "pop", "apply", *_VIEWS):
            call = use.value.file.parent(attribute)
            has_key = name in ("get", "pop") and isinstance(call, cst.Call) and call.args
            if has_key and isinstance(call, cst.Call):
                self._go(use.under(_key(use.value.at(call.args[0].value))), call)
            else:
                self._go(replace(use, keys=None), attribute)
        elif use.keys:
            self._go(use.under(name) if isinstance(use.keys[0], str) else None, attribute)
        elif use.stand_in:
            if name in ("id", use.stand_in):
                self._go(replace(use, is_whole=False, stand_in=""), attribute)
        else:
            self.reads += [(attribute, use)] if use.is_whole else []
            self._go(replace(use, is_whole=False), attribute)

    def _argument(self, arg: cst.Arg, use: Carrier) -> None:
        file = use.value.file
        call = file.parent(arg)
        if not isinstance(call, cst.Call):
            return
        called = use.value.at(call)
        function = usage.function_called(called)
        given = usage.passed(called, function) if function else None
        for parameter, value in (given or {}).items():
            inner = use.under(parameter.name.value) if arg.star else use
            if function and inner and (arg.star or value.node is arg.value):
                binding = function.file.scopes.made_by(parameter, parameter.name.value)
                self._variable(
                    function.file, binding, replace(inner, caller=replace(use, value=called))
                )
        if user := resources_in(file).get(call):
            if not use.stand_in and user is not self._resource:
                self._given_to(user, arg, use)
        elif (
            isinstance(call.func, cst.Attribute)
            and call.func.attr.value in _ADDERS
            and not function
        ):
            is_spread = call.func.attr.value in ("extend", "update") and not arg.keyword
            self._fill(call.func.value, use if is_spread else use.inside(None))
        elif arg.keyword and not function:
            self._go(use.inside(arg.keyword.value), call)
        elif given is None:
            self._go(use if arg.star == "**" else replace(use, keys=None), call)

    def _given_to(self, user: SdkCall, arg: cst.Arg, use: Carrier) -> None:
        key = use.keys[0] if use.keys and isinstance(use.keys[0], str) else None
        is_bundle = arg.star or arg.keyword is None or arg.keyword.value == "args"
        name = key if is_bundle or arg.keyword is None else arg.keyword.value
        self.users.append((user, name or "", use))
        if self._stands_in(user, name or ""):
            self._go(replace(use, keys=(), stand_in=name or ""), user.call)

    def _return(self, use: Carrier) -> None:
        file = use.value.file
        function = file.enclosing(use.value.node, cst.FunctionDef)
        if function is None:
            return
        caller = use.caller
        if caller and usage.function_called(caller.value) == Located(file, function):
            self._pending.append(replace(use, value=caller.value, caller=caller.caller))
        else:
            receivers = usage.calls_of(Located(file, function))[0]
            self._pending += [replace(use, value=each, caller=None) for each in receivers]

    def _assign(self, target: cst.CSTNode, statement: cst.CSTNode, use: Carrier | None) -> None:
        if use is None:
            return
        file = use.value.file
        if isinstance(target, cst.Tuple | cst.List):
            is_exact = all(isinstance(each, cst.Element) for each in target.elements)
            for index, element in enumerate(target.elements):
                self._assign(element.value, statement, use.under(index if is_exact else None))
        elif isinstance(target, cst.Subscript):
            index_ = target.slice[0].slice
            key = _key(use.value.at(index_.value)) if isinstance(index_, cst.Index) else None
            self._fill(target.value, use.inside(key))
        else:
            self._variable(file, file.scopes.made_by(statement, dotted(target) or ""), use)

    def _fill(self, collection: cst.BaseExpression, use: Carrier) -> None:
        file = use.value.file
        for binding in file.scopes.lookup(dotted(collection) or "", collection):
            self._variable(file, binding, use)

    def _variable(self, file: PythonFile, binding: Binding | None, use: Carrier) -> None:
        is_own = binding is self._resource.variable
        for reference in usage.references_to(file, binding) if binding else ():
            self._pending.append(
                replace(use, value=reference, via=reference if is_own else use.via)
            )


def _key(value: Located) -> Subscript:
    return int(value.code, 0) if isinstance(value.node, cst.Integer) else value.string


def _key_in(collection: Located, element: cst.Element | cst.DictElement) -> Subscript:
    if isinstance(element, cst.DictElement):
        return _key(collection.at(element.key))
    elements = getattr(collection.node, "elements", ())
    is_exact = all(isinstance(each, cst.Element) for each in elements)
    return elements.index(element) if is_exact and isinstance(collection.node, cst.Tuple) else None
