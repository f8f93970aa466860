"""Follows a resource through variables, attributes, calls and imports to the code that uses it."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import libcst as cst

from codemods.python.reading import usage
from codemods.python.reading.declarations import parameters_of
from codemods.python.reading.located import Definition, Located
from codemods.python.reading.mappings import is_starred
from codemods.python.reading.scopes import COMPREHENSIONS, dotted
from codemods.python.sdk.calls import SdkCall, resources_in
from codemods.tracing import carrying
from codemods.tracing.carrying import Subscript, Trail

Carrier = carrying.Carrier[Located]

_VIEWS = ("get", "pop", "apply", "items", "values", "copy")
ADDERS = ("append", "extend", "add", "insert", "update", "setdefault")
_STATEMENTS = cst.BaseStatement | cst.BaseSmallStatement | cst.Module
_DEAD_ENDS = _STATEMENTS | cst.Comparison | cst.UnaryOperation | cst.CompIf | cst.Index | cst.Arg


class Follower(Trail[Located, SdkCall]):
    def __init__(self, resource: SdkCall, stands_in: Callable[[SdkCall, str], bool]) -> None:
        self._resource = resource
        super().__init__(resource.call, stands_in)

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
            self._go(use.anywhere, attribute)
        elif use.keys:
            self._go(use.under(name) if isinstance(use.keys[0], str) else None, attribute)
        else:
            self._go(self._output(name, use), attribute)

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
            self._go(use if arg.star == "**" else use.anywhere, call)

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
        for parameter, inner in takers:
            if inner and isinstance(parameter, cst.Param):
                definition = function.at(parameter).binds(parameter.name.value)
                self._variables([definition], inner.entering(call))
        return True

    def _given_to(self, user: SdkCall, name: str, use: Carrier) -> None:
        if name in ("", "args"):  # a bundle of arguments
            name = use.keys[0] if use.keys and isinstance(use.keys[0], str) else ""
        self._taken_by(user, user.call, name, use)

    def _runs(self, call: Located, function: Located) -> bool:
        return usage.function_called(call) == function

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
