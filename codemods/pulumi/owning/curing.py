"""From an owner's fights to their fix. Pulumi has no way to forget a resource in one deployment."""

from collections.abc import Sequence

from codemods.engine.findings import Declined, Fix
from codemods.owners.claims import Claim
from codemods.owners.fights import Fight
from codemods.owners.wording import by_hand, ignoring_caveat
from codemods.pulumi.editing import adding_option, ignore_entries
from codemods.pulumi.expressions import UNREAD
from codemods.pulumi.new_code import Constant, NewCode, Verbatim
from codemods.pulumi.owning.moving import RETAIN, move
from codemods.pulumi.owning.reading import Registered


def cure(fights: Sequence[Fight[Registered]]) -> tuple[Fix, bool]:
    """With whether the owner then leaves alone what others add."""
    owner = fights[0].owner
    party, reader = owner.role.party, owner.by
    reason = by_hand(owner, "`pulumi state delete`")
    is_binding = party.merge is not None and party.merge.joins == "entries"
    if (is_binding and not _has_idle_sibling(reader)) or party.lists_others:
        try:
            return _listing(fights, retains=is_binding), False
        except Declined as why:
            reason = str(why)
    if party.move:
        try:
            return move(owner, party.move), True
        except Declined as why:
            reason = str(why)
    if party.ignore and party.inline:
        keyword = reader.keyword(party.inline)
        spelled = reader.program.dialect.name(keyword)
        caveat = ignoring_caveat(spelled) if reader.given(party.inline) else None
        names = ignore_entries(reader.call, [keyword])
        editor = reader.program.editor()
        return adding_option(editor, reader.call, "ignore_changes", names, caveat), True
    return Fix.declined(reason), False


def _listing(fights: Sequence[Fight[Registered]], retains: bool) -> Fix:
    """The owner lists what its rivals add, so that no deployment takes that away."""
    owner = fights[0].owner
    argument, editor = owner.role.party.entries[0], owner.by.program.editor()
    rivals = list({each.rival.by.site: each.rival for each in fights if each.rival}.values())
    spell = owner.by.program.dialect.name
    declined = Declined(f"Add what the other sets to `{spell(argument)}`.")
    added: list[NewCode] = []
    for rival in rivals:
        given = [x for name in rival.role.party.entries for x in rival.by.given(name)]
        if rival.is_whole or len(given) != 1 or not _is_beside(owner, rival):
            raise declined
        # What a later statement reads may not be there yet.
        is_there = given[0].literal is not UNREAD or rival.by.site < owner.by.site
        if not (
            is_there
            and rival.by.site[0] == owner.by.site[0]
            and given[0].is_portable(owner.by.call.call)
        ):
            raise declined
        added.append(Verbatim.of(given[0]))
    try:
        editor.add_to_argument(owner.by.call, argument, list(dict.fromkeys(added)))
    except Declined:
        raise declined from None
    caveats = []
    for each in (rival.by for rival in rivals):
        if retains and not each.instance.is_on(RETAIN):
            editor.add_option(each.call, RETAIN, Constant(True))
        caveats.append(
            f"Once this is deployed, delete {each.label}: `{spell(RETAIN)}` keeps what it grants."
            if retains
            else f"In a new stack {each.label} must come first. Add it to this one's "
            f"`{spell('depends_on')}`."
        )
    claims = frozenset(str(each.by.site) for each in (owner, *rivals))
    return Fix.of(editor.edits(), *caveats)._replace(claims=claims)


def _has_idle_sibling(binding: Registered) -> bool:
    """Then bindings are giving way to members, and this one shouldn't take those back."""
    instances = binding.instance.inventory.instances
    alike = (each for each in instances if each.sdk_type == binding.instance.sdk_type)
    return any(Registered(binding.program, x, binding.kind).ignores("members") for x in alike)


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
