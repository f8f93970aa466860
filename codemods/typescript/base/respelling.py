"""What TypeScript's syntax means to writing an old name at a new place."""

from codemods.pulumi.new_code import Verbatim
from codemods.tracing.respelling import BaseRespelling
from codemods.typescript.tracing.frames import Traced
from codemods.typescript.writing.style import style_of


class Respelling(BaseRespelling[Traced]):
    def _template(self, parts: list[str | Verbatim]) -> str:
        return style_of(self._here.call.file).template(parts)

    def _is_literal(self, old: Traced) -> bool:
        return old.kind in ("string", "number")

    def _as_expression(self, old: Traced) -> str | None:
        is_statement = old.kind in ("assignment_expression", "augmented_assignment_expression")
        is_cast = old.bare is not old and self._is_literal(old.bare)
        is_nested = old is not self._old and not old.called and self._tracer.template(old.bare)
        return None if is_statement or is_cast or is_nested else old.code

    def _varies(self, old: Traced) -> bool:
        return any(
            each.is_parameter or "." in each.name or each.place.statement.kind.startswith("for_")
            for each in old.definitions
        )

    def _is_global(self, read: Traced) -> bool:
        found = read.definitions
        return (
            bool(found)
            and all(x.place.function.kind == "program" for x in found)
            and (not self._varies(read))
        )
