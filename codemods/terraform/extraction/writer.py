"""Writes the body of a standalone resource from its shape and the inline blocks."""

from collections.abc import Callable, Iterator, Mapping

import hcl_rewrite as hcl
from codemods.catalogue import conversions, shapes
from codemods.engine.findings import Declined
from codemods.terraform.extraction import presence
from codemods.terraform.extraction.code import bare, branch, literal, operand
from codemods.terraform.extraction.comments import Comments
from codemods.terraform.extraction.conditions import (
    ALWAYS,
    NEVER,
    Condition,
    both,
    choose,
    either,
    given,
    negate,
    settled,
)
from codemods.terraform.extraction.conversions import converted, with_default
from codemods.terraform.extraction.itemising import Variant, one_for_each_item
from codemods.terraform.extraction.view import Content, Hoist, Nested, View, sole_item
from codemods.terraform.module import name_of
from codemods.terraform.names import names_in, unused
from codemods.terraform.origins import outcomes
from codemods.terraform.scope import open_scope
from codemods.terraform.values import each_of
from hcl_rewrite.new_code import keyword

# New code, and the offset of the inline code that it came from, by which it keeps its order.
Placed = tuple[int, hcl.NewItem]


class BodyWriter:
    def __init__(
        self,
        owner: hcl.Block,
        by_argument: Mapping[str, shapes.Shape],
        comments: Comments,
        hoist: Hoist,
        supply: Callable[[shapes.Supplied], str],
    ) -> None:
        self.caveats: list[str] = []
        self.written: dict[str, list[presence.Term]] = {}  # by argument, at any depth
        self._owner = owner
        self._shapes = by_argument
        self._comments = comments
        self._hoist = hoist
        self._supply = supply
        self._rule_ids: set[str | None] = set()
        self._rule: tuple[Nested, str | None] | None = None  # being written, with its iterator

    def body(
        self, nodes: tuple[shapes.ShapePart, ...], view: View, assumed: Condition
    ) -> list[hcl.NewItem]:
        """`assumed` is what holds wherever this body is evaluated."""
        placed = sorted(self._placed(nodes, view, assumed), key=lambda pair: pair[0])
        kinds = (hcl.NewAttribute, str, hcl.NewBlock)
        return [item for kind in kinds for _, item in placed if isinstance(item, kind)]

    def _placed(
        self, nodes: tuple[shapes.ShapePart, ...], view: View, assumed: Condition
    ) -> Iterator[Placed]:
        for node in nodes:
            if isinstance(node, shapes.Each):
                yield from self._each(node, view, assumed)
            elif isinstance(node, shapes.Inside):
                inner = view.single(node.source, self._hoist)
                self._require_known_fields(node, inner)
                yield from self._placed(node.body, inner, assumed)
                for _, nested in view.nested(node.source):
                    yield from ((nested.block.end, x) for x in self._comments.rest(nested.block))
            elif isinstance(node, shapes.Hazard):
                self._warn(node, nodes, view, assumed)
            elif (when := given(view.test(node.when), assumed)) == NEVER:
                continue
            elif isinstance(node, shapes.Field):
                yield from self._field(node, view, assumed, when)
            else:
                yield from self._group(node, view, assumed, when)

    def _warn(
        self,
        hazard: shapes.Hazard,
        beside: tuple[shapes.ShapePart, ...],
        view: View,
        assumed: Condition,
    ) -> None:
        """A block that is left out for want of a value counts as lacking."""
        lacks = dict(hazard.when.lacks)
        needy = (x for x in beside if isinstance(x, shapes.Each) and x.needs and x.source in lacks)
        written = NEVER
        for node in needy:
            del lacks[node.source]
            solid = (x for _, x in view.nested(node.source) if not _shows_hollow(node, x))
            written = either(written, *(_has_needed(node, x) for x in solid))
        rest = given(view.test(shapes.When(hazard.when.has, lacks)), assumed)
        if rest != ALWAYS or given(written, assumed) == ALWAYS:
            return
        if hazard.declines and written == NEVER:
            raise Declined(hazard.reason)
        self.caveats.append(hazard.reason)

    def _field(
        self, node: shapes.Field, view: View, assumed: Condition, when: Condition
    ) -> Iterator[Placed]:
        assumed, exception = both(assumed, when), len(when) == 1 and not node.when.has
        term = view.value(node.source) if node.source else None
        term = term and term.at(settled(term.expression, assumed))
        if term and view.value(node.zero_yields_to) and 0 in outcomes(term.value):
            if (above_zero := presence.is_set(term, shapes.Kind.NUMBER)) == NEVER:
                return
            when, exception = both(when, above_zero), False
        if term is None or presence.is_null(term.expression) or _is_blank_id(node, term):
            code = self._default(node)
        else:
            self.written.setdefault(node.name, []).append(term)
            code = converted(term, node.convert, assumed) if node.convert else term.expression.text
            if node.default is not None:
                code = with_default(term, lambda: self._default(node), if_empty=node.default != "")
        if code == "null":
            return
        attributes = view.attributes(node.source)
        for attribute in attributes:
            self._comments.copied(attribute.value, code)
        above, beside = self._comments.above(attributes), self._comments.beside(attributes)
        offset = attributes[0].start if attributes else self._owner.end * bool(node.source)
        if node.default is shapes.Supplied.RULE_ID and not attributes:
            offset = 0
        code = choose(negate(when), "null", code) if exception else choose(when, code, "null")
        yield offset, hcl.NewAttribute(node.name, code, above, beside)

    def _default(self, node: shapes.Field) -> str:
        if node.supplied is shapes.Supplied.RULE_ID:
            return self._rule_id()
        return self._supply(node.supplied) if node.supplied else literal(node.literal)

    def _rule_id(self) -> str:
        assert self._rule, "only a repeated block needs an id"
        rule, iterator = self._rule
        rules = rule.outer.nested(name_of(rule.block))
        self._rule_ids |= {x.string for other in rules if (x := other.content.value("id"))}
        position = [other.block for other in rules].index(rule.block) + 1
        name = conversions.rule_id(position, self._rule_ids)
        self._rule_ids.add(name)
        if iterator is None or rule.collection is None or _at_most_one(rule.collection.expression):
            return literal(name)
        key = f"{iterator}.key"
        if "set" in presence.collection_kinds(rule.collection):  # whose keys may be objects
            key = f"substr(sha1(jsonencode({key})), 0, 8)"
        prefix = f"{name}-" if len(rules) > 1 else conversions.RULE_ID_PREFIX
        return f'"{prefix}${{{key}}}"'

    def _group(
        self, node: shapes.Group, view: View, assumed: Condition, when: Condition
    ) -> Iterator[Placed]:
        items = self.body(node.body, view, both(assumed, when))
        if not items and node.when != shapes.When():
            return  # the engine refuses it, even in a dynamic block that is never written
        offsets = [x.start for name in shapes.sources(node.body) for x in view.attributes(name)]
        offset = min(offsets, default=self._owner.end if shapes.supplied_in(node) else 0)
        yield offset, self._optional(hcl.NewBlock(node.name, (), items), when, view.options[0][1])

    def _each(self, node: shapes.Each, view: View, assumed: Condition) -> Iterator[Placed]:
        found = view.nested(node.source)
        present = either(*(both(guard, nested.present) for guard, nested in found))
        at_top = any(nested.block.parent is self._owner for _, nested in found)
        if at_top and not node.source_many and given(present, assumed) == ALWAYS:
            blocks = [nested.block for _, nested in found]
            yield blocks[0].start, self._static(node, blocks, view.single(node.source), assumed)
            return
        for guard, nested in found:
            if (when := given(both(guard, _has_needed(node, nested)), assumed)) != NEVER:
                for block in self._blocks(node, nested, assumed, when):
                    yield nested.block.start, block

    def _blocks(
        self, node: shapes.Each, nested: Nested, assumed: Condition, guard: Condition
    ) -> Iterator[hcl.NewBlock]:
        collection = nested.collection
        collection = collection and collection.at(settled(collection.expression, assumed))
        assumed = both(assumed, guard, nested.present)
        if collection and sole_item(collection.expression):
            collection = None
        if collection and _shows_hollow(node, nested):
            collection = _without_hollow(node, nested, collection)
        iterator = self._iterator(node, nested) if collection else None
        if shapes.supplied_in(node):
            self._rule = nested, iterator
        scope = nested.looped(iterator, collection) if iterator and collection else nested.only()
        variants = [Variant(scope, collection.expression.text if collection else None, iterator)]
        if node.once_per:
            variants = one_for_each_item(
                node.once_per, nested, variants[0], self._free(node.name, nested.outer)
            )
        for scope, code, iterator in variants:
            if code and iterator and (for_each := nested.block.attributes.get("for_each")):
                self._comments.copied(for_each.value, code)
                note = self._comments.above([for_each]), self._comments.beside([for_each])
            else:
                note = [], None
            block = self._static(node, [nested.block], View.of(scope), assumed)
            if code and iterator:
                loop = hcl.NewAttribute("for_each", choose(guard, code, "[]"), *note)
                yield _dynamic(block, loop, iterator)
            else:
                yield self._optional(block, guard, nested.outer)

    def _static(
        self, node: shapes.Each, blocks: list[hcl.Block], view: View, assumed: Condition
    ) -> hcl.NewBlock:
        self._require_known_fields(node, view)
        above, beside = self._comments.above(blocks), self._comments.after_brace(blocks[0])
        opening = self._comments.opening(view.options[0][1].body)
        items = self.body(node.body, view, assumed)
        rest = [comment for block in blocks for comment in self._comments.rest(block)]
        gap = [""] if opening else []
        return hcl.NewBlock(node.name, (), [*opening, *gap, *items, *rest], above, beside)

    def _require_known_fields(self, node: shapes.Each | shapes.Inside, view: View) -> None:
        shape = self._shapes.get(node.source)
        known = {*shapes.sources(node.body), *(shape.read_elsewhere if shape else ())}
        for name in (name_of(item) for _, scope in view.options for item in scope.body.items):
            if name not in known:
                raise Declined(shapes.without_counterpart(name))

    def _optional(self, block: hcl.NewBlock, when: Condition, scope: Content) -> hcl.NewBlock:
        if when == ALWAYS:
            return block
        loop = hcl.NewAttribute("for_each", choose(when, "[1]", "[]"))
        return _dynamic(block, loop, self._free(block.type, scope))

    def _iterator(self, node: shapes.Each, nested: Nested) -> str:
        """The author's name, but for a default one where the block's name changes."""
        old = hcl.iterator_name(nested.block)
        if old == node.name or "iterator" in nested.block.attributes:
            return old
        taken = names_in([nested.block]) | set(nested.outer.names)
        return old if node.name in taken else node.name

    def _free(self, wish: str, scope: Content) -> str:
        """A name for a new iterator that hides none of the loops around it."""
        return unused(wish, set(scope.names))


