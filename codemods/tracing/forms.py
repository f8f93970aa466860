"""An expression as the rename matcher compares it: free of layout and of variables' names."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import sha1
from typing import Generic

from codemods.pulumi.instances import BY_CALLER, BY_ITEM
from codemods.renames.model import Code, Form, Ref, joined
from codemods.tracing.frames import T
from codemods.tracing.tracer import BaseTracer

_MAX_PARTS = 200

Part = str | Code | Ref


class BaseForms(ABC, Generic[T]):
    """`parameter_name(function, name)` says what an uncalled function's parameter is known as."""

    def __init__(self, tracer: BaseTracer[T], parameter_name: Callable[[T, str], str]) -> None:
        self.tracer = tracer
        self._parameter_name = parameter_name
        self._atoms: dict[T, Form] = {}
        self.resources: list[T] = []
        """The call behind each `Ref`, whose key is a position in this list."""

    @abstractmethod
    def is_resource(self, traced: T) -> bool: ...

    @abstractmethod
    def sources(self, value: T) -> Iterable[T]:
        """What flows into it, besides what it stands for and its own parts."""

    @abstractmethod
    def _describe(self, traced: T) -> Sequence[Part]:
        """A resolved value that is no text, no resource and no choice."""

    def of(self, traced: T) -> Form:
        pieces = self.tracer.pieces(traced)
        return joined(*(p for x in pieces for p in ([x] if isinstance(x, str) else self._atom(x))))

    def as_name(self, traced: T) -> Form:
        """With one `Code` for each piece that can't be read, so that text is the name's own."""
        pieces = self.tracer.pieces(traced)
        return joined(*(x if isinstance(x, str) else _flat(self._atom(x)) for x in pieces))

    def _atom(self, traced: T) -> Form:
        if traced not in self._atoms:
            self._atoms[traced] = (Code("itself"),)
            self._atoms[traced] = _bounded(joined(*self._parts(traced)))
        return self._atoms[traced]

    def _parts(self, traced: T) -> Sequence[Part]:
        if self.is_resource(traced):
            self.resources.append(traced)
            return [Ref(str(len(self.resources) - 1))]
        if alternatives := self.tracer.step(traced):
            return self._any_of(alternatives)
        if choice := self.tracer.choice(traced):
            return self._listed("any of", [*choice.values, *choice.deciders])
        return self._describe(traced)

    def _attribute(self, owner: T, name: str) -> Sequence[Part]:
        match base := self.of(owner):
            case (Ref(key, ""),):
                return [Ref(key, name)]
        return [*base, Code(f".{name}")]

    def _from_caller(self, function: T, parameter: str) -> Form:
        return (Code(BY_CALLER + self._parameter_name(function, parameter)),)

    def _any_of(self, alternatives: list[T]) -> Form:
        if len(alternatives) == 1:
            return self.of(alternatives[0])
        tests = self.tracer.among(alternatives).deciders
        return self._listed("any of", [*alternatives, *dict.fromkeys(tests)])

    def _listed(self, kind: str, members: Sequence[T]) -> Form:
        parts = (part for each in members for part in (*self.of(each), Code(",")))
        return (Code(f"{kind}("), *parts, Code(")")) if members else (Code(kind),)

    def _keyed(self, kind: str, members: Mapping[str, T]) -> Form:
        parts = (p for key in sorted(members) for p in (Code(f"{key}="), *self.of(members[key])))
        return (Code(f"{kind}{{"), *parts, Code("}"))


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
