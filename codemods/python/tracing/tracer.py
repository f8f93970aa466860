"""What an expression stands for in one run: through variables, calls, attributes and items."""

import libcst as cst

from codemods.pulumi.stacks import ANY_STACK, Stack
from codemods.python.reading.changing import changes_to_items
from codemods.python.reading.declarations import is_enum, is_enum_member
from codemods.python.reading.mappings import assignment_target
from codemods.python.tracing.frames import Traced
from codemods.python.tracing.grammar import GRAMMAR
from codemods.python.tracing.made_up import written_out
from codemods.python.tracing.objects import Objects
from codemods.tracing.frames import asked_once

_FINAL = frozenset({cst.SimpleString, cst.FormattedString, cst.Integer, cst.List, cst.Dict})


class Tracer(Objects):
    def __init__(self, stack: Stack = ANY_STACK) -> None:
        super().__init__(GRAMMAR, stack)

    def resolve(self, traced: Traced) -> Traced:
        return traced if type(traced.node) in _FINAL else super().resolve(traced)

    @asked_once
    def step(self, traced: Traced) -> list[Traced] | None:
        match node := traced.node:
            case cst.Attribute(value, cst.Name(name)):
                owner = self.resolve(traced.at(value))
                if self.classes_of(owner):
                    return self.attribute(traced, owner, name)
                return (
                    self._of_member(owner, name)
                    or self._variable(traced)
                    or self.provider_setting(traced)
                )
            case cst.Name():
                return self._variable(traced)
            case cst.Subscript(value, [cst.SubscriptElement(cst.Index(index))]):
                return self._item(traced.at(value), traced.at(index)) or self._one(traced)
            case cst.Subscript():
                return self._one(traced)
            case cst.Call():
                return self._got(traced) or self.returned(traced) or self._one(traced)
            case cst.IfExp() if (truth := self.truth(traced.at(node.test))) is not None:
                return [traced.at(node.body if truth else node.orelse)]
            case cst.BooleanOperation() if (truth := self.truth(traced.at(node.left))) is not None:
                is_decided = truth == isinstance(node.operator, cst.Or)
                return [traced.at(node.left if is_decided else node.right)]
            case cst.NamedExpr():
                return [traced.at(node.value)]
        return None

    def _one(self, traced: Traced) -> list[Traced] | None:
        is_call = isinstance(traced.node, cst.Call)
        found = is_call and (self.setting(traced) or self._member(traced))
        return [found] if (found := found or self.computed(traced)) else None

    def _variable(self, read: Traced) -> list[Traced] | None:
        if (own := read.nearest_definition) and own.imported and changes_to_items(own):
            return None
        sources = [(each, read.frame) for each in read.definitions]
        return self.held(self.last_given(read, sources)[0] if sources[1:] else sources) or None

    def _of_member(self, owner: Traced, name: str) -> list[Traced] | None:
        """An attribute of an enum's member."""
        if name in ("name", "value") and is_enum_member(owner):
            target = assignment_target(owner.parent)
            value = self.plain(owner) if name == "value" else target and target.dotted
            return [owner.at(written_out(value))] if isinstance(value, str | int) else None
        return None

    def _member(self, call: Traced) -> Traced | None:
        """The result of `Size("large")`."""
        classes = self.classes_of(call)
        if len(call.members) != 1 or not (classes and is_enum(classes[0])):
            return None
        wanted = self.text(call.members[0])
        members = self.items(self.module(classes[0].file).trace(classes[0])) if wanted else None
        same = (x for x in members or () if isinstance(x, Traced) and self.text(x) == wanted)
        return next(same, None)

    def _item(self, collection: Traced, key: Traced) -> list[Traced] | None:
        if (text := self.text(key)) is None:
            return None
        if (found := self._entries_for(collection, text)) is not None:
            return [found[text]] if text in found else None
        listed, index = self.items(collection) or [], self.integer(key)
        item = listed[index] if index is not None and -len(listed) <= index < len(listed) else None
        return [item] if isinstance(item, Traced) else None

    def _got(self, call: Traced) -> list[Traced] | None:
        """The result of `dictionary.get(key, default)`, or of a copy."""
        owner, method = call.method
        if call.callee in ("copy.deepcopy", "copy.copy") or method == "copy":
            original = call.members[0] if call.callee and call.members else owner
            return None if self.items(original) is None else [original]
        if method != "get" or not call.members:
            return None
        key, default, *_ = *call.members, call.at(cst.Name("None"))
        if (text := self.text(key)) is None or (found := self._entries_for(owner, text)) is None:
            return None
        return [found.get(text, default)]

    def _entries_for(self, dictionary: Traced, key: str) -> dict[str, Traced] | None:
        """They may be wrong about any other key."""
        if (found := self.entries(dictionary)) is not None:
            return found
        first = self.first_value(self.resolve(dictionary), key)
        return self._entries_for(first, key) if first else None
