"""Follows a resource wherever it may go, and says where the trail is lost.

`Follower` finds the uses that a fix can rewrite. This errs the other way, and misses none.
"""

from collections.abc import Iterator
from dataclasses import replace

from codemods.pulumi.spelling import snake
from codemods.tracing.carrying import Subscript
from codemods.typescript.reading import usage
from codemods.typescript.reading.declarations import method_of, parameters_of, results_of
from codemods.typescript.reading.effects import is_pure
from codemods.typescript.reading.literals import key_of
from codemods.typescript.reading.located import Definition, Located, per_node
from codemods.typescript.reading.mappings import is_spread, value_of
from codemods.typescript.reading.names import is_providers
from codemods.typescript.reading.syntax import ACCESSES, CALLS
from codemods.typescript.sdk.calls import SdkCall, registration_by
from codemods.typescript.sdk.flow import (
    REORDERING,
    RESOURCE_OPTIONS,
    Follower,
    derived,
    is_options_of,
)
from codemods.typescript.sdk.holding import EXPORTS, Carrier, key_read_by, shuffled
from codemods.typescript.tracing.tracer import Tracer

_SINKS = ("console.", "pulumi.log.", "Array.isArray", "Boolean", "Error")
_SINK_METHODS = ("registerOutputs", "debug", "info", "warn", "error", "bind")
_TRANSFORMS = ("transformations", "transforms")
_MAX_PATH = 4


class Spread(Follower):
    def __init__(self, resource: SdkCall, tracer: Tracer) -> None:
        self.options: list[tuple[str, Located]] = []
        self.escapes: list[Located] = []
        self._tracer = tracer
        super().__init__(resource, lambda user, argument: False)

    def _lose(self, place: Located, use: Carrier) -> None:
        named = [each for each in use.keys or () if each in RESOURCE_OPTIONS and use.is_whole]
        if named:
            self.options.append((snake(str(named[0])), use.value))
        else:
            self.escapes.append(place)

    def _property(self, key: Subscript, place: Located, use: Carrier) -> Carrier | None:
        return use if use.keys is None else super()._property(key, place, use)

    def _method(self, call: Located, name: str, use: Carrier) -> None:
        if name in REORDERING and use.keys and isinstance(use.keys[0], int):
            self._fill(call.method[0], shuffled(use))
        super()._method(call, name, use)

    def _functions_of(self, call: Located) -> list[Located]:
        found = super()._functions_of(call)
        if (
            not found
            and not call.callee
            and (run := self._tracer.enter(self._tracer.anywhere(call)))
        ):
            found = [Located(run.file, run.node)]
        owner, name = call.method
        cls = usage.class_of(owner) if name and owner.kind != "super" else None
        overriding = (method_of([each], name) for each in (_heirs_of(cls) if cls else ()))
        return [*found, *filter(None, overriding)]

    def _argument(self, call: Located, use: Carrier) -> None:
        if functions := self._functions_of(call):
            self._enter(functions, call, use)
            if any(x.node.text == "arguments" for f in functions for x in f.within("identifier")):
                self._lose(call, use)
        elif user := registration_by(call):
            self._given_to(user, use)
        else:
            # What is taken for a collection's `add` or `get` may be the project's own.
            self._enter(
                [] if call.callee else usage.methods_named(call.file, call.method[1]), call, use
            )
            self._foreign(call, use)

    def _bind(self, target: Located, use: Carrier | None) -> None:
        super()._bind(target, use)
        named = usage.methods_named(target.file, target.access[1]) if target.access else []
        for setter in (each for each in named if "set" in each.node.tokens):
            self._call_back(setter, 0, use)

    def _given_to(self, user: SdkCall, use: Carrier) -> None:
        key = use.keys[0] if use.keys else None
        if not is_options_of(user, use.value):
            super()._given_to(user, use)
        elif not isinstance(key, str) or key in _TRANSFORMS:
            self.escapes.append(use.value)
        else:
            self.options.append((snake(key), use.value))

    def _handed_to(self, callback: Located, use: Carrier) -> None:
        call, name = callback.parent.parent, callback.qualified_name
        if name in ("String", "JSON.stringify", "pulumi.output", "pulumi.secret"):
            self._go(use.anywhere, call)
        elif not name.startswith(_SINKS):
            self._lose(call, use)

    def _unknown(self, call: Located, use: Carrier) -> None:
        callee, method = call.callee, call.method[1]
        is_read = is_providers(callee) and method == "get"
        is_bound = method == "bind" and call.members[:1] != [use.value]
        if callee.startswith(_SINKS) or is_read or (method in _SINK_METHODS and not is_bound):
            return
        if is_pure(call):
            self._go(use.anywhere if use.is_whole or use.keys else derived(use), call)
        else:
            self._lose(call, use)

    def _fill(self, collection: Located, use: Carrier) -> None:
        super()._fill(collection, use)
        self._fill_sources(collection, (), replace(use, caller=None))

    def _fill_sources(self, value: Located, path: tuple[Subscript, ...], use: Carrier) -> None:
        """It is put into the object at that path in the value, which may have other names too."""
        value = value.bare
        if value.dotted in EXPORTS or not self._is_new(value, path, use=use):
            return
        sources = _sources(value, path) if len(path) <= _MAX_PATH else None
        if sources is None:
            self._lose(value, use.inside(*path))
        for source, way in sources or ():
            super()._fill(source, use.inside(*way))
            if source.bare.kind in CALLS:
                self._go(use.inside(*way), source)
            self._fill_sources(source, way, use)


