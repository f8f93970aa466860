"""An expression as the rename matcher compares it: free of layout and of variables' names."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from hashlib import sha1

import libcst as cst

from codemods.python.reading.bindings import Binding, dotted
from codemods.python.reading.file import PythonFile
from codemods.python.reading.mappings import positional
from codemods.python.reading.values import Value
from codemods.python.sdk.calls import resources_in
from codemods.python.sdk.signatures import signature_of
from codemods.python.tracing.collections import entries, named_arguments
from codemods.python.tracing.frames import Bound, Frame
from codemods.python.tracing.tracer import Tracer
from codemods.renames import Code, Ref, joined
from codemods.renames import Value as Meaning

# These mark code that differs between the runs that one unknown frame stands for.
BY_ITEM, BY_CALLER = "\0item ", "\0caller "

_MAX_PARTS = 200
_LAYOUT = ("whitespace", "lpar", "rpar", "comma", "lbracket", "rbracket", "lbrace", "rbrace")

Part = str | Code | Ref


class Meanings:
    """`parameter_name` says what an uncalled function's parameter is known as."""

    def __init__(self, tracer: Tracer, parameter_name: Callable[[Value], str]) -> None:
        self._tracer = tracer
        self._parameter_name = parameter_name
        self._atoms: dict[Bound, Meaning] = {}
        self.resources: list[Bound] = []
        """The call behind each `Ref`, whose key is a position in this list."""

    def of(self, bound: Bound) -> Meaning:
        pieces = self._tracer.pieces(bound)
        return joined(*(p for x in pieces for p in ([x] if isinstance(x, str) else self._atom(x))))

    def as_name(self, bound: Bound) -> Meaning:
        """With one `Code` for each piece that can't be read, so that text is the name's own."""
        pieces = self._tracer.pieces(bound)
        return joined(*(x if isinstance(x, str) else _flat(self._atom(x)) for x in pieces))

    def of_binding(self, file: PythonFile, binding: Binding, frame: Frame) -> Meaning:
        """What the binding gives its name, with all that is put into it later."""
        given = self._tracer.given(file, binding, frame)
        found = self._unknown(file, binding, frame) if given is None else self._any_of(given)
        for change in file.scopes.mutations(binding) if binding.value else ():
            match file.parent(change), file.enclosing(change, cst.Assign):
                case cst.Call(args=args), _:
                    added = [arg.value for arg in args]
                case _, cst.Assign(value=value):
                    added = [*getattr(change, "slice", ()), value]
                case _:
                    added = []
            runs = [run for each in added for run in self._tracer.runs.of(Value(file, each), frame)]
            found += self._listed("with", runs)
        return found

    def _atom(self, bound: Bound) -> Meaning:
        if bound not in self._atoms:
            self._atoms[bound] = (Code("itself"),)
            self._atoms[bound] = _bounded(joined(*self._describe(bound)))
        return self._atoms[bound]

    def _describe(self, bound: Bound) -> Sequence[Part]:
        node, tracer = bound.node, self._tracer
        if self._is_resource(bound):
            self.resources.append(bound)
            return [Ref(str(len(self.resources) - 1))]
        if alternatives := tracer.step(bound):
            return self._any_of(alternatives)
        if isinstance(node, cst.FunctionDef):
            results = bound.value.file.within(node, cst.Return)
            runs = (tracer.runs.of(bound.value.at(each), bound.frame) for each in results)
            return self._listed("function", [run for each in runs for run in each])
        if isinstance(node, cst.ClassDef):
            return [Code(node.name.value)]
        if isinstance(node, cst.Name | cst.Attribute):
            return self._named(bound, node)
        if (found := entries(tracer, bound)) is not None:
            return self._keyed("dict", found)
        if isinstance(node, cst.Call) and not any(arg.star for arg in node.args):
            in_order = [bound.at(node.func), *(bound.at(arg.value) for arg in positional(node))]
            named = named_arguments(tracer, bound)[0]
            return [*self._listed("call", in_order), *self._keyed("", named)]
        if isinstance(node, cst.Lambda):
            return self._listed("lambda", [bound.at(node.body)])
        if isinstance(node, cst.ListComp | cst.SetComp | cst.GeneratorExp):
            results_ = tracer.runs.of(bound.value.at(node.elt), bound.frame)
            filters = bound.value.file.within(node, cst.CompIf)
            tests = (tracer.runs.of(bound.value.at(each.test), bound.frame) for each in filters)
            return self._listed("List", [*results_, *(run for each in tests for run in each)])
        text = getattr(node, "value", None)
        kind = text if isinstance(text, str) else type(node).__name__.replace("Tuple", "List")
        return self._listed(kind, list(map(bound.at, _children(node))))

    def _is_resource(self, bound: Bound) -> bool:
        if isinstance(bound.node, cst.ClassDef):
            return signature_of(bound.value) is not None
        return bound.node in resources_in(bound.value.file)

    def _named(self, bound: Bound, node: cst.Name | cst.Attribute) -> Sequence[Part]:
        if dotted(node) in ("True", "False", "None"):
            return [Code(dotted(node) or "")]
        if name := bound.value.qualified_name:
            return [Code(name)]
        file, bindings = bound.value.bindings
        if bindings:
            return [p for each in bindings for p in self.of_binding(file, each, bound.frame)]
        if isinstance(node, cst.Name):
            return [Code(node.value)]
        match base := self.of(bound.at(node.value)):
            case (Ref(key, ""),):
                return [Ref(key, node.attr.value)]
        return [*base, Code(f".{node.attr.value}")]

    def _unknown(self, file: PythonFile, binding: Binding, frame: Frame) -> Meaning:
        node = binding.node
        if isinstance(node, cst.Param):
            function = file.enclosing(node, cst.FunctionDef, cst.Lambda)
            if isinstance(function, cst.Lambda):
                return (Code(f"argument {file.within(function, cst.Param).index(node)}"),)
            return (Code(BY_CALLER + self._parameter_name(Value(file, node))),)
        source = getattr(node, "iter", None) or getattr(node, "value", None)
        if isinstance(node, cst.AsName):
            source = getattr(file.parent(node), "item", None)
        if not isinstance(source, cst.CSTNode):
            return (Code(binding.imported or binding.name),)
        target = (
            node.targets[0].target
            if isinstance(node, cst.Assign)
            else getattr(node, "target", node)
        )
        names = [name.value for name in file.within(target, cst.Name)]
        position = names.index(binding.name) if binding.name in names else 0
        parts = [target, source] if isinstance(node, cst.AugAssign) else [source]
        runs = [run for part in parts for run in self._tracer.runs.of(Value(file, part), frame)]
        mark = BY_ITEM if isinstance(node, cst.For | cst.CompFor | cst.AugAssign) else ""
        return self._listed(f"{mark}part {position} of", runs)

    def _any_of(self, alternatives: list[Bound]) -> Meaning:
        is_one = len(alternatives) == 1
        return self.of(alternatives[0]) if is_one else self._listed("any of", alternatives)

    def _listed(self, kind: str, members: list[Bound]) -> Meaning:
        parts = (part for each in members for part in (*self.of(each), Code(",")))
        return (Code(f"{kind}("), *parts, Code(")")) if members else (Code(kind),)

    def _keyed(self, kind: str, members: dict[str, Bound]) -> Meaning:
        parts = (p for key in sorted(members) for p in (Code(f"{key}="), *self.of(members[key])))
        return (Code(f"{kind}{{"), *parts, Code("}"))


