"""Walks a setting's shape, and writes the side-by-side resource's arguments."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

import libcst as cst

from codemods.catalogue.s3 import reasons, values
from codemods.catalogue.s3.shapes import READ_ELSEWHERE
from codemods.catalogue.s3.tree import (
    Each,
    Field,
    Given,
    Group,
    Hazard,
    Inside,
    Kind,
    Node,
    Supplied,
    When,
    plural,
    sources,
)
from codemods.pulumi.declined import Declined
from codemods.python.reading.inference import May
from codemods.python.reading.values import Value
from codemods.python.s3.classes import S3, camel, pascal
from codemods.python.s3.comments import Comments
from codemods.python.s3.conditions import ALWAYS, NEVER, Condition
from codemods.python.s3.conversions import Fields, constant_of
from codemods.python.s3.inline import Block, Inline, Loop, Reader
from codemods.python.writing.code import Binds, Item, listed, operand
from codemods.python.writing.imports import Imports
from codemods.python.writing.style import style_of

OUTPUT_FLAG = (
    "The flag may be an Output, so the resource has to exist either way, and when the flag is off "
    "it sets Suspended, which changes a bucket that was never versioned. Annotate the flag as "
    "`bool`, or make sure that it is on."
)

Entries = dict[str, Item]


@dataclass(frozen=True)
class Scope:
    block: Block
    type_name: str
    """The `*Args` class being written, less that ending."""
    known: Condition = ALWAYS
    """What the code around it has already tested."""
    rule_id: str | None = None
    """The code for the id of a lifecycle rule that has none."""


class Writer:
    def __init__(self, reader: Reader, imports: Imports, owner_id: Callable[[], str]) -> None:
        self.reader = reader
        self.comments = Comments()
        self.caveats: list[str] = []
        self.blocks: dict[str, list[Block]] = {}
        """The inline blocks that were read, by their name."""
        self.lists: dict[str, str] = {}
        """Lists of blocks that are already written, and held by a variable."""
        self.is_camel = False
        self._ids: set[object] = set()
        self._rules = 0
        self._fields = Fields(reader, imports)
        self._imports = imports
        self._owner_id = owner_id
        self._style = style_of(reader.at.file)

    def holds(self, when: When, block: Block) -> Condition:
        condition = ALWAYS
        for test in when.given:
            condition &= self._given(test, block)
        for test in when.absent:
            condition &= ~self._given(test, block)
        return condition

    def entries(self, body: tuple[Node, ...], scope: Scope) -> Entries:
        entries: Entries = {}
        for node in body:
            if isinstance(node, Hazard):
                self._hazard(node, scope)
            elif isinstance(node, Inside):
                entries |= self._inside(node, scope)
            elif code := self._code(node, scope):
                is_list = isinstance(node, Each) and node.many
                key = plural(node.name) if is_list else getattr(node, "pulumi_name", None)
                entries[key or node.name] = self.comments.item(code, _origin(node, scope.block))
        return entries

    def one(self, node: Each, blocks: list[Block], scope: Scope, count: str = "") -> str | None:
        """A single block, chosen among alternatives. `count` tells the turns of a loop apart."""
        code = None
        for block, choice in _alternatives(node.source, blocks, scope.known):
            inner = self._with_id(node, scope, [count] if count else [])
            code = choice.choose(self.block(node, block, inner), code)
        return code

    def reserve_ids(self, blocks: list[Block]) -> None:
        self._ids.update(constant_of(block.fields.get("id")) for block in blocks)

    def many(self, node: Each, blocks: list[Block], scope: Scope) -> str | None:
        """A list of blocks. One that depends on a condition or a loop is spread into it."""
        groups: list[tuple[Condition, list[Item]]] = [
            (condition.given(scope.known), self._list(node, list(group), scope))
            for condition, group in groupby(blocks, key=lambda block: block.condition)
        ]
        if not groups:
            return None
        (condition, items), *others = groups
        if not others:
            return condition.choose(self._brackets(items, blocks))
        if len(others) == 1 and others[0][0] == ~condition:
            rest = self._brackets(others[0][1], blocks)
            return condition.choose(self._brackets(items, blocks), rest)
        joined = []
        for condition, items in groups:
            optional = f"*({condition.choose(self._brackets(items, []), '[]')})"
            joined += items if condition == ALWAYS else [Item(optional)]
        return listed("[", joined, "]")

    def block(self, node: Each, block: Block, outer: Scope) -> str:
        scope = self._entered(node, block, outer)
        scope = replace(scope, type_name=outer.type_name + pascal(node.name))
        return self._wrapped(self.entries(node.body, scope), scope)

    def each(self, node: Each, scope: Scope) -> str | None:
        if node.source in self.lists:
            return self.lists[node.source]
        blocks = self.reader.blocks(scope.block.child(node.source))
        return (self.many if node.many else self.one)(node, blocks, scope)

    def _code(self, node: Field | Group | Each, scope: Scope) -> str | None:
        if isinstance(node, Each):
            return self.each(node, scope)
        condition = self.holds(node.when, scope.block).given(scope.known)
        if condition == NEVER:
            return None
        inner = replace(scope, known=scope.known & condition)
        if isinstance(node, Field):
            return condition.choose(self._field(node, inner))
        inner = replace(inner, type_name=scope.type_name + pascal(node.name))
        entries = self.entries(node.body, inner)
        is_needless = not entries and node.when != When()
        return None if is_needless else condition.choose(self._wrapped(entries, inner, False))

    def _field(self, node: Field, scope: Scope) -> str | None:
        inline = scope.block.fields.get(node.source or "")
        default = self._default(node, scope) if node.default is not None else None
        if inline is None:
            return default
        if node.pulumi_name and isinstance(inline.values[0].resolved().node, cst.List):
            raise Declined(f"`{node.source}` is a list, not JSON. Wrap it in `json.dumps`.")
        if node.convert:
            return self._fields.converted(inline, node.convert)
        return self._fields.with_default(inline, default) if default else self.reader.code(inline)

    def _default(self, node: Field, scope: Scope) -> str | None:
        if node.default is Supplied.OWNER_ID:
            return self._owner_id()
        if node.default is Supplied.RULE_ID:
            return scope.rule_id
        flag = scope.block.fields.get("enabled")
        if node.source is None and flag and May.OUTPUT in flag.may:
            self.caveats.append(OUTPUT_FLAG)
            return self._fields.status(flag, "Suspended")
        return self._fields.constant(node.default)

    def _inside(self, node: Inside, scope: Scope) -> Entries:
        blocks = self.reader.blocks(scope.block.child(node.source))
        merged: Entries | None = None
        for block, choice in _alternatives(node.source, blocks, scope.known):
            entries = self.entries(node.body, self._entered(node, block, scope))
            for key in dict.fromkeys([*entries, *(merged or {})]) if choice != ALWAYS else ():
                new, old = entries.get(key), (merged or {}).get(key)
                code = choice.choose(new and new.code, old and old.code)
                notes = [line for each in (new, old) if each for line in (*each.above, each.beside)]
                entries[key] = Item(code or "None", list(filter(None, notes)))
            merged = entries
        return merged or {}

    def _entered(self, node: Each | Inside, block: Block, outer: Scope) -> Scope:
        known = {*sources(node.body), *READ_ELSEWHERE.get(node.source, ())}
        for name in block.fields.keys() - known - set(map(plural, known)):
            raise Declined(reasons.unknown_field(name))
        self.blocks.setdefault(node.source, []).append(block)
        self.is_camel |= block.is_camel
        return replace(outer, block=block, known=outer.known & block.condition)

    def _list(self, node: Each, blocks: list[Block], scope: Scope) -> list[Item]:
        items = []
        for block in blocks:
            needs_count = _takes_id(node) and "id" not in block.fields
            block, counts = self._counted(block) if needs_count else (block, [])
            inner = self._with_id(node, scope, counts)
            for each in self._spread(node, block):
                code = " ".join((self.block(node, each, inner), *(x.code for x in each.loops)))
                items.append(self.comments.item(f"*[{code}]" if each.loops else code, each.written))
        return items

    def _counted(self, block: Block) -> tuple[Block, list[str]]:
        """The block with its loops numbered, and the variables that hold the numbers."""
        counts, loops = [], []
        for depth, loop in enumerate(block.loops):
            counts.append(self.reader.loop_name("inner_" * depth + "number"))
            is_bare = loop.target.isidentifier() or loop.target.startswith("(")
            target = f"{counts[-1]}, {loop.target if is_bare else f'({loop.target})'}"
            loops.append(Loop(target, f"enumerate({loop.source}, 1)", loop.tests))
        return replace(block, loops=tuple(loops)), counts

    def _with_id(self, node: Each, scope: Scope, counts: list[str]) -> Scope:
        if not _takes_id(node):
            return scope
        self._rules += 1
        text = values.rule_id(self._rules, self._ids)
        self._ids.add(text)
        code = self._style.string("-".join((text, *(f"{{{count}}}" for count in counts))))
        return replace(scope, rule_id=f"f{code}" if counts else code)

    def _spread(self, node: Each, block: Block) -> Iterator[Block]:
        """The block, or one like it for each item of its `spread` field."""
        items = block.fields.get(node.spread or "")
        if node.spread is None or items is None:
            yield block
            return
        value = items.values[0]
        match value.node:
            case cst.List(elements) | cst.Tuple(elements) if not items.path and all(
                isinstance(element, cst.Element) for element in elements
            ):
                for element in elements:
                    item = Inline((value.at(element.value),))
                    yield replace(block, fields=block.fields | {node.spread: item})
            case _ if May.OUTPUT not in items.may:
                name = self.reader.loop_name(node.spread.removesuffix("s"))
                loops = (*block.loops, Loop(name, operand(self.reader.code(items), Binds.OR)))
                fields = block.fields | {node.spread: Inline(items.values, name)}
                yield replace(block, fields=fields, loops=loops)
            case _:
                raise Declined(f"`{value.excerpt}` may be an Output. List its items at the bucket.")

    def _given(self, test: Given, block: Block) -> Condition:
        name, *rest = test.path
        if not rest and test.kind is not Kind.BLOCK:
            return self._fields.is_set(block.fields.get(name), test.kind)
        condition = NEVER
        for child in self.reader.blocks(block.child(name)):
            inside = self._given(Given(tuple(rest), test.kind), child) if rest else ALWAYS
            condition |= child.condition & inside
        return condition

    def _hazard(self, hazard: Hazard, scope: Scope) -> None:
        condition = self.holds(hazard.when, scope.block).given(scope.known)
        if hazard.declines and condition == ALWAYS:
            raise Declined(hazard.reason)
        if not hazard.declines and condition != NEVER:
            self.caveats.append(hazard.reason)

    def _wrapped(self, entries: Entries, scope: Scope, is_own: bool = True) -> str:
        form = scope.block.form
        items = []
        for key, item in entries.items():
            is_camel = self.is_camel and form != "args" and not (form == "dict" and key == "and_")
            key = camel(key) if is_camel else key
            head = f"{self._style.string(key)}: " if form == "braces" else f"{key}="
            items.append(item._replace(code=head + item.code))
        exploded = is_own and len(items) > 1 and _is_multiline(scope.block.written)
        if form == "braces":
            return listed("{", items, "}", exploded=exploded)
        name = self._imports.name(f"{S3}{scope.type_name}Args") if form == "args" else "dict"
        return listed(f"{name}(", items, ")", exploded=exploded)

    @staticmethod
    def _brackets(items: list[Item], blocks: list[Block]) -> str:
        match items:
            case [Item(code, (), "") | Item(code, [], "")] if code.startswith("*["):
                return code[1:]
        exploded = len(items) > 1 and any(_is_multiline(block.written) for block in blocks)
        return listed("[", items, "]", exploded=exploded)


def _alternatives(
    source: str, blocks: list[Block], known: Condition
) -> Iterator[tuple[Block, Condition]]:
    """Last first, each with the test that picks it over those after it."""
    covered = NEVER
    for index, block in enumerate(blocks):
        clashes = (block.condition & other.condition != NEVER for other in blocks[:index])
        if block.loops or any(clashes):
            raise Declined(f"The bucket takes one `{source}`, and this may give it several.")
        covered |= block.condition
    for block in reversed(blocks):
        is_fallback = block is blocks[-1] and covered.given(known) == ALWAYS
        yield block, ALWAYS if is_fallback else block.condition.given(known)


def _takes_id(node: Each) -> bool:
    return any(isinstance(each, Field) and each.default is Supplied.RULE_ID for each in node.body)


def _origin(node: Field | Group | Each, block: Block) -> Value | None:
    inline = None if isinstance(node, Group) else block.child(node.source or "enabled")
    is_written = inline is not None and inline.path is None and block.written is not None
    return inline.values[0] if inline and is_written else None


def _is_multiline(value: Value | None) -> bool:
    return value is not None and "\n" in value.code
