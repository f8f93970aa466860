"""The standalone resources that an owner's entries come to."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from codemods.catalogue.owners import ANY, Move, Piece, fields_of, owners, slug
from codemods.catalogue.shapes import without_counterpart
from codemods.engine.findings import Declined
from codemods.pulumi import new_code as new
from codemods.pulumi.blocks import BlockReader, Inline, InlineBlock
from codemods.pulumi.expressions import UNREAD, Expression, May
from codemods.renames.model import Ref

_LOOPED = "Its entries are made in a loop, with nothing to name them by. Move them by hand."


class Draft(NamedTuple):
    piece: Piece
    fields: dict[str, Inline]
    exists: new.Condition
    loops: tuple[new.Loop, ...] = ()
    is_set: new.Condition = new.ALWAYS  # in a turn of those
    caveat: str | None = None
    is_typed_wider: bool = False  # its items are strings, but the compiler doesn't know

    @property
    def word(self) -> str:
        """What tells it from its siblings, for its name."""
        piece = self.piece
        template = piece.word or "".join(f"{{{name}}}" for name in (piece.each or ())[:1])
        return slug(template, self.texts(template, (lambda _: "") if self.loops else _variable))

    def turn(self, call: Expression) -> list[new.NewCode]:
        """What tells the turns of its loops apart, as plain values. Raises Declined."""
        if not self.loops:
            return []
        piece = self.piece
        names = [*piece.key, *(piece.each or ())[:1], *piece.needs * (ANY in piece.key)]
        found = [
            part for name in names if name in self.fields for part in self._varying(name, call)
        ]
        if not found:
            raise Declined(_LOOPED)
        return list(dict.fromkeys(found))

    def statements(self, resource: new.NewCode) -> list[new.NewCode]:
        body = self.is_set.guard([resource])
        for loop in reversed(self.loops):
            body = [new.ForEach(loop, body)]
        return self.exists.guard(body)

    def texts(
        self, template: str, unread: Callable[[Expression], str], absent: str = ""
    ) -> dict[str, str]:
        def text(name: str) -> str:
            if name == ANY:
                return "_".join(text(x) for x in self.piece.needs if x in self.fields)
            if name in self.piece.constants:
                return str(self.piece.constants[name]).lower()
            if name not in self.fields:
                return absent
            field = self.fields[name]
            if field.path:
                return unread(field.values[0]) and f"<{field.path.text}>"
            items = field.values[0].items or field.values
            return "_".join(unread(x) if x.constant is UNREAD else str(x.constant) for x in items)

        return {name: text(name) for name in fields_of(template)}

    def _varying(self, name: str, call: Expression) -> Iterator[new.NewCode]:
        field = self.fields[name]
        items = field.values[0].items if field.path is None else None
        is_list = self.piece.holds == "list" and name in self.piece.needs and items is None
        for each in [field] if items is None else [Inline((item,)) for item in items]:
            if each.path is None and each.values[0].is_portable(call):
                continue  # it reads nothing of the loops
            # Ports and addresses that can't be read are taken for plain values: that fix is unsafe.
            is_read = any(isinstance(part, Ref) for value in each.values for part in value.value)
            is_plain = self.piece.import_id or all(map(_managed_policy, each.values))
            if is_read or (May.OUTPUT in each.may and not is_plain):
                raise Declined(_LOOPED)
            if is_list:
                is_optional = May.NONE in each.may
                yield new.Joined(
                    new.Either(each.code, new.ListOf([])) if is_optional else each.code
                )
            elif each.path or each.constant is UNREAD:
                text = new.Joined(each.code) if self.is_typed_wider else each.code
                yield new.Cut(text, "/", False) if name.endswith("_arn") else each.code


def drafts_of(
    cure: Move, block: InlineBlock, reader: BlockReader, spell: Callable[[str], str]
) -> Iterator[Draft]:
    """Raises Declined."""
    fields = {name: each for name, each in block.fields.items() if not _is_nothing(each)}
    known = {old for x in cure.pieces for old in (*x.fields.values(), *(x.each or ()))}
    if extra := next((name for name in fields if name not in known), None):
        raise Declined(without_counterpart(spell(extra)))
    for piece in cure.pieces:
        given = {name: fields[old] for name, old in piece.fields.items() if old in fields}
        needed = [given[name] for name in piece.needs if name in given]
        if (piece.needs and not needed) or (piece.each and piece.each[1] not in fields):
            continue
        if missing := next((x for x in piece.key if x in piece.fields and x not in given), None):
            raise Declined(f"An entry has no `{spell(piece.fields[missing])}`. Move it by hand.")
        is_set = new.ALWAYS
        if needed and all(_may_be_off(each, piece) for each in needed):
            is_set = _any_of(needed, are_lists=piece.holds == "list")
        draft = Draft(piece, given, block.condition, block.loops, is_set)
        if piece.each:
            yield from _for_each_item(draft, piece.each[0], fields[piece.each[1]], reader)
        else:
            yield draft


def _for_each_item(draft: Draft, name: str, listed: Inline, reader: BlockReader) -> Iterator[Draft]:
    value = listed.values[0]
    if listed.path is None and value.items is not None:
        for item, is_set in map(_where_given, value.items):
            yield draft._replace(fields={**draft.fields, name: item}, is_set=is_set)
        return
    choice = value.choice if listed.path is None else None
    if choice and _is_nothing(Inline((choice[2],))) and not choice[0].effects:
        exists = draft.exists & new.Condition.of(new.Verbatim.of(choice[0]))
        yield from _for_each_item(draft._replace(exists=exists), name, Inline((choice[1],)), reader)
        return
    items = value.elements if listed.path is None and not value.effects else []
    texts = [each.text or _managed_policy(each) for each in items]
    if not (items and (all(texts) or value.is_typed_as_texts)):
        raise Declined(
            f"`{value.excerpt}` may hold Outputs, which can't name a resource. Move it by hand."
        )
    if not all(texts):
        caveat = f"If `{value.excerpt}` lists an entry twice, two resources get one name."
        draft, items = draft._replace(caveat=caveat), [value]
    elif not value.choice and len(set(texts)) < len(items):
        raise Declined(f"`{value.excerpt}` may list an entry twice. Move it by hand.")
    is_wider = value.dialect.checks_types and value.is_typed_as_texts is False
    draft = draft._replace(is_typed_wider=is_wider)
    variable = reader.loop_name(name)
    item = Inline(tuple(items), new.Verbatim(variable))
    loop = new.Loop(
        variable, new.Either(listed.code, new.ListOf([])) if May.NONE in value.may else listed.code
    )
    yield draft._replace(fields={**draft.fields, name: item}, loops=(*draft.loops, loop))


def _where_given(item: Expression) -> tuple[Inline, new.Condition]:
    if (choice := item.choice) and choice[2].is_null and not choice[0].effects:
        return Inline((choice[1],)), new.Condition.of(new.Verbatim.of(choice[0]))
    is_sure = [type(part) for part in item.value] == [Ref] or _managed_policy(item)
    field = Inline((item,))
    return field, _any_of([field]) if May.NONE in item.may and not is_sure else new.ALWAYS


def _any_of(fields: list[Inline], *, are_lists: bool = False) -> new.Condition:
    found = new.NEVER
    for each in fields:
        _require_one_run(each)
        is_plain = are_lists and each.path is None and May.OUTPUT not in each.may
        test = new.HasItems(each.code, May.NONE in each.may) if is_plain else each.code
        found |= new.Condition.of(test)
    return found


def _require_one_run(field: Inline) -> None:
    if field.path is None and (value := field.values[0]).effects:
        raise Declined(f"`{value.excerpt}` would have to run twice. Assign it to a variable first.")


def _may_be_off(field: Inline, piece: Piece) -> bool:
    if piece.holds == "text":
        return May.NONE in field.may
    is_listed = field.path is None and bool(field.values[0].items)
    return not is_listed and field.constant is not True


def _is_nothing(field: Inline) -> bool:
    is_empty = field.path is None and field.values[0].items == []
    return is_empty or any(field.literal is each for each in (None, False)) or field.literal == ""


def _variable(value: Expression) -> str:
    """`balancer`, of `self.balancer.id`."""
    return _managed_policy(value) or (value.code.split(".")[-2:][0] if value.is_variable else "")


def _managed_policy(value: Expression) -> str:
    """The name of the SDK's constant for one of AWS's own."""
    is_one = value.sdk_name.startswith(owners().naming.managed_constants)
    return value.sdk_name.rpartition(".")[2] if is_one else ""
