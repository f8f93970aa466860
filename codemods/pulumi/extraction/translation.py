"""One argument of a resource as the arguments of a new one."""

from collections import Counter
from dataclasses import replace
from functools import reduce
from operator import or_

from codemods.catalogue.shapes import Each, Field, Group, Kind, own_list, plural
from codemods.engine.findings import Declined
from codemods.pulumi import new_code as new
from codemods.pulumi.blocks import Inline, InlineBlock, ListVariable
from codemods.pulumi.editing import Placement
from codemods.pulumi.expressions import FALSY, UNREAD, Expression, May
from codemods.pulumi.extraction.conversions import is_set
from codemods.pulumi.extraction.shaping import Entries, Nesting, Shaper
from codemods.pulumi.new_code import ALWAYS, NEVER, Condition, NewCode, Verbatim
from codemods.pulumi.spelling import pascal


class Translation:
    """Raises Declined. An expression with effects ends up in the new code exactly once."""

    def __init__(
        self,
        keyword: str,
        value: Expression,
        type_: str,
        word: str,
        shaper: Shaper,
        place: Placement,
    ) -> None:
        self.value = value
        self.type = type_
        self.word = word  # for the new resource, in its name and its variable
        self.shaper = shaper
        self.root = InlineBlock({keyword: Inline((value,))})
        self.is_given = place.exists & place.condition_of(value)  # when the argument is there
        self.exists = NEVER  # when, given that, there must be a resource
        self.entries: Entries = {}
        self.prelude: list[NewCode] = []  # assignments that `exists` and the entries need
        self.rewrites: dict[Expression, NewCode] = {}
        """The new code for the values of a variable that only this argument reads."""
        self.quoted: list[Expression] = []  # the user's expressions in all of that
        self._place = place

    def translate(self, default: object = None) -> None:
        """A plain argument needs no resource while it has the `default`."""
        shape = self.shaper.shape
        listed = own_list(shape.body)
        if listed and len(self.root.fields) == 1 and self.root.child(listed.source):
            self.exists = self._list(listed)
        else:
            is_needed = ALWAYS if default is None else self._other_than(default)
            self.exists = is_needed & self.shaper.holds(shape.exists, self.root)
        if self.exists != NEVER:
            at = Nesting(self.root, self.type, self.exists)
            self.entries = self.shaper.entries(shape.body, at)
        self._run_effects_once()
        tests = (code for code, _ in self.is_given.terms or () if isinstance(code, Verbatim))
        self.quoted += (each.source for each in tests if each.source)

    def constants(self, block: str, name: str) -> list[object]:
        found = (each.fields.get(name) for each in self.shaper.blocks.get(block, ()))
        return [inline.constant for inline in found if inline]

    def _other_than(self, default: object) -> Condition:
        """Also narrows the argument to what it is in that case."""
        [keyword], value, condition = self.root.fields, self.value, ALWAYS
        while choice := value.choice:
            test, then, otherwise = choice
            is_first = otherwise.literal in (default, None)
            if not is_first and then.literal not in (default, None):
                break
            holds = Condition.of(Verbatim.of(test))
            value, condition = (
                (then, condition & holds) if is_first else (otherwise, condition & ~holds)
            )
        inline = Inline((value,))
        if value.literal is not UNREAD or value.may == May.OUTPUT:
            condition &= Condition.of(value.literal != default)
        elif not self.shaper.reader.may_equal(value, default):
            condition &= is_set(inline, Kind.VALUE, self.shaper.reader)
        else:
            if not value.is_variable and condition == ALWAYS:
                inline = Inline((value,), name := self._place.variable(f"{self.word}_value"))
                self.prelude.append(new.Assignment(name, Verbatim.of(value)))
            differs = new.Differs(inline.code, new.Constant(default))
            condition &= is_set(inline, Kind.VALUE, self.shaper.reader) & Condition.of(differs)
        self.root = InlineBlock({keyword: inline})
        return condition

    def _list(self, node: Each) -> Condition:
        """Write an argument that is a list. Its resource exists only while the list has items."""
        shaper = self.shaper
        wrappers = (pascal(each.name) for each in shaper.shape.body if isinstance(each, Group))
        at = Nesting(self.root, self.type + "".join(wrappers))
        variable = shaper.reader.list_variable(self.value)
        if variable and (model := self._keep_variable(node, variable, at)):
            shaper.require_value(Inline((variable.read,)))
            shaper.lists[node.source] = code = Verbatim.of(variable.read)
            self.root = replace(self.root, form=model.form)
            return shaper.reader.has_entries(code, variable.read.may)
        blocks = shaper.reader.blocks(Inline((self.value,)))
        shaper.reserve_ids(blocks)
        self.root = replace(self.root, form=blocks[0].form) if blocks else self.root
        counted = [block.condition for block in blocks if block.is_counted]
        if len(counted) == len(blocks) or ALWAYS in counted:
            return reduce(or_, (block.condition for block in blocks), NEVER)
        shaper.lists[node.source] = name = self._place.variable(plural(node.source))
        self.prelude.append(new.Assignment(name, shaper.many(node, blocks, at) or new.NULL))
        may_be_null = not blocks or any(block.condition != ALWAYS for block in blocks)
        return shaper.reader.has_entries(name, FALSY if may_be_null else May.EMPTY)

    def _keep_variable(self, node: Each, variable: ListVariable, at: Nesting) -> InlineBlock | None:
        """Pass the variable on, converted where it is made. Gives a block in its style."""
        shaper, added = self.shaper, variable.added
        is_unchanged = all(isinstance(each, Field) and not each.convert for each in node.body)
        if not variable.assigned:
            return InlineBlock({}) if is_unchanged and not node.once_per else None
        parts = {x: shaper.reader.blocks(Inline((x,))) for x in (*variable.assigned, *added)}
        blocks = [block for each in parts.values() for block in each]
        if blocks and is_unchanged and all(block.form != "typed" for block in blocks):
            return blocks[0]
        if not blocks or not variable.has_one_reader:
            return None
        shaper.reserve_ids(blocks)
        for part, its_blocks in parts.items():
            if part in added:
                counts = [new.Length(Verbatim(variable.read.code))] * added[part]
                code = shaper.one(node, its_blocks, at, *counts)
            else:
                code = shaper.many(node, its_blocks, at)
            if code:
                self.rewrites[part] = code
        new_type = new.TypeOf(at.type + pascal(node.name))
        self.rewrites |= dict.fromkeys(variable.declared_types, new_type)
        return blocks[0]

    def _run_effects_once(self) -> None:
        def note(code: Verbatim) -> NewCode:
            self.quoted += filter(None, [code.source])
            return code

        new.substituted((self.exists, self.entries, self.prelude, self.rewrites), note)
        for effect in (each for old in (self.value, *self.rewrites) for each in old.effects):
            if not any(each.contains(effect) for each in self.quoted):
                raise Declined(
                    f"The side-by-side resource has no use for `{effect.excerpt}`, which may have "
                    "effects. Assign it to a variable first."
                )
        reader = self.shaper.reader
        repeated = (
            each
            for each, times in Counter(self.quoted).items()
            if times > 1 and (each.effects or reader.needs_variable(each))
        )
        early = {each: self._variable_for(each) for each in repeated}
        self.exists, self.entries, self.prelude = new.substituted(
            (self.exists, self.entries, self.prelude),
            lambda code: early.get(code.source, code) if code.source else code,
        )
        self.prelude[:0] = [new.Assignment(name, Verbatim.of(each)) for each, name in early.items()]

    def _variable_for(self, part: Expression) -> Verbatim:
        word = self.shaper.reader.early_name(part, self.value)
        if word is None:
            raise Declined(
                f"`{part.excerpt}` would have to run twice, and may have effects. "
                "Assign it to a variable first."
            )
        return self._place.variable(word or self.word)
