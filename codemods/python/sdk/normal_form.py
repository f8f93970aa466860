"""An expression as the rename matcher compares it: free of layout and of variables' names."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from hashlib import sha1

import libcst as cst

from codemods.pulumi.instances import BY_CALLER, BY_ITEM
from codemods.python.reading.changing import changes_to_items
from codemods.python.reading.declarations import is_super_call
from codemods.python.reading.located import Definition, Located
from codemods.python.reading.mappings import assigned_by, assignment_target, is_starred, positional
from codemods.python.sdk.calls import resources_in, signature_of
from codemods.python.tracing.frames import Frame, Traced
from codemods.python.tracing.tracer import Tracer
from codemods.renames.model import Code, Form, Ref, joined

_MAX_PARTS = 200
_LAYOUT = ("whitespace", "lpar", "rpar", "comma", "lbracket", "rbracket", "lbrace", "rbrace")

Part = str | Code | Ref


class NormalForms:
    """`parameter_name` says what an uncalled function's parameter is known as."""

    def __init__(self, tracer: Tracer, parameter_name: Callable[[Located], str]) -> None:
        self.tracer = tracer
        self._parameter_name = parameter_name
        self._atoms: dict[Traced, Form] = {}
        self.resources: list[Traced] = []
        """The call behind each `Ref`, whose key is a position in this list."""

    def of(self, traced: Traced) -> Form:
        pieces = self.tracer.pieces(traced)
        return joined(*(p for x in pieces for p in ([x] if isinstance(x, str) else self._atom(x))))

    def as_name(self, traced: Traced) -> Form:
        """With one `Code` for each piece that can't be read, so that text is the name's own."""
        pieces = self.tracer.pieces(traced)
        return joined(*(x if isinstance(x, str) else _flat(self._atom(x)) for x in pieces))

    def of_definition(self, definition: Definition, frame: Frame) -> Form:
        """What a binding gives its name, with all that is put into it later."""
        given = self.tracer.given(definition, frame)
        found = self._unknown(definition, frame) if given is None else self._any_of(given)
        changes = dict.fromkeys((*definition.mutations, *changes_to_items(definition)))
        for change in changes if definition.value or given else ():
            added = change.parent.members
            if isinstance(change.parent.node, cst.AugAssign):
                added = [change.at(change.parent.node.value)]
            elif not isinstance(change.parent.node, cst.Call) and (value := assigned_by(change)):
                added = [*map(change.at, getattr(change.node, "slice", ())), value]
            found += self._listed(
                f"with {change.parent.method[1]}", self.tracer.all_runs(added, frame)
            )
        return found

    def is_resource(self, traced: Traced) -> bool:
        if type(traced.node) is cst.ClassDef:
            return signature_of(traced) is not None
        return traced.node in resources_in(traced.file)

    def _atom(self, traced: Traced) -> Form:
        if traced not in self._atoms:
            self._atoms[traced] = (Code("itself"),)
            self._atoms[traced] = _bounded(joined(*self._describe(traced)))
        return self._atoms[traced]

    def _describe(self, traced: Traced) -> Sequence[Part]:
        node, tracer = traced.node, self.tracer
        if self.is_resource(traced):
            self.resources.append(traced)
            return [Ref(str(len(self.resources) - 1))]
        if alternatives := tracer.step(traced):
            return self._any_of(alternatives)
        if choice := tracer.choice(traced):
            return self._listed("any of", [*choice.values, *choice.deciders])
        if isinstance(node, cst.FunctionDef):
            returns = traced.within(cst.Return, cst.Yield)
            return self._listed("function", tracer.all_runs(returns, traced.frame))
        if is_super_call(node) and (owner := traced.frame.function.owner):
            return self.of(owner)
        if isinstance(node, cst.ClassDef):
            return [Code(node.name.value)]
        if isinstance(node, cst.Name | cst.Attribute):
            return self._named(traced, node)
        if (found := tracer.entries(traced)) is not None:
            return self._keyed("dict", found)
        if isinstance(node, cst.Call) and not any(map(is_starred, traced.members)):
            in_order = self._listed(
                "call", [traced.at(node.func), *positional(traced), *tracer.contents(traced)]
            )
            return [*in_order, *self._keyed("", tracer.keywords(traced).entries)]
        if isinstance(node, cst.Lambda):
            return self._listed("lambda", [traced.at(node.body)])
        if isinstance(node, cst.ListComp | cst.SetComp | cst.GeneratorExp):
            tests = (traced.at(each.test) for each in traced.file.within(node, cst.CompIf))
            parts = [traced.at(node.elt), *tests]
            return self._listed("List", tracer.all_runs(parts, traced.frame))
        text = getattr(node, "value", None)
        kind = text if isinstance(text, str) else type(node).__name__.replace("Tuple", "List")
        return self._listed(kind, parts_of(traced))

    def _named(self, traced: Traced, node: cst.Name | cst.Attribute) -> Sequence[Part]:
        if traced.dotted in ("True", "False", "None"):
            return [Code(traced.dotted)]
        if name := traced.qualified_name:
            return [Code(name)]
        if definitions := traced.definitions:
            return [p for each in definitions for p in self.of_definition(each, traced.frame)]
        if isinstance(node, cst.Name):
            return [Code(node.value)]
        match base := self.of(traced.at(node.value)):
            case (Ref(key, ""),):
                return [Ref(key, node.attr.value)]
        return [*base, Code(f".{node.attr.value}")]

    def _unknown(self, definition: Definition, frame: Frame) -> Form:
        place, node, name = definition.place, definition.node, definition.name
        if isinstance(node, cst.Param):
            if isinstance((function := place.parent.parent).node, cst.Lambda):
                return (Code(f"argument {function.within(cst.Param).index(place)}"),)
            return (Code(BY_CALLER + self._parameter_name(place)),)
        source = getattr(node, "iter", None) or getattr(node, "value", None)
        if isinstance(node, cst.AsName):
            source = getattr(place.parent.node, "item", None)
        if not isinstance(source, cst.CSTNode):
            return (Code(definition.imported or name),)
        target = assignment_target(place) or place.at(getattr(node, "target", node))
        names = [each.code for each in target.within(cst.Name)]
        position = names.index(name) if name in names else 0
        parts = [target] * isinstance(node, cst.AugAssign) + [place.at(source)]
        mark = BY_ITEM if isinstance(node, cst.For | cst.CompFor | cst.AugAssign) else ""
        return self._listed(f"{mark}part {position} of", self.tracer.all_runs(parts, frame))

    def _any_of(self, alternatives: list[Traced]) -> Form:
        if len(alternatives) == 1:
            return self.of(alternatives[0])
        tests = [test for each in alternatives for test, _ in self.tracer.doubts(each)]
        return self._listed("any of", [*alternatives, *dict.fromkeys(tests)])

    def _listed(self, kind: str, members: list[Traced]) -> Form:
        parts = (part for each in members for part in (*self.of(each), Code(",")))
        return (Code(f"{kind}("), *parts, Code(")")) if members else (Code(kind),)

    def _keyed(self, kind: str, members: dict[str, Traced]) -> Form:
        parts = (p for key in sorted(members) for p in (Code(f"{key}="), *self.of(members[key])))
        return (Code(f"{kind}{{"), *parts, Code("}"))


