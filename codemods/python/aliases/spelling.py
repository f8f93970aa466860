"""Writes an old name as code that gives the same text at a call in today's program."""

from collections.abc import Iterator

import libcst as cst

from codemods.pulumi.declined import Declined
from codemods.python.aliases.comparison import Move
from codemods.python.aliases.instances import Site
from codemods.python.aliases.sameness import Sameness
from codemods.python.reading.bindings import dotted
from codemods.python.tracing.constants import template
from codemods.python.tracing.frames import Bound
from codemods.python.writing.style import Style, style_of
from codemods.renames import Code, joined

_MAX_DEPTH = 30
_ALWAYS_THERE = ("pulumi.get_stack", "pulumi.get_project", "pulumi.get_organization")


class Speller:
    def __init__(self, move: Move, site: Site) -> None:
        self.here = Sameness(move.old.inventory, move.new.inventory, site)
        self.left_its_function = False
        """Whether it had to take in what one caller passed."""
        self._move = move
        self._file = site.resource.file
        self._tracer = move.old.inventory.tracer
        self._pieces: list[str | Code] = []

    def spell(self, expression: Bound) -> str:
        self._pieces = []
        self._add(expression, _MAX_DEPTH)
        return _as_code(
            [p for p in joined(*self._pieces) if isinstance(p, str | Code)], style_of(self._file)
        )

    def _add(self, old: Bound, depth: int) -> None:
        text = self._tracer.text(old)
        is_literal = isinstance(old.node, cst.SimpleString | cst.Integer)
        if text is not None and (is_literal or isinstance(old.node, cst.FormattedStringExpression)):
            is_field = not is_literal and self.here.holds_for(old)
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

    def _codes(self, old: Bound, text: str | None) -> Iterator[str | None]:
        """Ways to say the same here, the best first."""
        if not isinstance(old.node, cst.BaseExpression | cst.FormattedStringExpression):
            return
        is_call = isinstance(old.node, cst.Call)
        # Config that the program no longer asks for may be gone from its stacks.
        is_gone = is_call and old.value.callee not in _ALWAYS_THERE and not self._is_still_used(old)
        if "\n" not in old.value.code and not is_gone and self.here.holds_for(old):
            yield (
                _alone(old)
                if isinstance(old.node, cst.FormattedStringExpression)
                else old.value.code
            )
        if self._varies(old) or (text is None and (dotted(old.node) or is_call)):
            yield self.here.variable_like(old)
            yield self._inherited_prefix(old)

    def _is_still_used(self, call: Bound) -> bool:
        assert isinstance(call.node, cst.Call)
        reads_config = getattr(getattr(call.node.func, "attr", None), "value", "").startswith(
            ("get", "require")
        )
        keys = (call.value.at(arg.value).string for arg in call.node.args[:1])
        texts = [file.text for file in self._move.new.inventory.files]
        return not reads_config or all(
            any(f"{q}{key}{q}" in text for q in "\"'" for text in texts) for key in keys
        )

    def _varies(self, old: Bound) -> bool:
        """Another run may give it another value, so a variable beats this one's."""
        _, bindings = old.value.bindings
        kinds = cst.Param | cst.For | cst.CompFor
        return any(isinstance(each.node, kinds) or "." in each.name for each in bindings)

    def _inherited_prefix(self, old: Bound) -> str | None:
        """At the start of an alias, the engine swaps a parent's new name for its old one."""
        was, now = self._move.old.parent, self._move.new.parent
        is_start = was and not any(self._pieces) and was.inventory.meanings.of(old) == was.name
        if not (was and now and is_start) or self._move.heir_of_parent is not now:
            return None
        return self.here.variable_with(now.name)

    def _parts(self, old: Bound) -> list[str | Bound] | None:
        further = self._tracer.step(old)
        if not further or len(further) > 1:
            return template(self._tracer, old) if self._tracer.pieces(old) != [old] else None
        self.left_its_function |= further[0].frame.function in list(old.frame.stack())[1:]
        return [further[0]]


def _alone(field: Bound) -> str:
    """A field with a format, such as `{index:02d}`, as a string of its own."""
    quote = "'" if '"' in field.value.code else '"'
    return f"f{quote}{field.value.code}{quote}"


def _as_code(pieces: list[str | Code], style: Style) -> str:
    match pieces:
        case [Code(code)]:
            return code
        case [str(text)]:
            return style.string(text)
    fields = [piece.text for piece in pieces if isinstance(piece, Code)]
    quotes = [q for q in (style.quote, '"', "'") if not any(q in field for field in fields)]
    if not quotes or any(set(field) & set("\\\n#{}!:") for field in fields):
        return " + ".join(
            f"str({p.text})" if isinstance(p, Code) else style.string(p) for p in pieces
        )
    body = (f"{{{p.text}}}" if isinstance(p, Code) else _escaped(p, quotes[0]) for p in pieces)
    return f"f{quotes[0]}{''.join(body)}{quotes[0]}"


def _escaped(text: str, quote: str) -> str:
    body = "".join(f"\\{quote}" if char == quote else repr(char)[1:-1] for char in text)
    return body.replace("{", "{{").replace("}", "}}")
