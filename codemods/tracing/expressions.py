"""What `pulumi.expressions.Expression` answers alike in every language."""

from functools import cached_property
from typing import Generic

from codemods.pulumi.expressions import Edited, Expression
from codemods.renames.model import Form
from codemods.tracing.blame import edit_between
from codemods.tracing.forms import BaseForms
from codemods.tracing.frames import T


class BaseExpression(Generic[T]):
    """Beside an adapter's traced code, which calls `_settle` with itself."""

    forms: BaseForms[T]

    def _settle(self, traced: T, line_start: int) -> None:
        self._traced, self.dialect = traced, self.forms.tracer.grammar.dialect
        self.path: str = traced.file.path
        self.position = self.path, traced.start
        self.line: int = traced.file.line(traced.start)
        self.column = traced.start - line_start + 1

    @cached_property
    def text(self) -> str | None:
        return self.forms.tracer.text(self._traced)

    @cached_property
    def sketch(self) -> str:
        pieces = self.forms.tracer.pieces(self._traced)
        return "".join(
            x if isinstance(x, str) else "{" + (x.excerpt.strip("{}") or "...") + "}"
            for x in pieces
        )

    @cached_property
    def is_variable(self) -> bool:
        return bool(self._traced.dotted)

    @cached_property
    def value(self) -> Form:
        return self.forms.of(self._traced)

    @cached_property
    def as_name(self) -> Form:
        return self.forms.as_name(self._traced)

    @property
    def truth(self) -> bool | None:
        return self.forms.tracer.truth(self._traced)

    @property
    def is_flag(self) -> bool:
        return isinstance(self.forms.tracer.plain(self._traced), bool)

    def edited_since(self, old: Expression) -> Edited | None:
        assert isinstance(old, BaseExpression)
        return edit_between(old.forms, old._traced, self.forms, self._traced)