def varying(name: Meaning, marks: tuple[str, ...] = (BY_ITEM, BY_CALLER)) -> list[Code]:
    """The pieces of a name that depend on a loop's unknown item, or on an unknown caller."""
    return [p for p in name if isinstance(p, Code) and any(mark in p.text for mark in marks)]


def _children(node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    """Without punctuation, and without the wrappers that only hold a comma."""
    for value in (getattr(node, field) for field in _fields(type(node))):
        for child in value if isinstance(value, list | tuple) else [value]:
            if isinstance(child, cst.CSTNode):
                yield child.value if type(child) is cst.Element or type(child) is cst.Arg else child


@cache
def _fields(kind: type) -> list[str]:
    return [field.name for field in dataclasses.fields(kind) if not field.name.startswith(_LAYOUT)]


def _flat(meaning: Meaning) -> Code:
    texts = (
        p.attribute if isinstance(p, Ref) else p.text if isinstance(p, Code) else repr(p)
        for p in meaning
    )
    return Code(" ".join(texts))


def _bounded(meaning: Meaning) -> Meaning:
    """Variables that are built from each other would otherwise grow without end."""
    if len(meaning) <= _MAX_PARTS:
        return meaning
    text = _flat(meaning).text
    marks = "".join(mark for mark in (BY_ITEM, BY_CALLER) if mark in text)
    digest = marks + sha1(text.encode(errors="replace")).hexdigest()
    return (
        Code(digest),
        *list(dict.fromkeys(p for p in meaning if isinstance(p, Ref)))[: _MAX_PARTS // 2],
    )
