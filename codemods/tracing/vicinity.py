"""What new code would give at a call of today's program, in one of its runs."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Generic

from codemods.renames.model import Form
from codemods.tracing.forms import BaseForms
from codemods.tracing.frames import T


class BaseVicinity(ABC, Generic[T]):
    def __init__(self, forms: BaseForms[T], call: T) -> None:
        self._forms, self._tracer = forms, forms.tracer
        self.call = call

    @abstractmethod
    def loop_variables(self) -> Iterator[str]:
        """Of the loops around the call, and then their attributes and items that the call reads."""

    @abstractmethod
    def _grafted(self, code: str) -> T | None:
        """None unless all that it reads has a value by then."""

    @property
    @abstractmethod
    def _variables(self) -> list[str]:
        """Those that the call reads first: they are the likeliest, and the clearest."""

    def value_of(self, code: str) -> Form | None:
        traced = self._grafted(code)
        return self._forms.as_name(traced) if traced else None

    def text_of(self, code: str) -> str | None:
        """Not of a number, which equals no text."""
        traced = self._grafted(code)
        value = self._tracer.plain(traced) if traced else None
        return value if isinstance(value, str) else None

    def variable_with(self, form: Form, is_varying: bool = False) -> str | None:
        """With `is_varying`, none that is a plain constant, and so equal by chance."""
        for name in self._variables:
            traced = self._grafted(name)
            is_equal = traced and self._forms.as_name(traced) == form
            if traced and is_equal and not (is_varying and self._tracer.resolve(traced).code):
                return name
        return None

    def variable_holding(self, resource: T) -> str | None:
        found = ((name, self._grafted(name)) for name in self._variables)
        return next((name for name, x in found if x and self._tracer.resolve(x) == resource), None)