def _dynamic(block: hcl.NewBlock, for_each: hcl.NewAttribute, iterator: str) -> hcl.NewBlock:
    named = [hcl.NewAttribute("iterator", iterator)] if iterator != block.type else []
    items: list[hcl.NewItem] = [for_each, *named, hcl.NewBlock("content", (), block.items)]
    return hcl.NewBlock("dynamic", (block.type,), items, block.comments, block.beside)


def _at_most_one(collection: hcl.Expression) -> bool:
    match inner := collection.unwrapped:
        case hcl.Conditional():
            return _at_most_one(inner.if_true) and _at_most_one(inner.if_false)
    return isinstance(inner, hcl.TupleExpr) and len(inner.items) < 2


def _has_needed(node: shapes.Each, nested: Nested) -> Condition:
    """A dynamic block that looks at those values is taken to test that by itself."""
    if not node.needs:
        return ALWAYS
    if (collection := nested.collection) and not sole_item(collection.expression):
        tested = {reference.text for reference in hcl.references(collection.expression)}
        if nested.uses_iterator or any(x.text in tested for x in hcl.references(nested.content)):
            return ALWAYS
    terms = filter(None, map(nested.only().value, node.needs))
    return either(
        *(
            presence.is_set(x, shapes.Kind.VALUE) if presence.shows_null(x) else ALWAYS
            for x in terms
        )
    )


