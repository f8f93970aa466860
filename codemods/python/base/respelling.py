"""Writes an old name as code that gives the same text at a call in today's program."""

from collections.abc import Iterator

import libcst as cst

from codemods.pulumi.editing import Declined
from codemods.pulumi.new_code import Verbatim
from codemods.python.base.equivalence import Equivalence
from codemods.python.reading.bindings import dotted
from codemods.python.sdk.expressions import PythonExpression
from codemods.python.sdk.resources import PythonResource
from codemods.python.tracing.constants import template
from codemods.python.tracing.frames import Traced
from codemods.python.writing.style import style_of
from codemods.renames import Code, Value, joined

_MAX_DEPTH = 30
_ALWAYS_THERE = ("pulumi.get_stack", "pulumi.get_project", "pulumi.get_organization")


class Respelling:
    """`texts` are today's files. Raises Declined."""

    def __init__(
        self,
        old: PythonExpression,
        site: PythonResource,
        prefixes: tuple[Value, Value] | None,
        texts: list[str],
    ) -> None:
        self.left_its_function = False
        """Whether it had to take in what one caller passed."""
        self._here = Equivalence(old.forms, site)
        self._forms, self._tracer = old.forms, old.forms.tracer
        self._prefixes = prefixes
        self._texts = texts
        self._pieces: list[str | Code] = []
        self._add(old.traced, _MAX_DEPTH)
        parts = [Verbatim(p.text) if isinstance(p, Code) else str(p) for p in joined(*self._pieces)]
        self.code = Verbatim(style_of(site.syntax.file).template(parts))

    def _add(self, old: Traced, depth: int) -> None:
        text = self._tracer.text(old)
        is_literal = isinstance(old.node, cst.SimpleString | cst.Integer)
        if text is not None and (is_literal or isinstance(old.node, cst.FormattedStringExpression)):
            is_field = not is_literal and self._here.holds_for(old)
            self._pieces.append(Code(_alone(old)) if is_field else text)
        elif code := next(filter(None, self._codes(old, text)), None):
            self._pieces.append(Code(code))
        elif depth and (parts := self._parts(old)):
            for part in parts:
                self._pieces.append(part) if isinstance(part, str) else self._add(part, depth - 1)
        elif text is not None:
            self._pieces.append(text)
        else:
            raise Declined(
                f"The old name used `{old.value.excerpt}`, which has no equal here. "
                "Add an alias with the name that is deployed."
            )

    def _codes(self, old: Traced, text: str | None) -> Iterator[str | None]:
        """Ways to say the same here, the best first."""
        if not isinstance(old.node, cst.BaseExpression | cst.FormattedStringExpression):
            return
        is_call = isinstance(old.node, cst.Call)
        # Config that the program no longer asks for may be gone from its stacks.
        is_gone = is_call and old.value.callee not in _ALWAYS_THERE and not self._is_still_used(old)
        if "\n" not in old.value.code and not is_gone and self._here.holds_for(old):
            is_field = isinstance(old.node, cst.FormattedStringExpression)
            yield _alone(old) if is_field else old.value.code
        if self._varies(old) or (text is None and (dotted(old.node) or is_call)):
            yield self._here.variable_like(old)
            if (
                self._prefixes
                and not any(self._pieces)
                and self._forms.of(old) == self._prefixes[0]
            ):
                yield self._here.variable_with(self._prefixes[1])

    def _is_still_used(self, call: Traced) -> bool:
        assert isinstance(call.node, cst.Call)
        method = dotted(getattr(call.node.func, "attr", None)) or ""
        keys = (call.value.at(arg.value).string for arg in call.node.args[:1])
        return not method.startswith(("get", "require")) or all(
            any(f"{q}{key}{q}" in text for q in "\"'" for text in self._texts) for key in keys
        )

    def _varies(self, old: Traced) -> bool:
        """Another run may give it another value, so a variable beats this one's."""
        _, bindings = old.value.bindings
        kinds = cst.Param | cst.For | cst.CompFor
        return any(isinstance(each.node, kinds) or "." in each.name for each in bindings)

    def _parts(self, old: Traced) -> list[str | Traced] | None:
        further = self._tracer.step(old)
        if not further or len(further) > 1:
            return template(self._tracer, old) if self._tracer.pieces(old) != [old] else None
        self.left_its_function |= further[0].frame.function in list(old.frame.stack())[1:]
        return [further[0]]


def _alone(field: Traced) -> str:
    """A field with a format, such as `{index:02d}`, as a string of its own."""
    quote = "'" if '"' in field.value.code else '"'
    return f"f{quote}{field.value.code}{quote}"
