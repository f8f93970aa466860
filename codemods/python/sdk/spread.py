"""Follows a resource wherever it may go, and says where the trail is lost.

`Follower` finds the uses that a fix can rewrite. This errs the other way, and misses none.
"""

from collections.abc import Iterable
from dataclasses import replace

import libcst as cst

from codemods.python.reading import usage
from codemods.python.reading.declarations import fields_of, is_property, name_of
from codemods.python.reading.effects import is_args_call, is_pure
from codemods.python.reading.located import Definition, Located
from codemods.python.reading.possible import attribute_reads, possible_references
from codemods.python.reading.scopes import dotted
from codemods.python.sdk.calls import SdkCall, registration_by, resources_in
from codemods.python.sdk.flow import ADDERS, Carrier, Follower
from codemods.python.sdk.options import RESOURCE_OPTIONS
from codemods.python.tracing.tracer import Tracer

_OPTIONS = ("depends_on", "parent", "deleted_with", "replace_with")
_SINKS = (
    *("pulumi.export", "pulumi.log.", "pulumi.debug", "pulumi.info", "pulumi.warn"),
    *("pulumi.error", "logging.", "builtins.print", "builtins.len", "builtins.isinstance"),
)
_SINK_METHODS = ("register_outputs", "debug", "info", "warning", "error")
# These keep nothing of an argument but what is in their result.
_CONVERTERS = ("pulumi.", "builtins.", "json.", "copy.", "itertools.chain", "typing.cast")
_NOT_CONVERTERS = ("builtins.setattr", "builtins.map", "builtins.filter")


