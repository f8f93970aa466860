"""What findings about two owners say, in both languages."""

from collections.abc import Sequence

from codemods.engine.findings import Note
from codemods.gathering import grouped
from codemods.owners.claims import Claim, R
from codemods.owners.conditions import NEVER
from codemods.owners.fights import Fight
from codemods.renames.wording import listed


def message(fights: Sequence[Fight[R]], inline: str | None) -> str:
    """About one owner. `inline` is its argument, as the language spells it."""
    owner = fights[0].owner
    setting, label = owner.role.setting, owner.by.label
    who = f"The `{inline}` of {label}" if inline else label
    if inline and owner.by.is_set(owner.role.party.inline or "") == NEVER:
        who = f"Even with no `{inline}`, {label}"
    by_site = grouped((x.rival.by.site, x) for x in fights if x.rival and x.rival is not x.owner)
    rivals = [x for same in by_site.values() for x in same if x.owner.by is same[0].owner.by]
    if any(each.rival is None for each in fights):
        others = f", such as {_rivals(rivals)}" if rivals else ""
        return (
            f"{who} owns all attachments of {owner.objects[0].shown}, which AWS manages: each "
            f"{owner.by.run} detaches it from every other role, user and group in the "
            f"account{others}."
        )
    what = _setting(owner)
    if not rivals:
        return f"Each instance of {label} owns {what}: they overwrite each other."
    lost = _distinct([name.shown for each in rivals for name in each.lost])
    if setting.loss == "overwrites" or not lost:
        harm = f"{setting.loss.split()[0] if not setting.adders else 'undoes'} what is set by"
    else:
        harm = f"{setting.loss} {lost}, set by"
    each = f"each {owner.by.run} {harm} {_rivals(rivals)}"
    return f"{who} owns {what}: {each}, and the next one puts that back."


def from_afar(fight: Fight[R]) -> str:
    """For the rival, where the owner's own module is not in the run."""
    assert fight.rival
    owner = fight.owner
    return (
        f"{_placed(owner)} owns {_setting(owner)}: each {owner.by.run} of it undoes what "
        f"{fight.rival.by.label} sets."
    )


def doubt(fight: Fight[R]) -> Note:
    assert fight.rival
    return Note(
        f"{_placed(fight.owner)} owns {_setting(fight.owner)}, and may undo "
        f"{_placed(fight.rival)}. The code doesn't show whether any deployment makes them clash."
    )


def lets_go(owner: Claim[R]) -> Note:
    what = _setting(owner).removeprefix("all ")
    return Note(
        f"With its fix, {_placed(owner)} no longer removes what is added to {what} outside the "
        "code."
    )


def by_hand(owner: Claim[R], forgetting: str) -> str:
    setting = owner.role.setting
    return setting.advice or (
        f"Keep one of them, with all that is wanted. Forget the other with {forgetting}, as "
        "deleting it would delete the setting."
    )


def ignoring_caveat(argument: str) -> str:
    return (
        f"Later edits of `{argument}` would have no effect. Better, give each of its entries a "
        "resource too."
    )


def _distinct(words: Sequence[str]) -> str:
    distinct = list(dict.fromkeys(filter(None, words)))
    return listed(distinct) if distinct else ""


def _setting(owner: Claim[R]) -> str:
    setting = owner.role.setting
    if owner.role.party.inline:
        return f"{'all ' * bool(setting.adders)}its {setting.title}"
    parts = (name.shown for each in setting.per[:1] for name, _ in owner.by.names(each))
    names = "/".join(each.shown for each in owner.objects) or "the account"
    return f"the {setting.title.format(' or '.join(parts))} {'on' if setting.per else 'of'} {names}"


def _rivals(fights: Sequence[Fight[R]]) -> str:
    return _distinct([_placed(x.rival) + x.where for x in fights if x.rival])


def _placed(claim: Claim[R]) -> str:
    path, line = claim.by.position
    return (
        f"{claim.by.label} ({path})"
        if path.endswith(".json")
        else f"{claim.by.label} ({path}:{line})"
    )