def parts_of(traced: Traced) -> list[Traced]:
    return list(map(traced.at, _children(traced.node)))


def _children(node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    """Without punctuation, and without the wrappers that only hold a comma."""
    for value in (getattr(node, field) for field in _fields(type(node))):
        for child in value if isinstance(value, list | tuple) else [value]:
            if isinstance(child, cst.CSTNode):
                yield child.value if type(child) is cst.Element or type(child) is cst.Arg else child


@cache
def _fields(kind: type) -> list[str]:
    return [field.name for field in dataclasses.fields(kind) if not field.name.startswith(_LAYOUT)]


def _flat(form: Form) -> Code:
    texts = (p.attribute if isinstance(p, Ref) else getattr(p, "text", repr(p)) for p in form)
    return Code(" ".join(texts))


def _bounded(form: Form) -> Form:
    """Variables that are built from each other would otherwise grow without end."""
    if len(form) <= _MAX_PARTS:
        return form
    text = _flat(form).text
    marks = "".join(mark for mark in (BY_ITEM, BY_CALLER) if mark in text)
    digest = marks + sha1(text.encode(errors="replace")).hexdigest()
    references = list(dict.fromkeys(part for part in form if isinstance(part, Ref)))
    return (Code(digest), *references[: _MAX_PARTS // 2])
