"""Follows a resource through variables, attributes, calls and imports to the code that uses it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import libcst as cst

from codemods.python.reading import usage
from codemods.python.reading.declarations import parameters_of
from codemods.python.reading.located import Definition, Located
from codemods.python.reading.mappings import is_starred
from codemods.python.reading.scopes import COMPREHENSIONS, dotted
from codemods.python.sdk.calls import SdkCall, resources_in

Subscript = str | int | None
"""A dictionary's key, a field's name or a position. None may be any."""

_MAX_KEYS = _MAX_CALLS = 4
_VIEWS = ("get", "pop", "apply", "items", "values", "copy")
ADDERS = ("append", "extend", "add", "insert", "update", "setdefault")
_STATEMENTS = cst.BaseStatement | cst.BaseSmallStatement | cst.Module
_DEAD_ENDS = _STATEMENTS | cst.Comparison | cst.UnaryOperation | cst.CompIf | cst.Index | cst.Arg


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

    @property
    def calls(self) -> tuple[Located, ...]:
        """Those that it came in by, nearest first."""
        return (self.caller.value, *self.caller.calls) if self.caller else ()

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
        self.reads: list[tuple[str, Carrier]] = []  # each `resource.output`
        self.users: list[tuple[SdkCall, str, Carrier]] = []
        """Each resource that is given it, with the argument's name."""
        self._resource = resource
        self._stands_in = stands_in
        self._pending = [Carrier(resource.call)]
        seen = set()
        while self._pending:
            use = self._pending.pop()
            if (state := (use.value, use.keys, use.is_whole, use.stand_in, use.calls)) not in seen:
                seen.add(state)
                self._step(use)

    def _go(self, use: Carrier | None, value: Located) -> None:
        if use:
            self._pending.append(replace(use, value=value))

    def _step(self, use: Carrier) -> None:
        node, outer = use.value.node, use.value.parent
        match parent := outer.node:
            case cst.Attribute():
                self._attribute(outer, parent.attr.value, use)
            case cst.Arg() if isinstance(outer.parent.node, cst.Call):
                self._argument(parent, outer.parent, use)
            case cst.Assign() if node is parent.value:
                for each in parent.targets:
                    self._assign(outer.at(each.target), outer, use)
            case cst.AnnAssign() | cst.AugAssign() | cst.NamedExpr() if node is parent.value:
                self._assign(outer.at(parent.target), outer, use)
            case cst.For() | cst.CompFor() if node is parent.iter:
                self._assign(outer.at(parent.target), outer, use.under(None))
            case cst.Param() if node is parent.default:
                self._variables([outer.binds(parent.name.value)], use)
            case cst.Return():
                self._return(outer.scope, use)
            case cst.Yield():
                is_each = isinstance(node, cst.From)
                self._return(outer.scope, use if is_each else use.inside(None))
            case cst.Subscript() if node is parent.value:
                self._go(use.under(_key_of(outer)), outer)
            case cst.Element() | cst.DictElement():
                self._go(use.inside(_key_in(outer.parent, use.value)), outer.parent)
            case cst.IfExp() if node is parent.test:
                pass
            case _ if not isinstance(parent, _DEAD_ENDS):
                self._go(use.inside(None) if isinstance(parent, COMPREHENSIONS) else use, outer)

    def _attribute(self, attribute: Located, name: str, use: Carrier) -> None:
        call = attribute.parent
        if use.keys != () and name in ("get", "pop") and call.method[1] == name and call.members:
            self._go(use.under(_key(call.members[0])), call)
        elif use.keys != () and name in _VIEWS:
            self._go(replace(use, keys=None), attribute)
        elif use.keys:
            self._go(use.under(name) if isinstance(use.keys[0], str) else None, attribute)
        elif not use.stand_in or name in ("id", use.stand_in):
            self.reads += [(name, use)] if use.is_whole and not use.stand_in else []
            self._go(replace(use, is_whole=False, stand_in=""), attribute)

    def _argument(self, arg: cst.Arg, call: Located, use: Carrier) -> None:
        function, keyword = usage.function_called(call), dotted(arg.keyword)
        owner, method = call.method
        is_followed = function is not None and self._enter(function, call, use)
        if user := resources_in(call.file).get(call.node):
            if not use.stand_in and user is not self._resource:
                self._given_to(user, keyword, use)
        elif method in ADDERS and not function:
            is_unpacked = method in ("extend", "update") and not keyword
            self._variables(owner.lookup(owner.dotted), use if is_unpacked else use.inside(None))
        elif keyword and not function:
            self._go(use.inside(keyword), call)
        elif not is_followed:
            self._go(use if arg.star == "**" else replace(use, keys=None), call)

    def _enter(self, function: Located, call: Located, use: Carrier) -> bool:
        """False if the code doesn't show which parameter gets it."""
        arg, declared = use.value.parent.node, parameters_of(function)[1]
        assert isinstance(arg, cst.Arg) and isinstance(function.node, cst.FunctionDef)
        given, keyword, rest = (
            usage.passed(call, function),
            dotted(arg.keyword),
            function.node.params,
        )
        if arg.star == "*" or (given.unread and not (keyword or arg.star)):
            return False
        takers: list[tuple[object, Carrier | None]]
        if arg.star:
            named = (name for name in declared if name in given.entries or given.unread)
            takers = [
                *((declared[name], use.under(name)) for name in named),
                (rest.star_kwarg, use),
            ]
        else:
            takers = [(declared[x], use) for x in declared if given.entries.get(x) == use.value]
            others = rest.star_kwarg if keyword else rest.star_arg
            takers = takers or [(others, use.inside(keyword or None))]
        is_recursive = call in use.calls or len(use.calls) == _MAX_CALLS
        caller = None if is_recursive else replace(use, value=call)
        for parameter, inner in takers:
            if inner and isinstance(parameter, cst.Param):
                definition = function.at(parameter).binds(parameter.name.value)
                self._variables([definition], replace(inner, caller=caller))
        return True

    def _given_to(self, user: SdkCall, name: str, use: Carrier) -> None:
        if name in ("", "args"):  # a bundle of arguments
            name = use.keys[0] if use.keys and isinstance(use.keys[0], str) else ""
        self.users.append((user, name, use))
        if self._stands_in(user, name):
            self._go(replace(use, keys=(), stand_in=name), user.call)

    def _return(self, function: Located, use: Carrier) -> None:
        if use.caller and usage.function_called(use.caller.value) == function:
            self._go(replace(use, caller=use.caller.caller), use.caller.value)
        else:
            self._return_to_all(function, replace(use, caller=None))

    def _return_to_all(self, function: Located, use: Carrier) -> None:
        for receiver in usage.calls_of(function)[0]:
            self._go(use, receiver)

    def _assign(self, target: Located, statement: Located, use: Carrier | None) -> None:
        if use and isinstance(target.node, cst.Tuple | cst.List):
            is_exact = not any(map(is_starred, target.members))
            for index, element in enumerate(target.members):
                self._assign(element, statement, use.under(index if is_exact else None))
        elif use and isinstance(target.node, cst.Subscript):
            self._variables(target.lookup(dotted(target.node.value)), use.inside(_key_of(target)))
        elif use:
            self._variables([statement.binds(target.dotted)], use)

    def _variables(self, definitions: Iterable[Definition | None], use: Carrier) -> None:
        for definition in filter(None, definitions):
            is_own = definition == self._resource.variable
            for reference in usage.references_to(definition):
                self._go(replace(use, via=reference) if is_own else use, reference)


def _key(value: Located) -> Subscript:
    return int(value.code, 0) if isinstance(value.node, cst.Integer) else value.string


def _key_of(subscript: Located) -> Subscript:
    match subscript.node:
        case cst.Subscript(_, [cst.SubscriptElement(cst.Index(index))]):
            return _key(subscript.at(index))
    return None


def _key_in(collection: Located, member: Located) -> Subscript:
    if isinstance(element := member.parent.node, cst.DictElement):
        return _key(member.at(element.key))
    members = collection.members if isinstance(collection.node, cst.Tuple) else []
    return members.index(member) if members and not any(map(is_starred, members)) else None
