"""What an expression stands for in one run: through variables, calls, properties and items."""

from codemods.tracing.frames import asked_once
from codemods.tracing.tracer import Choice
from codemods.typescript.reading.file import TypeScriptFile
from codemods.typescript.reading.literals import WORDS
from codemods.typescript.reading.located import Definition
from codemods.typescript.reading.origins import Own, brought_by, exported
from codemods.typescript.reading.scopes import Import
from codemods.typescript.reading.syntax import ACCESSES, WRAPPERS
from codemods.typescript.tracing import made_up
from codemods.typescript.tracing.frames import Traced, this_in
from codemods.typescript.tracing.natives import counts_alike
from codemods.typescript.tracing.objects import Objects

_OPERATIONS = ("binary_expression", "unary_expression", "augmented_assignment_expression")
_FINAL = frozenset({"string", "template_string", "number", "array", "object", "new_expression"})


class Tracer(Objects):
    def resolve(self, traced: Traced) -> Traced:
        return traced if traced.kind in _FINAL else super().resolve(traced)

    @asked_once
    def step(self, traced: Traced) -> list[Traced] | None:
        if traced.kind in WORDS or traced.kind in ACCESSES:
            return self._read(traced)
        if traced.kind == "call_expression" and (whole := self._exports(traced)):  # `require(...)`
            return self._variable(traced, whole)
        if traced.kind == made_up.ONE_OF:
            return list(traced.node.held)
        if traced.kind == "call_expression" and (run := self.enter(traced)):
            return None if "*" in run.node.tokens else self.results(run)
        return [found] if (found := self._one(traced)) else None

    @asked_once
    def choice(self, value: Traced) -> Choice[Traced] | None:
        if alternatives := self.step(value):
            return self.among(alternatives)
        if value.kind == made_up.CHOICE:
            return Choice(*value.node.held)
        if value.kind == "ternary_expression":
            return Choice(value.sides, [value["condition"]])
        if value.operator == "&&":
            return Choice([value["right"], made_up.written_out(value, False)], [value["left"]])
        if value.kind == made_up.DEFAULTED or value.operator.removesuffix("=") in ("??", "||"):
            return Choice(made_up.parts(value), [])
        if value.kind not in ACCESSES:
            return None
        table = self.resolve(value.children[0])
        if (key := self._key(value)) is None:
            found, keys = self.entries(table), value.children[-1]
            listed = made_up.written_out(value, list(found or ()))
            return Choice([*found.values()], [keys, listed]) if found else None
        rows = self.choice(table)
        return rows and Choice([self.member(each, key) for each in rows.values], rows.deciders)

    def _one(self, traced: Traced) -> Traced | None:
        match traced.kind:
            case kind if kind in WRAPPERS:
                return traced.bare
            case kind if kind in _OPERATIONS:
                return self._operated(traced)
            case made_up.HELD:
                return made_up.unheld(traced)
            case "await_expression" | "assignment_expression" | "sequence_expression":
                return traced.children[-1]
            case "this" | "super":
                return this_in(traced.frame)
            case "meta_property" if "new" in traced.node.tokens and (own := this_in(traced.frame)):
                return self.member(own, "constructor")
            case "call_expression":
                return self._data(traced) or self._setting(traced) or self._computed(traced)
            case "ternary_expression" if (truth := self.truth(traced["condition"])) is not None:
                return traced["consequence" if truth else "alternative"]
            case "enum_declaration":
                return self._enumerated(traced)
            case made_up.DEFAULTED:
                value, default = made_up.parts(traced)
                is_null = self.resolve(value).kind == "null"
                return value if is_null else self._defaulted(value, default)
            case made_up.REST if (found := self.entries(traced.children[0])) is not None:
                kept = {key: x for key, x in found.items() if key not in traced.node.held}
                return made_up.object_of(traced, kept)
        return None

    def _read(self, read: Traced) -> list[Traced] | None:
        if read.qualified_name:
            return [found] if (found := self._provider_setting(read)) else None
        if not read.dotted.startswith("this.") and (definitions := read.definitions):
            return self._variable(read, definitions)
        if read.kind in WORDS:
            return [found] if (found := self._data(read)) else None
        if (name := self._key(read)) is None:
            return None
        owner = self.resolve(read.children[0])
        if self.classes_of(owner):
            return self._attribute(read, owner, name)
        if named := self._exports(owner, name):
            return self._variable(read, named)
        if name == "length" and isinstance(text := self.plain(owner), str):
            return [made_up.written_out(read, len(text))] if counts_alike(text) else None
        return self._property(owner, name)

    def _exports(self, module: Traced, *parts: str) -> list[Definition]:
        """Also of one whose path this run computes."""
        own = module.origin
        if isinstance(own, TypeScriptFile) and parts:
            own = exported(own, parts[0])
        elif text := self._specifier(module):
            own = brought_by(module.file, Import(text, parts))
        elif parts:
            return []
        return [Definition(own.file, x) for x in own.bindings] if isinstance(own, Own) else []
