"""`pulumi.blocks.BlockReader`, for TypeScript."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from codemods.pulumi.blocks import Inline, InlineBlock, ListVariable
from codemods.pulumi.expressions import FALSY, Expression, May
from codemods.pulumi.new_code import ALWAYS, Condition, HasItems, Loop, NewCode, Verbatim
from codemods.pulumi.spelling import camel, snake
from codemods.tracing.blocks import BlockReading, unreadable
from codemods.typescript.dialect import DIALECT
from codemods.typescript.reading.annotations import (
    is_declared_as_input,
    may_resolve_to_undefined,
    type_name,
    types_in,
)
from codemods.typescript.reading.declarations import parameters_of
from codemods.typescript.reading.effects import is_portable, may_be_skipped
from codemods.typescript.reading.literals import key_of
from codemods.typescript.reading.located import Located
from codemods.typescript.reading.mappings import entry_of, is_spread, keywords
from codemods.typescript.reading.spreads import optional_around, rival_of
from codemods.typescript.reading.syntax import FUNCTIONS, LOOPS
from codemods.typescript.reading.usage import appended_to, assigned_to, has_one_reader
from codemods.typescript.sdk.expressions import TypeScriptExpression, typescript
from codemods.typescript.sdk.inference import may_be, may_equal

_FALLBACKS = ("??", "||")


class TypeScriptBlockReader(BlockReading[Located]):
    dialect = DIALECT
    _unwrap = staticmethod(typescript)
    _assigned_to = staticmethod(assigned_to)
    _appended_to = staticmethod(appended_to)
    _has_one_reader = staticmethod(has_one_reader)

    def __init__(self, call: TypeScriptExpression) -> None:
        super().__init__()
        self._at = call

    def blocks(self, inline: Inline | None) -> list[InlineBlock]:
        if inline and inline.path:  # The compiler won't let code look into an `Input`.
            for value in filter(is_declared_as_input, map(typescript, inline.values)):
                raise unreadable(value)
        return super().blocks(inline)

    def list_variable(self, argument: Expression) -> ListVariable | None:
        found = super().list_variable(argument)
        if found and not all(map(_is_item_type, self._provider_types(typescript(found.read)))):
            return found._replace(has_one_reader=False)  # It couldn't hold the new shape.
        return found

    def has_entries(self, code: NewCode, may: May, *, is_map: bool = False) -> Condition:
        is_there = Condition.of(May.NONE not in may or code)
        if May.EMPTY not in may or not isinstance(code, Verbatim):
            return is_there
        if is_map and (May.OUTPUT in may or (code.source and not code.source.is_variable)):
            return is_there
        if is_map:
            return is_there & Condition.of(HasItems(Verbatim(f"Object.keys({code.text})")))
        if May.OUTPUT in may:
            test = f"!Array.isArray({code.text}) || {code.text}.length > 0"
            return is_there & Condition.of(Verbatim(test))
        return Condition.of(HasItems(code, May.NONE in may))

    def may_equal(self, value: Expression, constant: object) -> bool:
        return may_equal(typescript(value), constant)

    def may_resolve_to_null(self, inline: Inline) -> bool:
        is_loose = is_declared_as_input if inline.path else may_resolve_to_undefined
        return any(is_loose(typescript(each)) for each in inline.values)

    def needs_variable(self, part: Expression) -> bool:
        """The compiler remembers a test of a variable, but not one of a call."""
        value = typescript(part)
        if value.dotted or value.outer.node.field in ("condition", "left"):
            return False
        is_long = value.bare.kind in ("binary_expression", "ternary_expression")
        is_tested = value.file.is_typed and May.NONE in part.may
        return is_tested or (is_long and _always_runs(value, value.statement))

    def loop_name(self, wish: str) -> str:
        wish = wish.replace("number", "index")  # A callback counts from 0.
        while self._at.file.scopes.is_taken(camel(wish)):
            wish = f"each_{wish}"
        return camel(wish)

    def early_name(self, part: Expression, argument: Expression) -> str | None:
        inner, whole = typescript(part), typescript(argument)
        if not _always_runs(inner, whole if whole.holds(inner) else inner.statement):
            return None
        entry = entry_of(inner.outer)
        return snake(key_of(entry.node) or "") if entry.kind == "pair" and inner != whole else ""

    def _wrap(self, value: Located) -> Expression:
        return self._at.anywhere(value)

    def _written(self, value: Located) -> Iterator[InlineBlock]:
        value = self._without_fallback(value)
        owner, method = value.method
        if value.is_null:
            pass
        elif value.kind == "array" or method == "concat":
            for part in (*[owner] * bool(method), *value.members):
                yield from self._written(part.children[0] if is_spread(part) else part)
        elif value.kind == "ternary_expression":
            yield from self._chosen(value["condition"], value.sides)
        elif value.operator == "&&":
            yield from self._chosen(value["left"], [value["right"]])
        elif method == "map":
            yield self._mapped(value)
        elif self._is_block(value):
            yield self._taken_apart(value)
        else:
            yield from self._variable(value)

    def _mapped(self, call: Located) -> InlineBlock:
        source, item = call.method[0], _item_of(call)
        names, listed = [x.place.code for x in parameters_of(item.function)], self._quoted(source)
        if len(names) > 2 or not all(each.isidentifier() for each in names[1:]):
            raise unreadable(call)
        loop = Loop(names[0] if names else "_", listed, index=names[1] if names[1:] else None)
        block = self._repeated(call, item, [loop], not May.EMPTY & may_be(source))
        is_optional = "optional_chain" in (each.kind for each in call["function"].children)
        return replace(block, condition=Condition.of(listed) if is_optional else ALWAYS)

    def _without_fallback(self, value: Located) -> Located:
        """The `rules` of `rules ?? []` or `rules.length > 0 ? rules : undefined`."""
        value = value.bare
        if value.operator in _FALLBACKS and self._is_nothing(value["right"]):
            return value["left"].bare
        if value.kind == "ternary_expression" and self._is_nothing(value["alternative"]):
            listed, test = value["consequence"].bare, value["condition"].bare
            if test.operator in (">", "!==", "!=") and test["right"].code == "0":
                test = test["left"]
            if listed.dotted and test.dotted in (listed.dotted, f"{listed.dotted}.length"):
                return listed
        return value

    def _resolved(self, variable: Located) -> Located:
        held = variable.resolved()
        if (found := held.access) and (owner := self._resolved(found[0])).kind == "object":
            given = keywords(owner)
            if found[1] in given.entries.keys() - given.overridable:
                return self._resolved(given.entries[found[1]])
        is_blank_at_first = any(each.is_blank for each in variable.definitions)
        return variable if is_blank_at_first and FALSY & may_be(variable) else held

    def _options(self, value: Located, depth: int = 6) -> Iterator[Located]:
        yield from super()._options(value.bare, depth)
        is_blank_at_first = any(each.is_blank for each in value.definitions)
        if is_blank_at_first and (node := value.file.grafted("undefined", value.node)):
            yield from [value.at(node)] * (May.NONE in may_be(value))

    def _declared_types(self, variable: Located) -> Iterator[Located]:
        return filter(_is_item_type, self._provider_types(variable))

    def _provider_types(self, variable: Located) -> list[Located]:
        """All named types in its declaration, but those that only say that it is a list."""
        notes = (each.annotation for each in variable.definitions if each.annotation)
        named = (each for note in notes for each in types_in(note))
        return [x for x in named if type_name(x) not in ("Array", "pulumi.Input")]

    def _loop_of(self, value: Located) -> Located | None:
        return value.enclosing(*LOOPS, *FUNCTIONS)

    def _sides(self, value: Located) -> Sequence[Located]:
        is_choice = value.kind == "ternary_expression" or value.operator in _FALLBACKS
        return value.sides if is_choice else ()

    def _is_nothing(self, value: Located) -> bool:
        return value.is_null or (value.bare.kind == "array" and not value.bare.members)

    def _is_block(self, value: Located) -> bool:
        return value.kind == "object"

    def _is_single(self, value: Located) -> bool:
        return value.kind == "array" and len(value.members) == 1

    def _items(self, collection: Located) -> Sequence[Located]:
        if collection.kind in ("array", "arguments"):
            return collection.members
        return [_item_of(collection)]

    def _as_list(self, added: Located) -> Located:
        return added.parent

    def _entries(self, block: Located) -> dict[str, Located]:
        mapping = keywords(block)
        if mapping.unread:
            raise unreadable(mapping.unread[0])
        return {key: value for key, value in mapping.entries.items() if not value.is_null}

    def _conditional_entries(self, block: Located) -> dict[str, tuple[Located, Condition]]:
        mapping = keywords(block)
        found = {key: (value, ALWAYS) for key, value in mapping.entries.items()}
        for part in mapping.unread:
            if any(rival_of(entry_of(value), part) for value in mapping.entries.values()):
                raise unreadable(part)
            is_either = part.bare.kind == "ternary_expression"
            sides = part.bare.sides[0 if is_either else 1 :] or [part]
            for side in (each.bare for each in sides if not each.is_null):
                optional = optional_around(side)
                if not (optional and self._is_block(side) and block.holds(side)):
                    raise unreadable(part)
                test = Condition.of(self._quoted(optional.test.bare))
                for key, value in self._entries(side).items():
                    if rival_of(entry_of(value), block):
                        raise unreadable(part)
                    found[key] = value, test if optional.truth else ~test
        return {key: entry for key, entry in found.items() if not entry[0].is_null}

    def _is_at_hand(self, value: Located, block: Located | None = None) -> bool:
        return bool(block and block.holds(value)) or is_portable(value, self._at)

    def _step(self, block: Located, key: str, may_be_absent: bool) -> str:
        if not key.isidentifier():
            raise unreadable(block)
        return f".{key}"


def _item_of(call: Located) -> Located:
    """The value of the callback in `list.map(...)`, if that does nothing but give one."""
    given = [each.bare for each in call.members] if call.method[1] == "map" else []
    if [each.kind for each in given] == ["arrow_function"] and "async" not in given[0].node.tokens:
        body = given[0]["body"]
        if body.kind != "statement_block":
            return body
        if [x.kind for x in body.children] == ["return_statement"] and body.children[0].children:
            return body.children[0].children[0]
    raise unreadable(call)


def _always_runs(part: Located, whole: Located) -> bool:
    path = (each for each in (part, *part.ancestors) if whole.holds(each.parent))
    return not any(map(may_be_skipped, path))


def _is_item_type(type_: Located) -> bool:
    return ".types.input." in type_name(type_)
