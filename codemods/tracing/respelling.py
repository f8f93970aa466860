"""Writes an old name as code that gives the same text at a call in today's program."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import Generic

from codemods.engine.findings import Declined
from codemods.pulumi.instances import Respelled
from codemods.pulumi.new_code import Verbatim
from codemods.renames.model import Code, Form, joined
from codemods.tracing.forms import BaseForms
from codemods.tracing.frames import Frame, T, way_to
from codemods.tracing.vicinity import BaseVicinity

_MAX_DEPTH = 60


class BaseRespelling(ABC, Generic[T]):
    """`forms` are the old program's, and `texts` today's files. Raises Declined."""

    def __init__(
        self,
        old: T,
        forms: BaseForms[T],
        here: BaseVicinity[T],
        prefixes: tuple[Form, Form] | None,
        texts: list[str],
    ) -> None:
        self._old, self._here = old, here
        self._forms, self._tracer, self._grammar = forms, forms.tracer, forms.tracer.grammar
        self._prefixes = prefixes
        self._texts = texts
        self._pieces: list[str | Code] = []
        self._is_one_callers, self._is_verbatim = self._home is None, True
        self._add(old, _MAX_DEPTH, is_global=False)
        parts = [Verbatim(p.text) if isinstance(p, Code) else str(p) for p in joined(*self._pieces)]
        code = Verbatim(self._template(parts))
        self.result = Respelled(code, self._is_one_callers, self._is_verbatim)

    @abstractmethod
    def _template(self, parts: list[str | Verbatim]) -> str:
        """The code of a string, in the style of the call's file."""

    @abstractmethod
    def _is_literal(self, old: T) -> bool:
        """Plain text, or a number."""

    @abstractmethod
    def _as_expression(self, old: T) -> str | None:
        """Its code as one that can stand alone. None if it can't."""

    @abstractmethod
    def _varies(self, old: T) -> bool:
        """Another run may give it another value, so a variable beats this one's."""

    @abstractmethod
    def _is_global(self, read: T) -> bool:
        """Whether it is a module's variable, which is the same for every caller."""

    @cached_property
    def _home(self) -> Frame[T] | None:
        """The old run of the function that the call is in."""
        call, title = self._here.call, self._grammar.title
        wanted = title(call.at(call.frame.function.node))
        runs = zip(self._old.frame.stack(), way_to(self._old), strict=False)
        return next((run for run, at in runs if title(at.at(run.node)) == wanted), None)

    def _add(self, old: T, depth: int, is_global: bool) -> None:
        self._is_one_callers |= not is_global and self._home not in list(old.frame.stack())
        text = self._tracer.text(old)
        if text is not None and self._is_literal(old):
            self._pieces.append(text if old.code else self._computed(text))
        elif code := next(filter(None, self._codes(old, text)), None):
            self._pieces.append(Code(code))
        elif depth and (parts := self._parts(old)):
            is_global |= self._is_global(old)
            for part in parts:
                if isinstance(part, str):
                    self._pieces.append(part)
                else:
                    self._add(part, depth - 1, is_global)
        elif text is not None:
            self._is_one_callers = True
            self._pieces.append(text)
        else:
            raise Declined(f"The old name used `{old.excerpt}`, which has no equal here.")

    def _computed(self, text: str) -> str | Code:
        """Text that the stack gave, or a loop's counter. Another run has other text."""
        self._is_verbatim = False
        if variable := self._here.variable_with((text,), is_varying=True):
            return Code(variable)
        self._is_one_callers = True
        return text

    def _codes(self, old: T, text: str | None) -> Iterator[str | None]:
        """Ways to say the same here, the best first."""
        if (code := self._as_expression(old)) is None:
            return
        if code and "\n" not in code and self._holds(old, code):
            yield code
        if self._varies(old) or (text is None and (old.dotted or self._grammar.called(old))):
            form = self._forms.as_name(old)
            found = self._here.variable_with(form)
            if not found and self._prefixes and not any(self._pieces) and form == self._prefixes[0]:
                found = self._here.variable_with(self._prefixes[1])
            self._is_verbatim &= not found
            yield found

    def _holds(self, old: T, code: str) -> bool:
        if any(map(self._has_effects, self._grammar.effects(old))) or not self._is_still_used(old):
            return False
        return self._here.value_of(code) == self._forms.as_name(old)

    def _has_effects(self, call: T) -> bool:
        run = self._tracer.enter(call) if self._grammar.called(call) else None
        if run is None or run.frame.owner == call:
            return True
        return any(map(self._has_effects, self._grammar.effects(run)))

    def _is_still_used(self, old: T) -> bool:
        """Config that the program no longer asks for may be gone from its stacks."""
        asking = ("get", "require")
        calls = (x for x in self._grammar.calls_in(old) if x.method[1].startswith(asking))
        keys = (each.string for call in calls for each in call.members[:1])
        return all(any(f"{q}{x}{q}" in text for q in "\"'`" for text in self._texts) for x in keys)

    def _parts(self, old: T) -> list[str | T] | None:
        further = self._tracer.step(old)
        if further and len(further) == 1:
            return [further[0]]
        return self._tracer.template(old) if self._tracer.pieces(old) != [old] else None