def _shows_hollow(node: shapes.Each, nested: Nested) -> bool:
    """Whether the code shows an element of a dynamic block that gives none of the needed values."""
    needed, collection = [*filter(None, map(nested.content.value, node.needs))], nested.collection
    if not (needed and collection and nested.uses_iterator):
        return False
    if isinstance(choice := collection.expression.unwrapped, hcl.Conditional):
        items = filter(None, map(sole_item, choice.children[1:]))
        if any(item.text in choice.condition.text for item in items):
            return False  # its author tests the element
    iterator, scope = hcl.iterator_name(nested.block), open_scope(collection.module)
    bindings = ({iterator: {"value": x}} for x in outcomes(each_of(collection.value)["value"]))
    return any(all(scope.evaluate(x, bound) is None for x in needed) for bound in bindings)


def _without_hollow(node: shapes.Each, nested: Nested, collection: presence.Term) -> presence.Term:
    needed = filter(None, map(nested.content.value, node.needs))
    item = unused("item", names_in([nested.block]) | set(collection.names))
    content = nested.bound("null", item, {})
    tests = (f"{operand(bare(content.translated(value).expression))} != null" for value in needed)
    over = keyword("in", branch(bare(collection.expression)))
    return nested.outer.term(f"[for {item} {over} : {item} {keyword('if', ' || '.join(tests))}]")


def _is_blank_id(node: shapes.Field, term: presence.Term) -> bool:
    return node.default is shapes.Supplied.RULE_ID and bare(term.expression) == '""'
