"""The function that a call runs, with its arguments, and the turns of a loop."""

import libcst as cst

from codemods.python.reading import declarations
from codemods.python.reading.located import Located
from codemods.python.reading.mappings import Keywords
from codemods.python.tracing.frames import Traced
from codemods.python.tracing.settings import Settings
from codemods.tracing.frames import asked_once


class Runs(Settings):
    @asked_once
    def enter(self, call: Traced) -> Traced | None:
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

    def classes_of(self, thing: Traced) -> list[Located]:
        """For a resolved object of one of the project's classes, or such a class: its ancestry."""
        if isinstance(thing.node, cst.Call):
            return declarations.ancestry(self.resolve(thing.at(thing.node.func)))
        return declarations.ancestry(thing) if isinstance(thing.node, cst.ClassDef) else []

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

    def _turns(self, loop: Traced) -> list[dict[str, Traced]] | None:
        node = loop.node
        assert isinstance(node, cst.For | cst.CompFor)
        found = self.items(loop.at(node.iter))
        return None if found is None else [self.unpacked(node.target, item) for item in found]
