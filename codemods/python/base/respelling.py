"""What Python's syntax means to writing an old name at a new place."""

import libcst as cst

from codemods.pulumi.new_code import Verbatim
from codemods.python.tracing.frames import Traced
from codemods.python.writing.style import style_of
from codemods.tracing.respelling import BaseRespelling


class Respelling(BaseRespelling[Traced]):
    def _template(self, parts: list[str | Verbatim]) -> str:
        return style_of(self._here.call.file).template(parts)

    def _is_literal(self, old: Traced) -> bool:
        return isinstance(old.node, cst.SimpleString | cst.Integer)

    def _as_expression(self, old: Traced) -> str | None:
        if isinstance(old.node, cst.FormattedStringExpression):  # such as `{index:02d}`
            quote = "'" if '"' in old.code else '"'
            return f"f{quote}{old.code}{quote}"
        return old.code if isinstance(old.node, cst.BaseExpression) else None

    def _parts(self, old: Traced) -> list[str | Traced] | None:
        return None if isinstance(old.node, cst.FormattedStringExpression) else super()._parts(old)

    def _varies(self, old: Traced) -> bool:
        kinds = cst.Param | cst.For | cst.CompFor
        return any(isinstance(each.node, kinds) or "." in each.name for each in old.definitions)

    def _is_global(self, read: Traced) -> bool:
        found = read.definitions
        return bool(found) and all(
            isinstance(each.place.scope.node, cst.Module) and not isinstance(each.node, cst.Param)
            for each in found
        )
