"""Each inline block of a list as a resource of its own, such as a role's policies."""

import hcl_rewrite as hcl
from codemods.catalogue.shapes import Kind
from codemods.catalogue.upgrades.cures import Extract
from codemods.engine.findings import Declined, Edit
from codemods.terraform.extraction.code import Renames, bare, branch, literal
from codemods.terraform.extraction.comments import Comments
from codemods.terraform.extraction.conditions import ALWAYS, NEVER, Condition, both, choose, either
from codemods.terraform.extraction.extract import head_like, plan_caveat
from codemods.terraform.extraction.presence import Undecided, is_set, is_switch
from codemods.terraform.extraction.repeats import Repeat, owner_exists, repeat_like
from codemods.terraform.extraction.view import Content, Nested
from codemods.terraform.instances import repetition
from codemods.terraform.lifecycle import depends_on
from codemods.terraform.module import Module, items_setting
from codemods.terraform.names import Names, names_in, unused
from codemods.terraform.planning import late_value
from codemods.terraform.upgrading.forms import is_one_or_none, list_from
from hcl_rewrite.new_code import keyword


class EachBlock:
    """Raises Declined. A block that lacks one of the cure's fields makes nothing."""

    def __init__(
        self, module: Module, owner: hcl.Block, argument: str, cure: Extract, with_exclusive: bool
    ) -> None:
        self.caveats: list[str | None] = []
        self._module, self._owner, self._argument, self._cure = module, owner, argument, cure
        self._names, self._comments = Names(module), Comments(())
        found = self._nested()
        wanted = [at for at, each in enumerate(found) if all(map(each.content.value, cure.each))]
        self.blocks = [x for at in wanted for x in self._resource(at, len(wanted) > 1)]
        if cure.exclusive and with_exclusive:
            self.blocks += self._exclusive(either(*(each.present for each in found)), wanted)

    def removal(self) -> list[Edit]:
        """The comments that went to no resource stay."""
        edits = []
        for item in items_setting(self._owner, self._argument):
            left = "".join(f"{text}\n" for text in self._comments.rest(item))
            edits += [edit._replace(text=left) for edit in hcl.remove(item)]
        return edits

    def _nested(self, renames: Renames | None = None) -> list[Nested]:
        names = self._module.memo(Undecided).any_instance(self._owner)
        return Content(self._owner, self._module, names, renames or {}).nested(self._argument)

    def _resource(self, at: int, has_siblings: bool) -> list[hcl.NewBlock]:
        nested = self._nested()[at]
        if nested.collection is None or is_one_or_none(nested.collection.expression):
            exists = both(nested.present, self._is_complete(nested.only()))
            if exists == NEVER:
                return []
            repeat = self._repeat(exists)
            scope = self._nested(repeat.renames)[at].only()
        else:
            repeat, scope = self._keyed(at)
        body: list[hcl.NewItem] = []
        for name in self._cure.each:
            attribute, term = scope.body.attributes[name], scope.value(name)
            assert term is not None
            self._comments.copied(attribute.value, code := term.expression.text)
            notes = self._comments.above([attribute]), self._comments.beside([attribute])
            body.append(hcl.NewAttribute(name, code, *notes))
        own = nested.content.attributes[self._cure.each[0]].value
        words = "".join(x for x in getattr(own, "parts", [own.string]) if isinstance(x, str))
        ending = "_".join("".join(c if c.isalnum() else " " for c in words).lower().split())
        wish = f"{self._owner.labels[1]}_{ending}" if has_siblings and ending.isascii() else ""
        name = self._names.fresh(self._cure.type, wish.rstrip("_") or self._owner.labels[1])
        items = [*head_like(self._owner, repeat, self._cure.link), *body]
        above = self._comments.above([nested.block])
        return [hcl.NewBlock("resource", (self._cure.type, name), items, above)]

    def _is_complete(self, scope: Content) -> Condition:
        terms = filter(None, map(scope.value, self._cure.each))
        return both(*(is_set(term._replace(decides_count=True), Kind.TEXT) for term in terms))

    def _repeat(self, exists: Condition) -> Repeat:
        repeat = repeat_like(self._module, self._owner, exists)
        if repeat.enabled:
            raise Declined("The resource has `enabled`. Move these blocks by hand.")
        self.caveats.append(plan_caveat(self._module, self._owner, repeat))
        return repeat

    def _keyed(self, at: int) -> tuple[Repeat, Content]:
        """An instance for each element, under its name, which no reordering can shift."""
        own = repetition(self._module, self._owner)
        if own and (own.by != "count" or is_switch(own.code) is None):
            raise Declined(
                f"Both the resource and its `{self._argument}` repeat. Move these blocks by hand."
            )
        nested = self._nested({"count": {"index": "0"}})[at]
        iterator = hcl.iterator_name(nested.block)
        uses_key = any(x.names[:2] == (iterator, "key") for x in hcl.references(nested.content))
        taken = names_in([nested.block])
        key, item = unused("key", taken), unused("item", taken)
        name = nested.bound(key, item, {}).value(self._cure.each[0])
        assert name is not None and nested.collection is not None
        over = keyword("in", branch(bare(nested.collection.expression)))
        needs_key = uses_key and bare(name.expression) != key
        value = f"{{ key = {key}, value = {item} }}" if needs_key else item
        held = owner_exists(self._module, self._owner)
        loop = f"{key}, {item} {over}" if uses_key else f"{item} {over}"
        code = f"{{ for {loop} : {bare(name.expression)} => {value} }}"
        if unknown := late_value(
            self._module, self._owner, nested.outer.term(f"keys({code})").value
        ):
            self.caveats.append(
                f"The new resource needs a `for_each` that depends on `{unknown}`, and a plan "
                "fails while that is unknown, as it may be in a new workspace."
            )
        repeat = Repeat(hcl.NewAttribute("for_each", choose(held, code, "{}")), own and literal(0))
        if needs_key:
            return repeat, nested.bound("each.value.key", "each.value.value", {})
        return repeat, nested.bound("each.key", "each.value", {})

    def _exclusive(self, exists: Condition, wanted: list[int]) -> list[hcl.NewBlock]:
        """With no block at all, the owner left alone whatever others had added."""
        exclusive, first = self._cure.exclusive, self._cure.each[0]
        if exclusive is None or exists == NEVER:
            return []
        repeat = self._repeat(exists)
        blocks = [self._nested(repeat.renames)[at] for at in wanted]

        def name_in(scope: Content) -> str:
            term = scope.value(first)
            assert term is not None
            return choose(self._is_complete(scope), bare(term.expression), '""')

        names = list_from(blocks, name_in)
        is_sure = all(self._is_complete(each.only()) == ALWAYS for each in blocks)
        listing = hcl.NewAttribute(exclusive.listing, names if is_sure else f"compact({names})")
        made = [".".join(block.labels) for block in self.blocks]
        last: list[hcl.NewItem] = ["", depends_on(made)] if made else []
        items = [*head_like(self._owner, repeat, exclusive.link), listing, *last]
        labels = exclusive.type, self._names.fresh(exclusive.type, self._owner.labels[1])
        return [hcl.NewBlock("resource", labels, items)]
