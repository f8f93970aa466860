"""Pairs the claims that undo each other."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Generic

from codemods.catalogue.owners import owners
from codemods.gathering import grouped
from codemods.owners.claims import Claim, R
from codemods.owners.conditions import ALWAYS, NEVER, Together, together
from codemods.owners.names import MANAGED, Name


@dataclass(frozen=True)
class Fight(Generic[R]):
    owner: Claim[R]
    rival: Claim[R] | None  # None stands for all else in the account
    lost: list[Name]  # what the owner takes away
    is_sure: bool = True
    where: str = ""  # the rival's root or program, if that is another


def fights_among(claims: Iterable[Claim[R]]) -> Iterator[Fight[R]]:
    """In one deployment."""
    claims = list(claims)
    index = grouped((key, claim) for claim in claims for key in _keys(claim))
    for owner in (claim for claim in claims if claim.is_whole):
        if owner.role.setting.is_shared and owner.objects[0].account == MANAGED:
            yield Fight(owner, None, [])
        if _undoes_its_like(owner):
            yield Fight(owner, owner, [])
        for rival in dict.fromkeys(each for key in _keys(owner) for each in index[key]):
            is_one = rival.by is not owner.by and is_one_setting(owner, rival)
            lost = lost_to(owner, rival) if is_one is not False else []
            if lost and (when := together(owner.exists, rival.exists)) != Together.NEVER:
                is_sure = bool(is_one) and when == Together.SURELY and _shows_all(owner)
                yield Fight(owner, rival, lost, is_sure)


def by_owner(fights: Iterable[Fight[R]]) -> tuple[list[list[Fight[R]]], list[Fight[R]]]:
    """The sure ones of each owner and setting, and the doubtful ones of the other owners.

    Where two in one module or program undo each other, the later one speaks for both.
    """
    told = [fight for fight in fights if not _is_told_by_rival(fight)]
    sure = grouped(((x.owner.by.site, x.owner.role.name), x) for x in told if x.is_sure)
    doubts = [x for x in told if (x.owner.by.site, x.owner.role.name) not in sure]
    return list(sure.values()), doubts


def fight_across(owner: Claim[R], rival: Claim[R], where: str) -> Fight[R] | None:
    """Between two deployments, which can mean one object only by a name that both spell out."""
    (ours,), (theirs,) = owner.objects, rival.objects
    if (ours.made and theirs.made) or not ours.is_same(theirs) or owner.part != rival.part:
        return None
    # Roots that only spell one name are often copies, each for its own account.
    is_linked = ours.made or theirs.made or (ours.account and theirs.account)
    is_unique = owner.role.of in owners().naming.unique_in_world
    if not (is_linked or is_unique or owner.role.setting.is_shared):
        return None
    places = ((name, rival.places.get(key)) for key, name in owner.places.items())
    if any(_are_spelled_apart(*each) for each in places):
        return None
    lost = lost_to(owner, rival)
    is_sure = _shows_all(owner) and ALWAYS in (owner.exists, rival.exists)
    return Fight(owner, rival, lost, is_sure, where) if lost else None


def reaches_across(claim: Claim[R]) -> bool:
    naming = owners().naming
    is_unique = claim.role.of in (*naming.unique_in_world, *naming.unique_in_account)
    is_spelled = all(each == () or _is_text(each) for each in claim.part[:1])
    is_everyones = any(name.account == MANAGED for name in claim.objects)
    return (
        is_unique
        and is_spelled
        and not is_everyones
        and [bool(x.text) for x in claim.objects] == [True]
    )


def is_one_setting(one: Claim[R], other: Claim[R]) -> bool | None:
    """None where that hangs on a project or a location that only one of them gives."""
    if (one.role.subject, one.part, len(one.objects)) != (
        other.role.subject,
        other.part,
        len(other.objects),
    ):
        return False
    is_inline = bool(one.role.party.inline or other.role.party.inline)
    pairs = list(zip(one.objects, other.objects, strict=True))
    if not all(a.is_same(b, is_inline) for a, b in pairs):
        return False
    places = [(name, other.places[x]) for x, name in one.places.items() if x in other.places]
    is_google = not one.by.kind.startswith("aws_")
    if any(a.made and b.made for a, b in pairs):
        return not (is_google and any(_are_spelled_apart(*each) for each in places))
    if not all(a.is_same(b) for a, b in places if a and b):
        return False
    is_open = any((a is None) != (b is None) for a, b in places)
    return None if is_open and is_google else not is_open


def lost_to(owner: Claim[R], rival: Claim[R]) -> list[Name]:
    """The rival's entries that the owner doesn't list. It may list the rival itself."""
    if owner.role.setting.holds_bindings and not rival.is_whole and rival.role.party.entries:
        return _lost_grants(owner, rival)
    if owner.role.party.document and rival.role.party.document:
        ours, theirs = ([y for y, _ in x.by.names(x.role.party.document)] for x in (owner, rival))
        if _missing(theirs, ours):
            return rival.entries
    listed = owner.entries
    if not rival.is_whole and any(x.made and x.is_same(rival.by.itself, True) for x in listed):
        return []
    return _missing(rival.entries, listed)


def _is_told_by_rival(fight: Fight[R]) -> bool:
    owner, rival = fight.owner, fight.rival
    if rival is None or fight.where or owner.role.setting.is_shared or not rival.is_whole:
        return False
    ours, theirs = (
        (not x.role.party.inline, not x.by.is_borrowed, x.by.site) for x in (owner, rival)
    )
    is_near = owner.by.home == rival.by.home
    has_cure = owner.role.party.move and owner.role.party.inline
    return is_near and ours < theirs and not has_cure and bool(lost_to(rival, owner))


def _are_spelled_apart(one: Name | None, other: Name | None) -> bool:
    return bool(one and other and one.text and other.text and one.text != other.text)


def _lost_grants(policy: Claim[R], grant: Claim[R]) -> list[Name]:
    """A binding in turn removes the members that only the policy gives its role."""
    roles = [name for name, _ in grant.by.names("role")]
    has_condition = grant.by.is_set("condition") != NEVER
    given = [
        member
        for role, member, is_conditional in policy.by.bindings(policy.role.party.entries[0])
        if is_conditional == has_condition and any(map(role.is_same, roles))
    ]
    lost = _missing(grant.entries, given)
    if grant.by.kind.endswith("binding"):
        lost += _missing(given, grant.entries)
    role = roles[0].shown if len(roles) == 1 else ""
    return [x._replace(shown=f"{role} from {x.shown}" if role and x.shown else "") for x in lost]


def _missing(entries: list[Name], listed: list[Name]) -> list[Name]:
    return [entry for entry in entries if not any(entry.is_same(x, True) for x in listed)]


def _is_text(part: Hashable) -> bool:
    return type(part) is tuple and all(isinstance(each, str) for each in part)


def _keys(claim: Claim[R]) -> list[Hashable]:
    first = claim.objects[0] if claim.objects else Name(())
    ways = (first.made and first.made.resource, first.form)
    return [(claim.role.subject, claim.part, way) for way in ways if way is not None]


def _undoes_its_like(owner: Claim[R]) -> bool:
    """Each of its instances writes something else to one setting."""
    if not owner.by.repeats or owner.role.party.inline or owner.part_varies:
        return False
    fixed = (*owner.objects, *filter(None, owner.places.values()))
    return not any(x.varies for x in fixed) and any(x.varies for x in owner.entries)


def _shows_all(owner: Claim[R]) -> bool:
    """A list that is there to name the others may do so in a part that can't be read."""
    party = owner.role.party
    is_for_that = party.lists_others or any(each.endswith("_exclusive") for each in party.types)
    return not (is_for_that and any(x.is_any for x in owner.entries))
