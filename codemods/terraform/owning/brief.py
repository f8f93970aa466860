"""A scope whose large unknown values go by their names, so that comparing them stays cheap."""

from collections.abc import Callable

from codemods.renames.model import Ref
from codemods.terraform.scope import Scope
from codemods.terraform.values import Unknown, Value, elements

_MAX_PARTS = 40


class Brief(Scope):
    def _once(self, name: str, work_out: Callable[[], Value]) -> Value:
        def named() -> Value:
            value, key = work_out(), self.key(name)
            is_large = isinstance(value, Unknown) and _is_large(value)
            return _Named("local", value, key, form=(Ref(key),)) if is_large else value

        return super()._once(name, named)


class _Named(Unknown):
    pass


def _is_large(value: Unknown) -> bool:
    parts: list[Value] = [value]
    for part in parts:
        if not isinstance(part, _Named):
            parts += part.operands if isinstance(part, Unknown) else elements(part)
        if len(parts) > _MAX_PARTS:
            return True
    return False
