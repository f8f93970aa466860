"""What an expression stands for in one run: through variables, calls, attributes and items."""

from collections.abc import Iterable

import libcst as cst

from codemods.python.reading.declarations import fields_of, is_property, method_of, results_of
from codemods.python.reading.located import Definition, Located
from codemods.python.reading.mappings import is_dictionary
from codemods.python.tracing.frames import Frame, Traced, asked_once
from codemods.python.tracing.runs import Runs

_MAX_HOPS = 50
_FINAL = frozenset({cst.SimpleString, cst.FormattedString, cst.Integer, cst.List, cst.Dict})
_COLLECTIONS = (cst.List, cst.Set, cst.Dict, cst.ListComp, cst.DictComp)


class Tracer(Runs):
    def resolve(self, traced: Traced) -> Traced:
        """The expression that it comes down to, for as long as there is just one."""
        for _ in range(0 if type(traced.node) in _FINAL else _MAX_HOPS):
            further = self.step(traced)
            if not further or len(further) > 1:
                break
            traced = further[0]
        return traced

    @asked_once
    def step(self, traced: Traced) -> list[Traced] | None:
        """All that it may stand for, one step further; None if it stands for itself."""
        match node := traced.node:
            case cst.Attribute() if self.classes_of(owner := self.resolve(traced.at(node.value))):
                return self._attribute(traced, owner, node.attr.value)
            case cst.Name() | cst.Attribute():
                return self._all_given((each, traced.frame) for each in traced.definitions)
            case cst.Subscript(value, [cst.SubscriptElement(cst.Index(index))]):
                return self._item(traced.at(value), traced.at(index))
            case cst.Call():
                return self._got(traced) or self._returned(traced)
            case cst.IfExp() if (truth := self.truth(traced.at(node.test))) is not None:
                return [traced.at(node.body if truth else node.orelse)]
            case cst.BooleanOperation() if (truth := self.truth(traced.at(node.left))) is not None:
                is_decided = truth == isinstance(node.operator, cst.Or)
                return [traced.at(node.left if is_decided else node.right)]
            case cst.NamedExpr():
                return [traced.at(node.value)]
        return None

    def all_runs(self, codes: Iterable[Located], seen_from: Frame) -> list[Traced]:
        return [run for code in codes for run in self.runs_of(code, seen_from)]

    def given(self, definition: Definition, seen_from: Frame) -> list[Traced] | None:
        """What a binding gives its name, in each run; None if the code doesn't show it."""
        place, node, name = definition.place, definition.node, definition.name
        if isinstance(node, cst.Param):
            function = place.file.enclosing(node, cst.FunctionDef, cst.Lambda)
            frame = next((f for f in seen_from.outward() if f.node is function), None)
            found = frame and (frame.owner if name in ("self", "cls") else frame.values.get(name))
            return [found] if found else None
        is_sum = isinstance(node, cst.AugAssign) and not place.enclosing(cst.For, cst.While)
        if is_sum or isinstance(node, cst.FunctionDef | cst.ClassDef) or definition.value:
            return self.runs_of(definition.value or place, seen_from)
        if isinstance(node, cst.For | cst.CompFor):
            known = [run.frame.values for run in self.runs_of(place.at(node.target), seen_from)]
        elif isinstance(node, cst.Assign):
            runs = self.runs_of(place.at(node.value), seen_from)
            known = [self.unpacked(node.targets[0].target, run) for run in runs]
        else:
            return None
        return [each[name] for each in known] if all(name in each for each in known) else None

    def assignments(self, owner: Traced, name: str) -> list[tuple[Definition, Frame]]:
        """Each `self.name = ...` in the methods that have run on an object."""
        return [
            (each, run.frame)
            for run in self.methods[owner]
            for each in run.named(f"self.{name}")
            if run.holds(each.place)
        ]

    def _all_given(self, sources: Iterable[tuple[Definition, Frame]]) -> list[Traced] | None:
        found: list[Traced] = []
        for definition, frame in sources:
            given = self.given(definition, frame)
            if given is None or _is_filled_later(definition):
                return None
            found += given
        return found or None

    def _attribute(self, read: Traced, owner: Traced, name: str) -> list[Traced] | None:
        classes = self.classes_of(owner)
        if method := method_of(classes, name):
            return self._returned(read) if is_property(method) else None
        if isinstance(owner.node, cst.Call) and not self.enter(owner):
            given = self.keywords(owner, fields_of(classes))
            if name in given.entries or given.unread:
                return [given.entries[name]] if name in given.entries else None
        defaults = [(each, self.module(cls.file)) for cls in classes for each in cls.own(name)]
        return self._all_given(self.assignments(owner, name) or defaults[:1])

    def _item(self, collection: Traced, key: Traced) -> list[Traced] | None:
        if (found := self.entries(collection)) is not None:
            return [found[text]] if (text := self.text(key)) in found else None
        if (index := self.integer(key)) is None:
            return None
        listed = self.items(collection) or []
        return [item for item in listed[index : index + 1] if isinstance(item, Traced)] or None

    def _got(self, call: Traced) -> list[Traced] | None:
        """The result of `dictionary.get(key, default)`."""
        owner, method = call.method
        if method != "get" or not call.members:
            return None
        key, default, *_ = *call.members, call.at(cst.Name("None"))
        found, text = self.entries(owner), self.text(key)
        return None if found is None or text is None else [found.get(text, default)]

    def _returned(self, call: Traced) -> list[Traced] | None:
        run = self.enter(call)
        if run is None or run.frame.owner == call:
            return None
        return self.all_runs(results_of(run), run.frame) or None


def _is_filled_later(definition: Definition) -> bool:
    """Whether it is a collection that holds more than its first value shows."""
    value = definition.value
    is_collection = value and (type(value.node) in _COLLECTIONS or is_dictionary(value))
    return bool(is_collection and definition.mutations)
