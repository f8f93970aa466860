"""What each variable of a pattern takes from a value."""

from collections.abc import Iterator
from functools import cached_property

from codemods.typescript.reading.declarations import Parameter
from codemods.typescript.reading.literals import key_of
from codemods.typescript.reading.mappings import position_of
from codemods.typescript.tracing import made_up
from codemods.typescript.tracing.frames import Traced
from codemods.typescript.tracing.made_up import made, member_of, shown_as
from codemods.typescript.tracing.settings import Settings

_WORDS = ("identifier", "shorthand_property_identifier_pattern")
_FRESH = (made_up.UNKNOWN, made_up.PARAMETER, made_up.DEFAULTED, "member_expression")


class Patterns(Settings):
    def unpacked(self, target: Traced, value: Traced) -> dict[str, Traced]:
        if (key := (target, value)) not in self._unpacked:
            self._unpacked[key] = dict(self._taken_apart(target, value))
        return self._unpacked[key]

    def unpacked_parameter(
        self, run: Traced, parameter: Parameter, value: Traced
    ) -> dict[str, Traced]:
        target = run.at(parameter.target.node)
        if parameter.default and value.kind != made_up.PARAMETER:
            value = made(target, made_up.DEFAULTED, value, run.at(parameter.default.node))
        return self.unpacked(target.children[0] if parameter.is_rest else target, value)

    @cached_property
    def _unpacked(self) -> dict[tuple[Traced, Traced], dict[str, Traced]]:
        return {}

    def _taken_apart(self, target: Traced, value: Traced) -> Iterator[tuple[str, Traced]]:
        if target.kind in _WORDS:
            yield target.node.text, shown_as(target, value) if value.kind in _FRESH else value
        elif target.kind in ("assignment_pattern", "object_assignment_pattern"):
            given = made(target, made_up.DEFAULTED, value, target["right"])
            yield from self._taken_apart(target["left"], given)
        elif target.kind in ("object_pattern", "array_pattern"):
            keys = list(map(self._key_taken_by, target.children))
            for part, key in zip(target.children, keys, strict=True):
                if part.kind == "rest_pattern" and target.kind == "object_pattern":
                    taken = made(part, made_up.REST, value, held=keys)
                elif key is None or part.kind == "rest_pattern":
                    taken = made(part, made_up.UNKNOWN, value, text=f"part {key} of")
                else:
                    taken = member_of(value, key, part)
                inner = part.children[-1] if part.kind in ("pair_pattern", "rest_pattern") else part
                yield from self._taken_apart(inner, taken)

    def _key_taken_by(self, part: Traced) -> str | None:
        if part.parent.kind == "array_pattern":
            return str(position_of(part))
        computed = (key := part.get("key")) and key.children[:1]
        return key_of(part.node) or (self.text(computed[0]) if computed else None)
