"""Writes an old name as code that gives the same text at a call in today's program."""

from collections.abc import Iterator
from functools import cached_property

import libcst as cst

from codemods.engine.findings import Declined
from codemods.pulumi.instances import Respelled
from codemods.pulumi.new_code import Verbatim
from codemods.python.base.vicinity import Vicinity
from codemods.python.reading.declarations import name_of
from codemods.python.reading.effects import effects
from codemods.python.sdk.expressions import PythonExpression
from codemods.python.tracing.frames import Frame, Traced, way_to
from codemods.python.writing.style import style_of
from codemods.renames.model import Code, Form, joined

_MAX_DEPTH = 60


class Respelling:
    """`texts` are today's files. Raises Declined."""

    def __init__(
        self,
        old: PythonExpression,
        here: Vicinity,
        prefixes: tuple[Form, Form] | None,
        texts: list[str],
    ) -> None:
        self._old, self._here = old, here
        self._forms, self._tracer = old.forms, old.forms.tracer
        self._prefixes = prefixes
        self._texts = texts
        self._pieces: list[str | Code] = []
        self._is_one_callers, self._is_verbatim = self._home is None, True
        self._add(old, _MAX_DEPTH, is_global=False)
        parts = [Verbatim(p.text) if isinstance(p, Code) else str(p) for p in joined(*self._pieces)]
        code = Verbatim(style_of(here.call.file).template(parts))
        self.result = Respelled(code, self._is_one_callers, self._is_verbatim)

    @cached_property
    def _home(self) -> Frame | None:
        """The old run of the function that the call is in."""
        wanted = _title(self._here.call.frame.function, self._here.call)
        runs = zip(self._old.frame.stack(), way_to(self._old), strict=False)
        return next((run for run, at in runs if _title(run, at) == wanted), None)

    def _add(self, old: Traced, depth: int, is_global: bool) -> None:
        self._is_one_callers |= not is_global and self._home not in list(old.frame.stack())
        text = self._tracer.text(old)
        is_field = isinstance(old.node, cst.FormattedStringExpression)
        if text is not None and isinstance(old.node, cst.SimpleString | cst.Integer):
            self._pieces.append(text if old.code else self._computed(text))
        elif code := next(filter(None, self._codes(old, text)), None):
            self._pieces.append(Code(code))
        elif depth and not is_field and (parts := self._parts(old)):
            is_global |= _is_global(old)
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

    def _codes(self, old: Traced, text: str | None) -> Iterator[str | None]:
        """Ways to say the same here, the best first."""
        is_field = isinstance(old.node, cst.FormattedStringExpression)
        if not (is_field or isinstance(old.node, cst.BaseExpression)):
            return
        code = _alone(old) if is_field else old.code
        if code and "\n" not in code and self._holds(old, code):
            yield code
        if self._varies(old) or (text is None and (old.dotted or isinstance(old.node, cst.Call))):
            form = self._forms.as_name(old)
            found = self._here.variable_with(form)
            if not found and self._prefixes and not any(self._pieces) and form == self._prefixes[0]:
                found = self._here.variable_with(self._prefixes[1])
            self._is_verbatim &= not found
            yield found

    def _holds(self, old: Traced, code: str) -> bool:
        if any(map(self._has_effects, effects(old))) or not self._is_still_used(old):
            return False
        return self._here.value_of(code) == self._forms.as_name(old)

    def _has_effects(self, call: Traced) -> bool:
        run = self._tracer.enter(call) if isinstance(call.node, cst.Call) else None
        if run is None or not isinstance(run.node, cst.FunctionDef) or run.frame.owner == call:
            return True
        return any(map(self._has_effects, effects(run.at(run.node.body))))

    def _is_still_used(self, old: Traced) -> bool:
        """Config that the program no longer asks for may be gone from its stacks."""
        calls = (x for x in old.within(cst.Call) if x.method[1].startswith(("get", "require")))
        keys = (each.string for call in calls for each in call.members[:1])
        return all(any(f"{q}{x}{q}" in text for q in "\"'" for text in self._texts) for x in keys)

    def _varies(self, old: Traced) -> bool:
        """Another run may give it another value, so a variable beats this one's."""
        kinds = cst.Param | cst.For | cst.CompFor
        return any(isinstance(each.node, kinds) or "." in each.name for each in old.definitions)

    def _parts(self, old: Traced) -> list[str | Traced] | None:
        further = self._tracer.step(old)
        if further and len(further) == 1:
            return [further[0]]
        return self._tracer.template(old) if self._tracer.pieces(old) != [old] else None


def _title(run: Frame, inside: Traced) -> tuple[str, str]:
    function = inside.at(run.node)
    return name_of(function.scope), name_of(function)


def _is_global(read: Traced) -> bool:
    """Whether it is a module's variable, which is the same for every caller."""
    found = read.definitions
    return bool(found) and all(
        isinstance(each.place.scope.node, cst.Module) and not isinstance(each.node, cst.Param)
        for each in found
    )


def _alone(field: Traced) -> str:
    """A field with a format, such as `{index:02d}`, as a string of its own."""
    quote = "'" if '"' in field.code else '"'
    return f"f{quote}{field.code}{quote}"
