"""What an expression stands for in one run: through variables, calls, attributes and items."""

import libcst as cst

from codemods.python.reading.classes import fields_of, method_of
from codemods.python.reading.file import PythonFile
from codemods.python.reading.located import Located
from codemods.python.reading.mappings import is_dictionary, positional
from codemods.python.reading.scopes import Binding
from codemods.python.reading.usage import is_property, results_of
from codemods.python.tracing.constants import entries, items, named_arguments, unpacked
from codemods.python.tracing.frames import Frame, Traced
from codemods.python.tracing.runs import Runs

Assigned = tuple[PythonFile, Binding, Frame]

_MAX_HOPS = 50
_FINAL = frozenset({cst.SimpleString, cst.FormattedString, cst.Integer, cst.List, cst.Dict})
_COLLECTIONS = (cst.List, cst.Set, cst.Dict, cst.ListComp, cst.DictComp)


class Tracer(Runs):
    def __init__(self) -> None:
        super().__init__()
        self._steps: dict[Traced, list[Traced] | None] = {}

    def resolve(self, traced: Traced) -> Traced:
        for _ in range(0 if type(traced.node) in _FINAL else _MAX_HOPS):
            further = self.step(traced)
            if not further or len(further) > 1:
                break
            traced = further[0]
        return traced

    def step(self, traced: Traced) -> list[Traced] | None:
        """All that it may stand for, one step further; None if it stands for itself."""
        if traced not in self._steps:
            self._steps[traced] = None
            self._steps[traced] = self._step(traced)
        return self._steps[traced]

    def given(self, file: PythonFile, binding: Binding, seen_from: Frame) -> list[Traced] | None:
        """What a binding gives its name, in each run; None if the code doesn't show it."""
        node, name = binding.node, binding.name
        if isinstance(node, cst.Param):
            function = file.enclosing(node, cst.FunctionDef, cst.Lambda)
            frame = next((f for f in seen_from.outward() if f.node is function), None)
            found = frame and (frame.owner if name in ("self", "cls") else frame.values.get(name))
            return [found] if found else None
        is_sum = isinstance(node, cst.AugAssign) and not file.enclosing(node, cst.For, cst.While)
        if is_sum or isinstance(node, cst.FunctionDef | cst.ClassDef) or binding.value:
            return self.runs_of(Located(file, binding.value or node), seen_from)
        if isinstance(node, cst.For | cst.CompFor):
            known = [
                run.frame.values for run in self.runs_of(Located(file, node.target), seen_from)
            ]
        elif isinstance(node, cst.Assign):
            runs = self.runs_of(Located(file, node.value), seen_from)
            known = [unpacked(self, node.targets[0].target, run) for run in runs]
        else:
            return None
        return [each[name] for each in known] if all(name in each for each in known) else None

    def assignments(self, owner: Traced, name: str) -> list[Assigned]:
        """Each `self.name = ...` in the methods that have run on an object."""
        return [
            (run.value.file, binding, run.frame)
            for run in self.methods[owner]
            for binding in run.value.file.scopes.named(f"self.{name}")
            if run.value.file.contains(run.node, binding.node)
        ]

    def _step(self, traced: Traced) -> list[Traced] | None:
        match node := traced.node:
            case cst.Name():
                return self._variable(traced)
            case cst.Attribute():
                if self.classes_of(owner := self.resolve(traced.at(node.value))):
                    return self._attribute(traced, owner, node.attr.value)
                return self._variable(traced)
            case cst.Subscript(value, [cst.SubscriptElement(cst.Index(index))]):
                return self._item(traced.at(value), traced.at(index))
            case cst.Call():
                return self._result(traced, node)
            case cst.IfExp() if (truth := self.truth(traced.at(node.test))) is not None:
                return [traced.at(node.body if truth else node.orelse)]
            case cst.BooleanOperation() if (truth := self.truth(traced.at(node.left))) is not None:
                is_decided = truth == isinstance(node.operator, cst.Or)
                return [traced.at(node.left if is_decided else node.right)]
            case cst.NamedExpr():
                return [traced.at(node.value)]
        return None

    def _variable(self, variable: Traced) -> list[Traced] | None:
        file, bindings = variable.value.bindings
        return self._all_given([(file, binding, variable.frame) for binding in bindings])

    def _all_given(self, sources: list[Assigned]) -> list[Traced] | None:
        found: list[Traced] = []
        for file, binding, frame in sources:
            given = self.given(file, binding, frame)
            if given is None or is_filled_later(file, binding):
                return None
            found += given
        return found or None

    def _attribute(self, read: Traced, owner: Traced, name: str) -> list[Traced] | None:
        classes = self.classes_of(owner)
        if method := method_of(classes, name):
            return self._returned(read) if is_property(method) else None
        constructor = self.enter(owner) if isinstance(owner.node, cst.Call) else None
        if isinstance(owner.node, cst.Call) and not constructor:
            given, is_complete = named_arguments(self, owner)
            values = (owner.at(arg.value) for arg in positional(owner.node))
            given |= zip(fields_of(classes), values, strict=False)
            if name in given or not is_complete:
                return [given[name]] if name in given else None
        defaults = [
            (cls.file, binding, self.module(cls.file))
            for cls in classes
            for binding in cls.file.scopes.in_scope(cls.node, name)
        ]
        return self._all_given(self.assignments(owner, name) or defaults[:1])

    def _item(self, collection: Traced, key: Traced) -> list[Traced] | None:
        if (found := entries(self, collection)) is not None:
            text = self.text(key)
            return [found[text]] if text in found else None
        index = self.integer(key)
        listed = items(self, collection) if index is not None else None
        item = listed[index] if listed and index is not None and index < len(listed) else None
        return [item] if isinstance(item, Traced) else None

    def _result(self, call: Traced, node: cst.Call) -> list[Traced] | None:
        match node:
            case cst.Call(cst.Attribute(owner, cst.Name("get")), [key, *default]):
                found, text = entries(self, call.at(owner)), self.text(call.at(key.value))
                if found is not None and text is not None:
                    missing = call.at(default[0].value if default else cst.Name("None"))
                    return [found.get(text, missing)]
        return self._returned(call)

    def _returned(self, call: Traced) -> list[Traced] | None:
        run = self.enter(call)
        if run is None or run.frame.owner == call:
            return None
        results = results_of(run.value)
        return [each for result in results for each in self.runs_of(result, run.frame)] or None


def is_filled_later(file: PythonFile, binding: Binding) -> bool:
    """Whether it is a collection that holds more than its first value shows."""
    if binding.value is None:
        return False
    is_collection = type(binding.value) in _COLLECTIONS or is_dictionary(
        Located(file, binding.value)
    )
    return is_collection and bool(file.scopes.mutations(binding))
