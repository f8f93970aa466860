"""The cure that gives each entry of an owner a resource of its own."""

from collections.abc import Mapping, Sequence
from itertools import chain, count

from codemods import catalogue
from codemods.catalogue.owners import Move, type_of_class
from codemods.engine.findings import Declined, Fix
from codemods.owners.claims import Claim
from codemods.pulumi import new_code as new
from codemods.pulumi.blocks import Inline, InlineBlock
from codemods.pulumi.editing import adding_option, ignore_entries
from codemods.pulumi.extraction.children import Extraction
from codemods.pulumi.owning.drafting import Draft, drafts_of
from codemods.pulumi.owning.reading import Registered
from codemods.pulumi.spelling import snake

RETAIN = "retain_on_delete"

_INHERITED = ("parent", "provider", "depends_on")


def move(owner: Claim[Registered], cure: Move) -> Fix:
    """Raises Declined."""
    call = owner.by.call.in_any_run
    if call.name is None or not call.call.contains(call.name) or call.name.effects:
        raise Declined("The code doesn't show its name. Give each entry a resource by hand.")
    return _out_of(owner, cure, cure.link) if cure.link else _beside(owner, cure)


def _out_of(owner: Claim[Registered], cure: Move, link: tuple[str, str]) -> Fix:
    reader, call = owner.by, owner.by.call.in_any_run
    keyword = reader.keyword(owner.role.party.inline or "")
    spell = reader.program.dialect.name
    if (value := call.arguments.get(keyword)) is None:
        raise Declined(f"`{spell(keyword)}` comes in with other arguments. Move it by hand.")
    blocks, given = call.block_reader(), Inline((value,))
    extraction = Extraction(reader.program.editor(), call, snake(call.type.rpartition(".")[2]))
    place = extraction.place
    if place.is_spoilt([value]):
        raise Declined(f"`{spell(keyword)}` reads the variable that it is assigned to. Rename one.")
    found = blocks.blocks(given) if cure.from_blocks else [InlineBlock({keyword: given})]
    drafts = [each for block in found for each in drafts_of(cure, block, blocks, spell)]
    shared = {link[0]: new.Property(place.holder, link[1])} | extraction.copied("region")
    statements = _statements(reader, drafts, shared, extraction.options())
    place.move(value, place.exists.guard(statements) if statements else [], {}, blocks.copied, None)
    users = (each.resource for each in call.uses().consumers) if cure.awaited_by and drafts else ()
    waiting = (
        f"In a new stack {each.address} needs these first. Add them to its `{spell('depends_on')}`."
        for each in users
        if type_of_class(each.type) in cure.awaited_by
    )
    caveats = (each.caveat for each in drafts)
    return extraction.fix(str, _import_caveat(cure, drafts, reader), next(waiting, None), *caveats)


def _beside(owner: Claim[Registered], cure: Move) -> Fix:
    """Deleting the old one would revoke what it gives, so it stays, idle, for one deployment."""
    reader, call, entries = owner.by, owner.by.call.in_any_run, owner.role.party.entries
    listed = {name: Inline((x,)) for name, x in call.arguments.items() if name in entries}
    spell = reader.program.dialect.name
    drafts = list(drafts_of(cure, InlineBlock(listed), call.block_reader(), spell))
    kept = {k: x for k, x in call.arguments.items() if k not in (*entries, *cure.dropped)}
    options = {name: each for name in _INHERITED if (each := call.options.get(name))}
    copied = [*kept.values(), *options.values(), *(x.values[0] for x in listed.values())]
    is_plain = call.options.is_certain and not call.unread_arguments
    if not (drafts and is_plain and all(each.is_portable(call.call) for each in copied)):
        raise Declined(
            "Its arguments or options can't be copied. Give each of its entries a resource by "
            "hand, and forget this one with `pulumi state delete`."
        )
    editor = reader.program.editor()
    extraction = Extraction(editor, call, "grant")
    shared, inherited = ({k: new.Verbatim.of(x) for k, x in y.items()} for y in (kept, options))
    statements = _statements(reader, drafts, shared, {**inherited})
    caveat = (
        f"Once this is deployed, delete {reader.label}, and have what waited for it wait for the "
        f"new resources: `{spell(RETAIN)}` keeps what it grants."
    )
    if RETAIN in call.options.given and not reader.instance.is_on(RETAIN):
        raise Declined(f"Set its `{spell(RETAIN)}`, as deleting it would revoke what it grants.")
    extraction.place.write(extraction.place.exists.guard(statements))
    editor.add_option(call, "ignore_changes", ignore_entries(call, entries))
    fix = extraction.fix(str, caveat, *(each.caveat for each in drafts))
    if RETAIN in call.options.given:
        return fix
    # One option a pass. This one comes first, now that the rest is known to work.
    return adding_option(reader.program.editor(), call, RETAIN, new.Constant(True), fix.reason)


def _statements(
    reader: Registered,
    drafts: Sequence[Draft],
    shared: Mapping[str, new.NewCode],
    options: dict[str, new.NewCode],
) -> list[new.NewCode]:
    own, statements = reader.call.in_any_run.name, []
    assert own
    for draft, ending in zip(drafts, _endings(reader, drafts), strict=True):
        piece = draft.piece
        constants = {name: new.Constant(value) for name, value in piece.constants.items()}
        arguments = {**shared, **constants, **{k: x.code for k, x in draft.fields.items()}}
        name: new.NewCode = new.Suffixed(own, ending)
        if turn := draft.turn(reader.call.in_any_run.call):
            start = own.literal if isinstance(own.literal, str) else new.Verbatim.of(own)
            name = new.Interpolation((start, ending, *(x for part in turn for x in ("-", part))))
        known = catalogue.pulumi_types(piece.type)
        path = known[0].path if known else reader.instance.sdk_type.replace("Binding", "Member")
        statements += draft.statements(new.NewResource(path, name, arguments, options))
    return statements


def _endings(reader: Registered, drafts: Sequence[Draft]) -> list[str]:
    taken = {each.shown_name for each in reader.instance.inventory.instances}
    endings: list[str] = []
    for draft in drafts:
        kind = (draft.piece.each or draft.piece.type.split("_")[-1:])[0]
        word = draft.word or kind.removesuffix("_arn")
        first = "-" + word.replace("_", "-")
        wishes = chain([first], (f"{first}-{number}" for number in count(2)))
        free = (
            x for x in wishes if x not in endings and reader.instance.shown_name + x not in taken
        )
        endings.append(next(free))
    return endings


def _import_caveat(cure: Move, drafts: Sequence[Draft], reader: Registered) -> str | None:
    ids = [
        template.format_map(draft.texts(template, lambda value: f"<{value.excerpt}>", "ID"))
        for draft in drafts
        if (template := draft.piece.import_id)
    ]
    settings = (reader.program.dialect.setting("import_", f'"{each}"') for each in ids)
    options = ", ".join(f"`{each}`" for each in settings)
    return options and (
        "What the new resources stand for is live already, so creating them fails. For the first "
        f"deployment of each stack, give them the options {options}. ID is that of "
        f"{reader.label}, which `{cure.finder}` lists."
    )
