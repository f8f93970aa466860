"""From an owner's fights to their fix."""

from collections.abc import Sequence

import hcl_rewrite as hcl
from codemods.engine.findings import Declined, Fix
from codemods.owners.fights import Fight
from codemods.owners.wording import by_hand, ignoring_caveat
from codemods.terraform.lifecycle import ignore_changes
from codemods.terraform.module import address, items_setting
from codemods.terraform.owning.merging import list_too, merge
from codemods.terraform.owning.moving import move
from codemods.terraform.owning.reading import Resource
from codemods.terraform.versions import bare_name_caveat


def cure(fights: Sequence[Fight[Resource]]) -> tuple[Fix, bool]:
    """With whether the owner then leaves alone what others add."""
    owner = fights[0].owner
    party, module, block = owner.role.party, owner.by.module, owner.by.block
    reason = by_hand(owner, "a `removed` block")
    if party.merge or party.lists_others:
        try:
            return _merged(fights), False
        except Declined as why:
            reason = str(why)
    if party.move:
        try:
            return move(module, block, owner.role, party.move), True
        except Declined as why:
            reason = str(why)
    if party.ignore and party.inline:
        caveat = ignoring_caveat(party.inline) if _is_written(block, party.inline) else None
        edits = ignore_changes(block, [party.inline.replace(".", "[0].")])
        fix = Fix.of(edits, caveat, bare_name_caveat(module, block.document))
        return fix._replace(claims=frozenset({address(block)})), True
    return Fix.declined(reason), False


def _is_written(body: hcl.Block, path: str) -> bool:
    name, _, rest = path.partition(".")
    items = items_setting(body, name)
    inner = (x.block("content") or x for x in items if isinstance(x, hcl.Block))
    return any(_is_written(each, rest) for each in inner) if rest else bool(items)


def _merged(fights: Sequence[Fight[Resource]]) -> Fix:
    """One rival at a time, once each is known to be within reach."""
    owner = fights[0].owner
    if far := next((each for each in fights if each.where), None):
        raise Declined(f"The other is{far.where}. Keep the setting in one root.")
    party, fixes = owner.role.party, []
    rivals = {each.rival.by.block: each.rival for each in fights if each.rival}
    for rival in rivals.values():
        if party.merge is None:
            if rival.is_whole or not rival.role.party.entries:
                raise Declined(f"Keep just one of it and {rival.by.label}.")
            fixes.append(list_too(owner, rival))
        elif party.inline or (rival.is_whole and not rival.role.party.inline):
            fixes.append(merge(rival, owner, party.merge))
        else:
            fixes.append(merge(owner, rival, party.merge))
    return fixes[0]
