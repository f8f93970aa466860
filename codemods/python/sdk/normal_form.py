"""An expression as the rename matcher compares it: free of layout and of variables' names."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from hashlib import sha1

import libcst as cst

from codemods.pulumi.instances import BY_CALLER, BY_ITEM
from codemods.python.reading.file import PythonFile
from codemods.python.reading.located import Located
from codemods.python.reading.mappings import positional
from codemods.python.reading.scopes import Binding, dotted
from codemods.python.sdk.calls import resources_in, signature_of
from codemods.python.tracing.constants import entries, named_arguments
from codemods.python.tracing.frames import Frame, Traced
from codemods.python.tracing.tracer import Tracer
from codemods.renames import Code, Ref, Value, joined

_MAX_PARTS = 200
_LAYOUT = ("whitespace", "lpar", "rpar", "comma", "lbracket", "rbracket", "lbrace", "rbrace")

Part = str | Code | Ref


class NormalForms:
    """`parameter_name` says what an uncalled function's parameter is known as."""

    def __init__(self, tracer: Tracer, parameter_name: Callable[[Located], str]) -> None:
        self.tracer = tracer
        self._parameter_name = parameter_name
        self._atoms: dict[Traced, Value] = {}
        self.resources: list[Traced] = []
        """The call behind each `Ref`, whose key is a position in this list."""

    def of(self, traced: Traced) -> Value:
        pieces = self.tracer.pieces(traced)
        return joined(*(p for x in pieces for p in ([x] if isinstance(x, str) else self._atom(x))))

    def as_name(self, traced: Traced) -> Value:
        """With one `Code` for each piece that can't be read, so that text is the name's own."""
        pieces = self.tracer.pieces(traced)
        return joined(*(x if isinstance(x, str) else _flat(self._atom(x)) for x in pieces))

    def of_binding(self, file: PythonFile, binding: Binding, frame: Frame) -> Value:
        """What the binding gives its name, with all that is put into it later."""
        given = self.tracer.given(file, binding, frame)
        found = self._unknown(file, binding, frame) if given is None else self._any_of(given)
        for change in file.scopes.mutations(binding) if binding.value else ():
            match file.parent(change), file.enclosing(change, cst.Assign):
                case cst.Call(args=args), _:
                    added = [arg.value for arg in args]
                case _, cst.Assign(value=value):
                    added = [*getattr(change, "slice", ()), value]
                case _:
                    added = []
            runs = [
                run for each in added for run in self.tracer.runs_of(Located(file, each), frame)
            ]
            found += self._listed("with", runs)
        return found

    def _atom(self, traced: Traced) -> Value:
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
        if isinstance(node, cst.FunctionDef):
            results = traced.value.file.within(node, cst.Return)
            runs = (tracer.runs_of(traced.value.at(each), traced.frame) for each in results)
            return self._listed("function", [run for each in runs for run in each])
        if isinstance(node, cst.ClassDef):
            return [Code(node.name.value)]
        if isinstance(node, cst.Name | cst.Attribute):
            return self._named(traced, node)
        if (found := entries(tracer, traced)) is not None:
            return self._keyed("dict", found)
        if isinstance(node, cst.Call) and not any(arg.star for arg in node.args):
            in_order = [traced.at(node.func), *(traced.at(arg.value) for arg in positional(node))]
            named = named_arguments(tracer, traced)[0]
            return [*self._listed("call", in_order), *self._keyed("", named)]
        if isinstance(node, cst.Lambda):
            return self._listed("lambda", [traced.at(node.body)])
        if isinstance(node, cst.ListComp | cst.SetComp | cst.GeneratorExp):
            results_ = tracer.runs_of(traced.value.at(node.elt), traced.frame)
            filters = traced.value.file.within(node, cst.CompIf)
            tests = (tracer.runs_of(traced.value.at(each.test), traced.frame) for each in filters)
            return self._listed("List", [*results_, *(run for each in tests for run in each)])
        text = getattr(node, "value", None)
        kind = text if isinstance(text, str) else type(node).__name__.replace("Tuple", "List")
        return self._listed(kind, list(map(traced.at, _children(node))))

    def is_resource(self, traced: Traced) -> bool:
        if isinstance(traced.node, cst.ClassDef):
            return signature_of(traced.value) is not None
        return traced.node in resources_in(traced.value.file)

    def _named(self, traced: Traced, node: cst.Name | cst.Attribute) -> Sequence[Part]:
        if dotted(node) in ("True", "False", "None"):
            return [Code(dotted(node) or "")]
        if name := traced.value.qualified_name:
            return [Code(name)]
        file, bindings = traced.value.bindings
        if bindings:
            return [p for each in bindings for p in self.of_binding(file, each, traced.frame)]
        if isinstance(node, cst.Name):
            return [Code(node.value)]
        match base := self.of(traced.at(node.value)):
            case (Ref(key, ""),):
                return [Ref(key, node.attr.value)]
        return [*base, Code(f".{node.attr.value}")]

    def _unknown(self, file: PythonFile, binding: Binding, frame: Frame) -> Value:
        node = binding.node
        if isinstance(node, cst.Param):
            function = file.enclosing(node, cst.FunctionDef, cst.Lambda)
            if isinstance(function, cst.Lambda):
                return (Code(f"argument {file.within(function, cst.Param).index(node)}"),)
            return (Code(BY_CALLER + self._parameter_name(Located(file, node))),)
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
        runs = [run for part in parts for run in self.tracer.runs_of(Located(file, part), frame)]
        mark = BY_ITEM if isinstance(node, cst.For | cst.CompFor | cst.AugAssign) else ""
        return self._listed(f"{mark}part {position} of", runs)

    def _any_of(self, alternatives: list[Traced]) -> Value:
        is_one = len(alternatives) == 1
        return self.of(alternatives[0]) if is_one else self._listed("any of", alternatives)

    def _listed(self, kind: str, members: list[Traced]) -> Value:
        parts = (part for each in members for part in (*self.of(each), Code(",")))
        return (Code(f"{kind}("), *parts, Code(")")) if members else (Code(kind),)

    def _keyed(self, kind: str, members: dict[str, Traced]) -> Value:
        parts = (p for key in sorted(members) for p in (Code(f"{key}="), *self.of(members[key])))
        return (Code(f"{kind}{{"), *parts, Code("}"))


def _children(node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    """Without punctuation, and without the wrappers that only hold a comma."""
    for value in (getattr(node, field) for field in _fields(type(node))):
        for child in value if isinstance(value, list | tuple) else [value]:
            if isinstance(child, cst.CSTNode):
                yield child.value if type(child) is cst.Element or type(child) is cst.Arg else child


@cache
def _fields(kind: type) -> list[str]:
    return [field.name for field in dataclasses.fields(kind) if not field.name.startswith(_LAYOUT)]


def _flat(form: Value) -> Code:
    texts = (
        p.attribute if isinstance(p, Ref) else p.text if isinstance(p, Code) else repr(p)
        for p in form
    )
    return Code(" ".join(texts))


def _bounded(form: Value) -> Value:
    """Variables that are built from each other would otherwise grow without end."""
    if len(form) <= _MAX_PARTS:
        return form
    text = _flat(form).text
    marks = "".join(mark for mark in (BY_ITEM, BY_CALLER) if mark in text)
    digest = marks + sha1(text.encode(errors="replace")).hexdigest()
    return (
        Code(digest),
        *list(dict.fromkeys(p for p in form if isinstance(p, Ref)))[: _MAX_PARTS // 2],
    )
