"""Walks a shape, and describes the new resource's arguments."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import reduce
from itertools import groupby
from operator import and_, or_

from codemods.catalogue import conversions, shapes
from codemods.catalogue.shapes import Each, Field, Group, Inside, Supplied, plural
from codemods.engine.findings import Declined
from codemods.pulumi import new_code as new
from codemods.pulumi.blocks import BlockReader, Inline, InlineBlock
from codemods.pulumi.expressions import UNREAD, May
from codemods.pulumi.extraction.conversions import converted, is_given, is_set
from codemods.pulumi.new_code import ALWAYS, NEVER, Condition, NewCode
from codemods.pulumi.spelling import pascal

_OF_FLAGS = (shapes.Convert.ENABLED_OR_DISABLED, shapes.Convert.ENABLED_OR_NULL)

Entries = dict[str, NewCode]
Supply = Callable[[Field, InlineBlock], NewCode | None]
"""A rule's own value for a field that has a default, if it knows a better one."""


@dataclass(frozen=True)
class Nesting:
    """Where in a shape the walk is."""

    block: InlineBlock
    type: str  # the SDK's type for the object that is being written
    known: Condition = ALWAYS  # what the code around it has already tested
    rule_id: NewCode | None = None  # for a rule that has none


class Shaper:
    def __init__(self, shape: shapes.Shape, reader: BlockReader, supply: Supply) -> None:
        self.shape = shape
        self.reader = reader
        self.caveats: list[str] = []
        self.blocks: dict[str, list[InlineBlock]] = {}
        """The inline blocks that were read, by their name."""
        self.lists: dict[str, NewCode] = {}
        """Lists of blocks that are already written, and held by a variable."""
        self._supply = supply
        self._is_camel = False
        self._ids: set[object] = set()
        self._rules = 0

    def holds(self, when: shapes.When, block: InlineBlock) -> Condition:
        has = (self._given(*test, block) for test in when.has.items())
        lacks = (~self._given(*test, block) for test in when.lacks.items())
        return reduce(and_, (*has, *lacks), ALWAYS)

    def entries(self, body: tuple[shapes.ShapePart, ...], at: Nesting) -> Entries:
        entries: Entries = {}
        for node in body:
            if isinstance(node, shapes.Hazard):
                self._hazard(node, body, at)
            elif isinstance(node, Inside):
                entries |= self._inside(node, at)
            elif code := self._code(node, at):
                is_list = isinstance(node, Each) and node.many
                key = plural(node.name) if is_list else getattr(node, "pulumi_name", None)
                entries[key or node.name] = _with_comments(code, node, at.block)
        return entries

    def one(
        self, node: Each, blocks: list[InlineBlock], at: Nesting, *counts: NewCode
    ) -> NewCode | None:
        """A single block, chosen among alternatives. `counts` tell the turns of a loop apart."""
        code = None
        for block, choice in self._alternatives(node.source, blocks, at.known):
            code = choice.choose(self._block(node, block, self._with_id(node, at, *counts)), code)
        return code

    def require_value(self, inline: Inline) -> None:
        """For what is optional inline, and may be required in its new place."""
        if self.reader.may_resolve_to_null(inline):
            code = inline.path.text if inline.path else inline.values[0].excerpt
            raise Declined(
                f"The type of `{code}` admits an Output of `{self.reader.dialect.null}`, and the "
                "side-by-side resource needs a value. Declare it with a narrower type."
            )

    def reserve_ids(self, blocks: list[InlineBlock]) -> None:
        self._ids.update(block.fields["id"].constant for block in blocks if "id" in block.fields)

    def many(self, node: Each, blocks: list[InlineBlock], at: Nesting) -> NewCode | None:
        """A list of blocks. One that depends on a condition or a loop is unpacked into it."""
        groups: list[tuple[Condition, list[NewCode]]] = [
            (condition.given(at.known), self._list(node, list(group), at))
            for condition, group in groupby(blocks, key=lambda block: block.condition)
        ]
        is_tall = any(block.is_tall for block in blocks)
        if len(groups) == 1 or (len(groups) == 2 and groups[1][0] == ~groups[0][0]):
            return groups[0][0].choose(*(new.ListOf(items, is_tall) for _, items in groups))
        joined: list[NewCode] = []
        for condition, items in groups:
            optional = condition.choose(new.ListOf(items), new.ListOf([])) or new.NULL
            joined += items if condition == ALWAYS else [new.Unpacked(optional)]
        return new.ListOf(joined) if joined else None

    def _block(self, node: Each, block: InlineBlock, outer: Nesting) -> NewCode:
        at = replace(self._entered(node, block, outer), type=outer.type + pascal(node.name))
        return self._record(self.entries(node.body, at), at, block.is_tall)

    def _record(self, entries: Entries, at: Nesting, is_tall: bool = False) -> NewCode:
        return new.Record(at.type, entries, at.block.form, self._is_camel, is_tall)

    def _code(self, node: Field | Group | Each, at: Nesting) -> NewCode | None:
        if isinstance(node, Each):
            if node.source in self.lists:
                return self.lists[node.source]
            blocks = self._sent(node, at.block)
            return self.many(node, blocks, at) if node.many else self.one(node, blocks, at)
        condition = self.holds(node.when, at.block).given(at.known)
        if condition == NEVER:
            return None
        inner = replace(at, known=at.known & condition)
        if isinstance(node, Field):
            return condition.choose(self._field(node, inner))
        inner = replace(inner, type=at.type + pascal(node.name))
        entries = self.entries(node.body, inner)
        is_needless = not entries and node.when != shapes.When()
        return None if is_needless else condition.choose(self._record(entries, inner))

    def _field(self, node: Field, at: Nesting) -> NewCode | None:
        inline = at.block.fields.get(node.source or "")
        default = at.rule_id if node.default is Supplied.RULE_ID else None
        if node.default not in (None, Supplied.RULE_ID):
            default = self._supply(node, at.block) or new.Constant(node.default)
        if inline is None or (inline.literal == 0 and node.zero_yields_to in at.block.fields):
            return default
        condition = inline.condition.given(at.known)
        return condition.choose(self._value(node, inline, default, at), default)

    def _value(
        self, node: Field, inline: Inline, default: NewCode | None, at: Nesting
    ) -> NewCode | None:
        if node.pulumi_name and inline.values[0].is_list:
            raise self._declined(f"`{node.source}` is a list, not JSON. Wrap it in `json.dumps`.")
        is_argument = not (at.block.written or inline.path)
        if node.convert not in _OF_FLAGS and (default or is_argument or node.name != node.source):
            self.require_value(inline)
        if node.convert:
            return converted(inline, node.convert, self.reader.dialect)
        if default and inline.literal is UNREAD and May.NONE in inline.may:
            return new.Either(inline.code, default)
        return inline.code

    def _inside(self, node: Inside, at: Nesting) -> Entries:
        blocks = self.reader.blocks(at.block.child(node.source))
        merged: Entries = {}
        for block, choice in self._alternatives(node.source, blocks, at.known):
            entries = self.entries(node.body, self._entered(node, block, at))
            for key in dict.fromkeys([*entries, *merged]) if choice != ALWAYS else ():
                sides = entries.get(key), merged.get(key)
                codes = (x.code if isinstance(x, new.Commented) else x for x in sides)
                origins = (o for x in sides if isinstance(x, new.Commented) for o in x.origins)
                entries[key] = new.Commented(choice.choose(*codes) or new.NULL, tuple(origins))
            merged = entries
        return merged

    def _entered(self, node: Each | Inside, block: InlineBlock, outer: Nesting) -> Nesting:
        elsewhere = self.shape.read_elsewhere if node in self.shape.body else ()
        known = {*shapes.sources(node.body), *elsewhere}
        for name in sorted(block.fields.keys() - known - set(map(plural, known))):
            raise self._declined(shapes.without_counterpart(name))
        self.blocks.setdefault(node.source, []).append(block)
        self._is_camel |= block.is_camel
        return replace(outer, block=block, known=outer.known & block.condition)

    def _list(self, node: Each, blocks: list[InlineBlock], at: Nesting) -> list[NewCode]:
        items: list[NewCode] = []
        for block in blocks:
            own = block.fields.get("id")
            has_id = own is not None and own.condition == ALWAYS
            if Supplied.RULE_ID in shapes.supplied_in(node) and not has_id:
                loops = (
                    replace(loop, counter=self.reader.loop_name("inner_" * depth + "number"))
                    for depth, loop in enumerate(block.loops)
                )
                block = replace(block, loops=tuple(loops))
            counts = (new.Verbatim(loop.counter) for loop in block.loops if loop.counter)
            inner = self._with_id(node, at, *counts)
            for each in self._one_per_item(node, block):
                code = self._block(node, each, inner)
                code = new.Unpacked(new.Repeated(code, each.loops)) if each.loops else code
                items.append(new.Commented(code, (each.written,)) if each.written else code)
        return items

    def _with_id(self, node: Each, at: Nesting, *counts: NewCode) -> Nesting:
        if Supplied.RULE_ID not in shapes.supplied_in(node):
            return at
        self._rules += 1
        text = conversions.rule_id(self._rules, self._ids)
        self._ids.add(text)
        parts = (text, *(part for count in counts for part in ("-", count)))
        return replace(at, rule_id=new.Interpolation(parts))

    def _one_per_item(self, node: Each, block: InlineBlock) -> Iterator[InlineBlock]:
        """The block, or one like it for each item of its `once_per` field."""
        listed = block.fields.get(node.once_per or "")
        if node.once_per is None or listed is None:
            yield block
        elif not listed.path and (items := listed.values[0].items) is not None:
            for item in items:
                yield replace(block, fields=block.fields | {node.once_per: Inline((item,))})
        elif May.OUTPUT not in listed.may:
            name = self.reader.loop_name(node.once_per.removesuffix("s"))
            fields = block.fields | {node.once_per: Inline(listed.values, new.Verbatim(name))}
            yield replace(block, fields=fields, loops=(*block.loops, new.Loop(name, listed.code)))
        else:
            excerpt = listed.values[0].excerpt
            raise Declined(f"`{excerpt}` may be an Output. List its items at the bucket.")

    def _given(self, path: str, kind: shapes.Kind, block: InlineBlock) -> Condition:
        name, _, rest = path.partition(".")
        if not rest and kind is not shapes.Kind.BLOCK:
            return is_set(block.fields.get(name), kind, self.reader)
        condition = NEVER
        for child in self.reader.blocks(block.child(name)):
            inside = self._given(rest, kind, child) if rest else ALWAYS
            condition |= child.condition & inside
        return condition

    def _sent(self, node: Each, block: InlineBlock) -> list[InlineBlock]:
        """Its inline blocks, each only while it has one of the fields that it `needs`."""
        blocks = self.reader.blocks(block.child(node.source))
        if not node.needs:
            return blocks
        tests = [
            reduce(or_, (is_given(each.fields.get(name), self.reader) for name in node.needs))
            for each in blocks
        ]
        pairs = zip(blocks, tests, strict=True)
        return [replace(x, condition=x.condition & test) for x, test in pairs if test != NEVER]

    def _hazard(
        self, hazard: shapes.Hazard, body: tuple[shapes.ShapePart, ...], at: Nesting
    ) -> None:
        """A block that is left out for want of a value counts as lacking."""
        lacks = hazard.when.lacks
        needy = {x.source: x for x in body if isinstance(x, Each) and x.needs and x.source in lacks}
        rest = shapes.When(hazard.when.has, {x: lacks[x] for x in lacks if x not in needy})
        sent = (~each.condition for node in needy.values() for each in self._sent(node, at.block))
        condition = reduce(and_, sent, self.holds(rest, at.block)).given(at.known)
        if hazard.declines and condition == ALWAYS:
            raise self._declined(hazard.reason)
        is_new = condition != self.holds(hazard.when, at.block).given(at.known)
        if condition != NEVER and (is_new or not hazard.declines):
            self.caveats.append(self.reader.dialect.worded(hazard.reason))

    def _declined(self, reason: str) -> Declined:
        return Declined(self.reader.dialect.worded(reason))

    def _alternatives(
        self, source: str, blocks: list[InlineBlock], known: Condition
    ) -> Iterator[tuple[InlineBlock, Condition]]:
        """Last first, each with the test that picks it over those after it."""
        covered = NEVER
        for index, block in enumerate(blocks):
            clashes = (block.condition & other.condition != NEVER for other in blocks[:index])
            if block.loops or any(clashes):
                raise self._declined(
                    f"The bucket takes one `{source}`, and this may give it several."
                )
            covered |= block.condition
        for block in reversed(blocks):
            is_fallback = block is blocks[-1] and covered.given(known) == ALWAYS
            yield block, ALWAYS if is_fallback else block.condition.given(known)


def _with_comments(code: NewCode, node: Field | Group | Each, block: InlineBlock) -> NewCode:
    inline = None if isinstance(node, Group) else block.child(node.source or "enabled")
    if inline is None or inline.path or block.written is None:
        return code
    return new.Commented(code, inline.values[:1])
