"""What all adapters' `BlockReader`s do alike. An adapter says what each construct is."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Generic, Protocol, Self, TypeVar

from codemods.engine.findings import Declined
from codemods.pulumi.blocks import Inline, InlineBlock, ListVariable
from codemods.pulumi.expressions import FALSY, Expression, May
from codemods.pulumi.new_code import ALWAYS, Condition, Loop, NewCode, Notation, Verbatim
from codemods.pulumi.spelling import snake

_MAX_DEPTH = 6


class Code(Protocol):
    @property
    def code(self) -> str: ...
    @property
    def dotted(self) -> str: ...
    @property
    def excerpt(self) -> str: ...
    @property
    def statement(self) -> Self: ...


L = TypeVar("L", bound=Code)


class BlockReading(ABC, Generic[L]):
    def __init__(self) -> None:
        self.copied: list[Expression] = []

    def blocks(self, inline: Inline | None) -> list[InlineBlock]:
        if inline is None:
            return []
        values = [*map(self._unwrap, inline.values)]
        if inline.path:
            return self._reached(values, inline.path.text, inline.may_be_absent)
        written = self._written(values[0])
        return [replace(each, condition=inline.condition & each.condition) for each in written]

    def list_variable(self, argument: Expression) -> ListVariable | None:
        read, wrap = self._without_fallback(self._unwrap(argument)), self._wrap
        if not read.dotted:
            return None
        assigned, added = self._assigned_to(read), self._appended_to(read)
        if assigned is None or added is None:
            return ListVariable(wrap(read), [], {}, False, [])
        repeats = {wrap(x): self._loop_of(x) != self._loop_of(assigned[0]) for x in added}
        values, types = list(map(wrap, assigned)), list(map(wrap, self._declared_types(read)))
        return ListVariable(wrap(read), values, repeats, self._has_one_reader(read), types)

    @abstractmethod
    def has_entries(self, code: NewCode, may: May, *, is_map: bool = False) -> Condition: ...

    @abstractmethod
    def loop_name(self, wish: str) -> str: ...

    @abstractmethod
    def _wrap(self, value: L) -> Expression: ...

    @abstractmethod
    def _unwrap(self, value: Expression, /) -> L: ...

    @abstractmethod
    def _written(self, value: L) -> Iterator[InlineBlock]: ...

    @abstractmethod
    def _without_fallback(self, value: L) -> L:
        """The list, where the value is that or else null."""

    @abstractmethod
    def _resolved(self, variable: L) -> L: ...

    @abstractmethod
    def _assigned_to(self, variable: L) -> list[L] | None: ...

    @abstractmethod
    def _appended_to(self, variable: L) -> list[L] | None: ...

    @abstractmethod
    def _declared_types(self, variable: L) -> Iterable[L]: ...

    @abstractmethod
    def _has_one_reader(self, variable: L) -> bool: ...

    @abstractmethod
    def _loop_of(self, value: L) -> L | None: ...

    @abstractmethod
    def _sides(self, value: L) -> Sequence[L]:
        """The values that it chooses from, if it is a choice."""

    @abstractmethod
    def _is_nothing(self, value: L) -> bool:
        """Null, or an empty list."""

    @abstractmethod
    def _is_block(self, value: L) -> bool: ...

    @abstractmethod
    def _is_single(self, value: L) -> bool:
        """Whether it is a list that is written with one item."""

    @abstractmethod
    def _items(self, collection: L) -> Sequence[L]:
        """What a list is written with, or the one item of `_as_list`. Raises Declined."""

    @abstractmethod
    def _as_list(self, added: L) -> L:
        """The code around an item that is added to a list."""

    @abstractmethod
    def _entries(self, block: L) -> dict[str, L]:
        """All but those that are null. Raises Declined."""

    @abstractmethod
    def _is_at_hand(self, value: L, block: L | None = None) -> bool:
        """Whether it can be copied to the resource, or stands in a block that moves there."""

    @abstractmethod
    def _step(self, block: L, key: str, may_be_absent: bool) -> str:
        """The code that leads from a variable with the block to one of its entries."""

    def _conditional_entries(self, block: L) -> dict[str, tuple[L, Condition]]:
        """Each with the condition under which the block has it."""
        return {key: (each, ALWAYS) for key, each in self._entries(block).items()}

    def _form(self, block: L) -> Notation:
        return "literal"

    def _quoted(self, value: L) -> Verbatim:
        return Verbatim.of(self._wrap(value))

    def _chosen(self, test: L, sides: Sequence[L]) -> Iterator[InlineBlock]:
        """The first side where the test holds, and any second where it doesn't."""
        holds = Condition.of(self._quoted(test))
        for side, condition in zip(sides, (holds, ~holds), strict=False):
            for block in self._written(side):
                yield replace(block, condition=condition & block.condition)

    def _taken_apart(self, block: L) -> InlineBlock:
        entries = self._conditional_entries(block)
        if not all(self._is_at_hand(each, block) for each, _ in entries.values()):
            raise unreadable(block)
        fields = {
            snake(key): Inline((self._wrap(each),), condition=condition)
            for key, (each, condition) in entries.items()
        }
        is_respelled = fields.keys() != entries.keys()
        return InlineBlock(fields, self._form(block), is_respelled, self._wrap(block))

    def _repeated(self, whole: L, item: L, loops: Sequence[Loop], is_filled: bool) -> InlineBlock:
        match list(self._written(item)):
            case [block] if block.condition == ALWAYS and not block.loops:
                return replace(block, loops=tuple(loops), is_counted=is_filled)
        raise unreadable(whole)

    def _variable(self, value: L) -> list[InlineBlock]:
        if not value.dotted:
            raise unreadable(value)
        held = self._resolved(value)
        if not held.dotted and self._is_at_hand(held):
            self.copied.append(self._wrap(held.statement))
            return list(self._written(held))
        return self._reached([value], value.code, False)

    def _reached(self, values: Sequence[L], path: str, may_be_absent: bool) -> list[InlineBlock]:
        options = [each for value in values for each in self._options(value)]
        filled = [each for each in options if not self._is_nothing(each)]
        is_optional = may_be_absent or len(filled) < len(options)
        condition = Condition.of(Verbatim(path)) if is_optional else ALWAYS
        if all(map(self._is_block, filled)):
            return [replace(self._merged(filled, path), condition=condition)] if filled else []
        members = [x for each in filled for item in self._items(each) for x in self._options(item)]
        if not all(map(self._is_block, members)):
            raise unreadable(values[0])
        listed = Verbatim(path)
        may_be_null = may_be_absent or any(self._wrap(each).is_null for each in options)
        has_items = self.has_entries(listed, FALSY if may_be_null else May.EMPTY)
        is_fixed = len(members) == len(filled) and not any(map(self._appended_to, values))
        if is_fixed and all(map(self._is_single, filled)):
            block = self._merged(members, f"{path}[0]")
            return [replace(block, condition=has_items if is_optional else ALWAYS)]
        item = self._item_name(path)
        block = self._merged(members, item)
        return [replace(block, condition=has_items, loops=(Loop(item, listed),))]

    def _options(self, value: L, depth: int = _MAX_DEPTH) -> Iterator[L]:
        """The literals that a value may be. Each later addition to a list counts as a list."""
        parts = self._sides(value)
        if not parts and value.dotted and not self._is_nothing(value):
            assigned, added = self._assigned_to(value), self._appended_to(value)
            if not depth or assigned is None or added is None:
                raise unreadable(value)
            parts = assigned
            yield from map(self._as_list, added)
        elif not parts:
            yield value
        for part in parts:
            yield from self._options(part, depth - 1)

    def _merged(self, blocks: Sequence[L], path: str) -> InlineBlock:
        """One block that stands for any of several, with its fields reached through `path`."""
        entries = [self._entries(block) for block in blocks]
        keys = list(dict.fromkeys(key for each in entries for key in each))
        forms = {self._form(block) == "typed" for block in blocks}
        if len(forms) > 1 or len(set(map(snake, keys))) < len(keys):
            raise unreadable(blocks[0])
        fields = {}
        for key in keys:
            values = tuple(self._wrap(each[key]) for each in entries if key in each)
            is_absent = len(values) < len(entries)
            step = self._step(blocks[0], key, is_absent)
            fields[snake(key)] = Inline(values, Verbatim(path + step), is_absent)
        return InlineBlock(fields, self._form(blocks[0]), list(fields) != keys)

    def _item_name(self, path: str) -> str:
        words = "".join(char if char.isalpha() else " " for char in snake(path)).split()
        name = words[-1].removesuffix("s") if words and words[-1].endswith("s") else "item"
        return self.loop_name(name if len(name) > 3 and name not in words[:-1] else f"each_{name}")


def unreadable(value: Code) -> Declined:
    return Declined(
        f"The code doesn't show the shape of `{value.excerpt}`, and the side-by-side resource "
        "takes another shape. Write the value out in the call, or move it by hand."
    )
