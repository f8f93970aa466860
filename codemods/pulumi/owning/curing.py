"""From an owner's fights to their fix. Pulumi has no way to forget a resource in one deployment."""

from collections.abc import Sequence

from codemods.engine.findings import Declined, Fix
from codemods.owners.claims import Claim
from codemods.owners.fights import Fight
from codemods.owners.wording import by_hand, ignoring_caveat
from codemods.pulumi.editing import Editor, adding_option, ignore_entries
from codemods.pulumi.new_code import Constant, NewCode, Verbatim
from codemods.pulumi.owning.moving import RETAIN, move
from codemods.pulumi.owning.reading import Registered, named


def cure(fights: Sequence[Fight[Registered]]) -> tuple[Fix, bool]:
    """With whether the owner then leaves alone what others add."""
    owner = fights[0].owner
    party, reader = owner.role.party, owner.by
    reason = by_hand(owner, "`pulumi state delete`")
    joins_lists = party.merge is not None and party.merge.joins == "entries"
    if party.move and not joins_lists:
        try:
            return move(owner, party.move), True
        except Declined as why:
            reason = str(why)
    if joins_lists or party.lists_others:
        try:
            return _listing(fights, reader.program.editor(), retains=joins_lists), False
        except Declined as why:
            reason = str(why)
    if party.ignore and party.inline:
        keyword = reader.keyword(party.inline)
        caveat = ignoring_caveat(keyword) if reader.given(party.inline) else None
        names = ignore_entries(reader.call, [keyword])
        editor = reader.program.editor()
        return adding_option(editor, reader.call, "ignore_changes", names, caveat), True
    return Fix.declined(reason), False


def _listing(fights: Sequence[Fight[Registered]], editor: Editor, retains: bool) -> Fix:
    """The owner lists what its rivals add, so that no deployment takes that away."""
    owner = fights[0].owner
    argument = owner.role.party.entries[0]
    by_hand_ = f"Add what the other sets to `{argument}`."
    rivals = {each.rival.by.site: each.rival for each in fights if each.rival}
    if not all(_is_beside(owner, each) for each in rivals.values()):
        raise Declined(f"They aren't made once each, together. {by_hand_}")
    added: dict[NewCode, None] = {}
    for rival in rivals.values():
        given = (x for name in rival.role.party.entries for x in rival.by.given(name))
        items = [item for value in given for item in value.items or [value]]
        if not items or (rival.is_whole and rival.by.given(argument)[0].items is None):
            raise Declined(by_hand_)
        for item in items:
            names = [name for name, _ in named(rival.by.instance, item)]
            if not all(any(name.is_same(x) for x in owner.entries) for name in names):
                if not item.is_portable(owner.by.call.call):
                    raise Declined(f"`{item.excerpt}` isn't known where it is made. {by_hand_}")
                added[Verbatim.of(item)] = None
    try:
        editor.add_to_argument(owner.by.call, argument, list(added))
    except Declined:
        raise Declined(by_hand_) from None
    going = [
        x.by for x in rivals.values() if retains and not (x.by.site < owner.by.site and x.is_whole)
    ]
    for each in going:
        if not each.instance.is_on(RETAIN):
            editor.add_option(each.call, RETAIN, Constant(True))
    caveats = (
        f"Once this is deployed, delete {each.label}: `{RETAIN}` keeps what it grants."
        for each in going
    )
    claims = frozenset(str(each.by.site) for each in (owner, *rivals.values()))
    return Fix.of(editor.edits(), *caveats)._replace(claims=claims)


def _is_beside(owner: Claim[Registered], rival: Claim[Registered]) -> bool:
    instances = owner.by.instance.inventory.instances
    runs = (
        sum(x.sites[-1].call.position == each.by.site for x in instances) for each in (owner, rival)
    )
    is_near = rival.by.instance.inventory is owner.by.instance.inventory
    is_single = not (owner.by.repeats or rival.by.repeats) and all(count == 1 for count in runs)
    return (
        is_near
        and is_single
        and not owner.by.instance.inventory.stack.name
        and owner.exists == rival.exists
    )