_Source = tuple[Located, tuple[Subscript, ...]]


def _sources(value: Located, path: tuple[Subscript, ...]) -> list[_Source] | None:
    """Where the object at a path in the value comes from; None if the code doesn't show it."""
    if value.kind in ACCESSES and not value.definitions:
        return [(value["object"], (key_read_by(value), *path))]
    if value.kind in ("ternary_expression", "binary_expression", "await_expression"):
        return [(each, path) for each in value.sides]
    if value.kind.endswith("assignment_expression"):
        return [(each, path) for each in value.sides]
    if value.kind in ("object", "array"):
        return list(_entries_at(value, path)) if path else []
    if value.kind in CALLS:
        return _results(value, path)
    if value.kind not in ("identifier", "shorthand_property_identifier", *ACCESSES):
        return []
    given = [_given(each, path) for each in value.definitions]
    is_known = given and None not in given
    return [x for each in given for x in each or ()] if is_known else None


def _entries_at(literal: Located, path: tuple[Subscript, ...]) -> Iterator[_Source]:
    for entry in literal.members:
        key = key_of(entry.node) if literal.kind == "object" else None
        if is_spread(entry):
            yield entry.children[0], path
        elif None in (key, path[0]) or key == path[0]:
            yield value_of(entry), path[1:]


def _results(call: Located, path: tuple[Subscript, ...]) -> list[_Source] | None:
    owner, method = call.method
    if call.kind == "new_expression":
        return []
    if function := usage.function_called(call):
        return [(each, path) for each in results_of(function)]
    if method in ("get", "at", "find"):
        return [(owner, (None, *path))]
    if not is_pure(call):
        return None
    # A new collection, which shares its items with those that it is made from.
    parts = [*call.members, *([] if call.callee else [owner])]
    return [(each, (None, *path[1:])) for each in parts] if path else []


def _given(definition: Definition, path: tuple[Subscript, ...]) -> list[_Source] | None:
    place, keys = definition.place, definition.binding.keys
    path = (*((None,) if keys is None else keys), *path)
    if place.kind == "for_in_statement":
        return [(place["right"], (None, *path))]
    if not definition.is_parameter:
        return [(source, path)] if (source := definition.source) else []
    function = place.function
    call = function.outer.parent.parent
    owner, method = call.method
    if method.startswith("reduce") and parameters_of(function)[0].place == place:
        return [(call, path), *((each, path) for each in call.members[1:])]
    if method in ("forEach", "map", "flatMap", "reduce") and not call.callee:
        return [(owner, (None, *path))]
    given = usage.passed_for(place)
    return None if given is None else [(each, path) for each in given]


@per_node
def _heirs_of(cls: Located) -> list[Located]:
    found = [cls]
    for each in found:
        reads = (x for name in usage.definitions_of(each) for x in usage.references_to(name))
        clauses = (x.outer.parent for x in reads if x.outer.parent.kind == "extends_clause")
        found += [x.parent.parent for x in clauses if x.parent.parent not in found]
    return found[1:]
