"""The cure that gives each entry of an owner a resource of its own."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from codemods import catalogue
from codemods.catalogue.owners import ANY, Move, Piece, fields_of, slug, type_of_class
from codemods.catalogue.shapes import without_counterpart
from codemods.engine.findings import Declined, Fix
from codemods.owners.claims import Claim
from codemods.pulumi import new_code as new
from codemods.pulumi.blocks import Inline, InlineBlock
from codemods.pulumi.editing import adding_option, ignore_entries
from codemods.pulumi.expressions import UNREAD, Expression, May
from codemods.pulumi.extraction.children import Extraction
from codemods.pulumi.owning.reading import Registered
from codemods.pulumi.spelling import snake

RETAIN = "retain_on_delete"

_INHERITED = ("parent", "provider", "depends_on")


class _Draft(NamedTuple):
    piece: Piece
    fields: dict[str, Inline]
    exists: new.Condition


def move(owner: Claim[Registered], cure: Move) -> Fix:
    """Raises Declined."""
    call = owner.by.call
    if call.name is None or not call.call.contains(call.name) or call.name.effects:
        raise Declined("The code doesn't show its name. Give each entry a resource by hand.")
    return _out_of(owner, cure) if cure.link else _beside(owner, cure)


def _out_of(owner: Claim[Registered], cure: Move) -> Fix:
    reader, call, link = owner.by, owner.by.call, cure.link
    keyword = reader.keyword(owner.role.party.inline or "")
    if link is None or (value := call.arguments.get(keyword)) is None:
        raise Declined(f"`{keyword}` comes in with other arguments. Move it by hand.")
    editor, blocks = reader.program.editor(), call.block_reader()
    extraction = Extraction(editor, call, snake(call.type.rpartition(".")[2]))
    if cure.from_blocks:
        found = blocks.blocks(Inline((value,)))
    else:
        found = [InlineBlock({keyword: Inline((value,))})]
    drafts = [each for block in found for each in _drafts(cure, block)]
    shared = {link[0]: new.Property(extraction.place.holder, link[1])} | extraction.copied("region")
    made = _resources(reader, drafts, shared, extraction.options())
    statements = [
        x for draft, each in zip(drafts, made, strict=True) for x in draft.exists.guard([each])
    ]
    if extraction.place.is_spoilt([value]):
        raise Declined(f"`{keyword}` reads the variable that it is assigned to. Rename one.")
    guarded = extraction.place.exists.guard(statements) if statements else []
    extraction.place.move(value, guarded, {}, blocks.copied, None)
    users = (each.resource for each in call.uses().consumers) if cure.awaited_by and made else ()
    waiting = next((x for x in users if type_of_class(x.type) in cure.awaited_by), None)
    return extraction.fix(
        lambda user: f"Make {user.address} wait for it.",
        _import_caveat(cure, drafts, reader),
        f"In a new stack {waiting.address} needs these first. Add them to its `depends_on`."
        if waiting
        else None,
    )


def _beside(owner: Claim[Registered], cure: Move) -> Fix:
    """Deleting the old one would detach the policy, so it stays, idle, for one deployment."""
    reader, call = owner.by, owner.by.call
    entries = [name for name in owner.role.party.entries if name in call.arguments]
    drafts = list(_drafts(cure, InlineBlock({x: Inline((call.arguments[x],)) for x in entries})))
    link = {name: call.arguments.get(name) for name in owner.role.party.link}
    options = {name: each for name in _INHERITED if (each := call.options.get(name))}
    given = [*link.values(), *options.values()]
    if not (
        drafts and call.options.is_certain and all(x and x.is_portable(call.call) for x in given)
    ):
        raise Declined(
            "Its arguments or options can't be copied. Give each role, user and group its own "
            "attachment by hand, and forget this one with `pulumi state delete`."
        )
    editor = reader.program.editor()
    caveat = f"Once this is deployed, delete {reader.label}: `{RETAIN}` keeps the policy attached."
    extraction = Extraction(editor, call, "attachment")
    if RETAIN not in call.options.given:  # one option a pass
        return adding_option(reader.program.editor(), call, RETAIN, new.Constant(True), caveat)
    if not reader.instance.is_on(RETAIN):
        raise Declined(f"Set its `{RETAIN}`, as deleting it would detach the policy.")
    shared = {name: new.Verbatim.of(each) for name, each in link.items() if each}
    made = _resources(reader, drafts, shared, {k: new.Verbatim.of(x) for k, x in options.items()})
    extraction.place.write(extraction.place.exists.guard(made))
    editor.add_option(call, "ignore_changes", ignore_entries(call, owner.role.party.entries))
    return extraction.fix(lambda user: "", caveat)


def _drafts(cure: Move, block: InlineBlock) -> Iterator[_Draft]:
    if block.loops:
        raise Declined("Its entries are made in a loop. Give each a resource by hand.")
    fields = {name: each for name, each in block.fields.items() if not _is_nothing(each)}
    known = {old for x in cure.pieces for old in (*x.fields.values(), *(x.each or ()))}
    if extra := next((name for name in fields if name not in known), None):
        raise Declined(without_counterpart(extra))
    for piece in cure.pieces:
        given = {name: fields[old] for name, old in piece.fields.items() if old in fields}
        needed = [given[name] for name in piece.needs if name in given]
        if piece.needs and not needed:
            continue
        is_optional = needed and all(May.NONE in each.may for each in needed)
        if (is_optional and len(cure.pieces) > 1) or any(x.may_be_absent for x in given.values()):
            raise Declined("The code doesn't show which fields an entry has. Move it by hand.")
        if piece.holds == "flag" and needed[0].constant is UNREAD:
            raise Declined(f"The code doesn't show `{piece.needs[0]}`. Move it by hand.")
        if missing := next((x for x in piece.key if x in piece.fields and x not in given), None):
            raise Declined(f"An entry has no `{piece.fields[missing]}`. Move it by hand.")
        if piece.each is None:
            yield _Draft(piece, given, block.condition)
        elif listed := fields.get(piece.each[1]):
            for item in _items(listed, piece.each[1]):
                yield _Draft(piece, {**given, piece.each[0]: Inline((item,))}, block.condition)


def _items(listed: Inline, name: str) -> list[Expression]:
    items = listed.values[0].items if listed.path is None else None
    if items is None or any(each.effects for each in items):
        raise Declined(f"The code doesn't list its `{name}`. Give each a resource by hand.")
    return items


def _is_nothing(field: Inline) -> bool:
    is_empty = field.path is None and field.values[0].items == []
    return is_empty or any(field.literal is each for each in (None, False)) or field.literal == ""


def _resources(
    reader: Registered,
    drafts: Sequence[_Draft],
    shared: Mapping[str, new.NewCode],
    options: dict[str, new.NewCode],
) -> list[new.NewCode]:
    assert reader.call.name
    made: list[new.NewCode] = []
    for draft, ending in zip(drafts, _endings(reader, drafts), strict=True):
        piece = draft.piece
        constants = {name: new.Constant(value) for name, value in piece.constants.items()}
        arguments = {**shared, **constants, **{k: x.code for k, x in draft.fields.items()}}
        kind, name = catalogue.pulumi_types(piece.type)[0], new.Suffixed(reader.call.name, ending)
        made.append(new.NewResource(kind.path, name, arguments, options))
    return made


def _endings(reader: Registered, drafts: Sequence[_Draft]) -> list[str]:
    taken = {each.shown_name for each in reader.instance.inventory.instances}
    endings: list[str] = []
    for draft in drafts:
        piece = draft.piece
        template = piece.word or "".join(f"{{{name}}}" for name in (piece.each or ())[:1])
        word = slug(template, _texts(template, draft, _variable)) or (piece.each or ("rule",))[0]
        ending = first = "-" + word.replace("_", "-")
        number = 1
        while ending in endings or reader.instance.shown_name + ending in taken:
            number += 1
            ending = f"{first}-{number}"
        endings.append(ending)
    return endings


def _variable(value: Expression) -> str:
    """`balancer`, of `self.balancer.id`."""
    return value.code.split(".")[-2:][0] if value.is_variable else ""


def _import_caveat(cure: Move, drafts: Sequence[_Draft], reader: Registered) -> str | None:
    templates = ((x, x.piece.import_id) for x in drafts if x.piece.import_id and cure.link)
    filled = (
        text.format_map(_texts(text, x, lambda value: f"<{value.excerpt}>", "ID"))
        for x, text in templates
    )
    ids = [f'`import_="{each}"`' for each in filled]
    if not ids:
        return None
    return (
        "What the new resources stand for is live already, so creating them fails. For the first "
        f"deployment of each stack, give them the options {', '.join(ids)}. ID is that of "
        f"{reader.label}, which `{cure.finder}` lists."
    )


def _texts(
    template: str, draft: _Draft, unread: Callable[[Expression], str], absent: str = ""
) -> dict[str, str]:
    def text(name: str) -> str:
        if name == ANY:
            return "_".join(text(x) for x in draft.piece.needs if x in draft.fields)
        if name in draft.piece.constants:
            return str(draft.piece.constants[name]).lower()
        if name not in draft.fields:
            return absent
        value = draft.fields[name].values[0]
        items = value.items or [value]
        return "_".join(unread(x) if x.constant is UNREAD else str(x.constant) for x in items)

    return {name: text(name) for name in fields_of(template)}