class Spread(Follower):
    def __init__(self, resource: SdkCall, tracer: Tracer) -> None:
        self.options: list[tuple[str, Located]] = []
        self.escapes: list[Located] = []
        self._tracer = tracer
        self._filled: set[Located] = set()
        super().__init__(resource, lambda user, argument: False)

    def _step(self, use: Carrier) -> None:
        if isinstance(use.value.parent.node, cst.WithItem | cst.Match):
            self.escapes.append(use.value)
        else:
            super()._step(use)

    def _attribute(self, attribute: Located, name: str, use: Carrier) -> None:
        if name == "apply" and use.is_whole:
            # The function gets the resource itself, and not a plain value without dependencies.
            for function in (each.resolved() for each in attribute.parent.members):
                parameters = function.within(cst.Param)[:1]
                self._variables((x.binds(name_of(x)) for x in parameters), use.anywhere)
        super()._attribute(attribute, name, use)

    def _argument(self, arg: cst.Arg, call: Located, use: Carrier) -> None:
        keyword, callee, (owner, method) = dotted(arg.keyword), call.callee, call.method
        run = self._tracer.enter(self._tracer.anywhere(call))
        function = Located(run.file, run.node) if run else usage.function_called(call)
        user = resources_in(call.file).get(call.node)
        if callee == RESOURCE_OPTIONS:
            self._as_option(keyword, bool(arg.star), use)
        elif function:
            if not self._enter(function, call, use):
                self.escapes.append(call)
            if name_of(function) == "__init__" and not (user or method == "__init__"):
                self._go(use.inside(keyword or None), call)  # as for `vars(args)`
        elif user := registration_by(call):
            self._given_to(user, "" if keyword == "props" else keyword, use)
        elif callee.startswith(_SINKS) or (method in _SINK_METHODS and not callee):
            pass
        elif method in ADDERS:
            is_unpacked = method in ("extend", "update") and not keyword
            self._fill(owner, use if is_unpacked else use.inside(None))
            self._go(use.anywhere, call)
        elif classes := self._tracer.classes_of(self._tracer.anywhere(call)):
            self._construct(call, classes, keyword, use)
        elif keyword and (callee == "builtins.dict" or is_args_call(call)):
            self._go(use.inside(keyword), call)
        elif _only_converts(call):
            self._go(use.anywhere, call)
        elif keyword == "depends_on":
            self.options.append((keyword, use.value))
        else:
            self.escapes.append(call)

    def _as_option(self, keyword: str, is_unpacked: bool, use: Carrier) -> None:
        names = [x for x in _OPTIONS if use.under(x)] if is_unpacked else [keyword or "parent"]
        self.options += [(name, use.value) for name in names]

    def _construct(self, call: Located, classes: list[Located], keyword: str, use: Carrier) -> None:
        """A class with no constructor, such as a dataclass, keeps each argument as a field."""
        given = self._tracer.keywords(self._tracer.anywhere(call), fields_of(classes)).entries
        name = keyword or next((x for x, each in given.items() if each.node is use.value.node), "")
        self._go(use.inside(name) if name else use.anywhere, call)
        for read in attribute_reads(classes[0].file, name, classes[0]) if name else ():
            self._go(use, read)

    def _return_to_all(self, function: Located, use: Carrier) -> None:
        definition = function.binds(name_of(function))
        reads = list(possible_references(definition)) if definition else []
        for read in reads:
            # Where it is handed on, as to `apply`, it stands for what it returns.
            self._go(use, read)
            if not is_property(function) and isinstance(read.parent.node, cst.Arg):
                self._go(use.anywhere, read)
        if not reads and _is_offered(function, name_of(function)):
            self.escapes.append(use.value.parent)

    def _assign(self, target: Located, statement: Located, use: Carrier | None) -> None:
        node = target.node
        if use and isinstance(node, cst.Subscript) and not statement.lookup(dotted(node.value)):
            self._fill(target.at(node.value), use.inside(None))
        elif use and isinstance(node, cst.Attribute) and not statement.binds(target.dotted):
            self._set(target, node, use)
        else:
            super()._assign(target, statement, use)
            if use and isinstance(node, cst.Subscript):
                self._fill_sources(target.lookup(dotted(node.value)), use.inside(None))

    def _set(self, target: Located, node: cst.Attribute, use: Carrier) -> None:
        """`thing.name = ...`, where the thing is not `self`."""
        name, owner = node.attr.value, target.at(node.value)
        if name in _OPTIONS:
            self.options.append((name, use.value))
            return
        for read in attribute_reads(target.file, name, usage.class_of(owner)):
            self._go(use, read)
        if owner.dotted != "self":
            self._variables(owner.definitions, use.inside(name))
            given = (each for each in owner.definitions if isinstance(each.node, cst.Param))
            self._fill_sources(given, use.inside(name))

    def _fill(self, collection: Located, use: Carrier) -> None:
        """It is put into a collection, which may be known by other names too."""
        node = collection.node
        if definitions := collection.definitions:
            self._variables(definitions, use)
            self._fill_sources(definitions, use)
        elif isinstance(node, cst.Attribute):
            self._set(collection, node, use)
        elif isinstance(node, cst.Subscript):
            self._fill(collection.at(node.value), use.inside(None))
        elif collection.method[1] in ("get", "setdefault"):
            self._fill(collection.method[0], use.inside(None))
        else:
            self.escapes.append(collection)

    def _fill_sources(self, definitions: Iterable[Definition], use: Carrier) -> None:
        for each in (x for x in definitions if x.place not in self._filled):
            self._filled.add(each.place)
            sources = [each.value] if each.value else []
            if isinstance(each.node, cst.Param):
                sources = usage.arguments_for(each) or []
                self.escapes += [] if sources else [each.place]
            for source in sources:
                is_choice = isinstance(source.node, cst.BooleanOperation | cst.IfExp)
                for side in source.sides if is_choice else [source]:
                    if side.dotted not in ("", "None") or isinstance(side.node, cst.Subscript):
                        self._fill(side, replace(use, caller=None))

    def _variables(self, definitions: Iterable[Definition | None], use: Carrier) -> None:
        for definition in filter(None, definitions):
            for reference in possible_references(definition):
                self._go(use, reference)
            cls, name = definition.place.enclosing(cst.ClassDef), definition.name.partition(".")[2]
            if cls and name and _is_offered(cls, name) and not _is_used(cls):
                self.escapes.append(definition.place)


def _only_converts(call: Located) -> bool:
    callee = call.callee
    is_look_up = callee.startswith("pulumi_") and callee.rpartition(".")[2].startswith("get")
    is_known = callee.startswith(_CONVERTERS) and callee not in _NOT_CONVERTERS
    return is_known or is_look_up or is_pure(call) or call.method[1] == "apply"


def _is_offered(code: Located, name: str) -> bool:
    """To the callers of a library, which may be in other repositories."""
    return code.file.program.is_shared(code.file.path) and not name.startswith("_")


def _is_used(cls: Located) -> bool:
    definition = cls.binds(name_of(cls))
    reads = possible_references(definition) if definition else ()
    return any(isinstance(read.parent.node, cst.Call) for read in reads)
