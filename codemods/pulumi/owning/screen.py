"""Which settings a program may fight over, by where it makes what. This only spares parsing."""

from collections.abc import Hashable, Iterable, Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from codemods.catalogue.owners import Role, all_roles, class_words, roles_of, type_of_class
from codemods.catalogue.shapes import plural
from codemods.gathering import grouped
from codemods.pulumi.program import Program, Sighting


class _Side(NamedTuple):
    role: Role
    sighting: Sighting
    object: Hashable  # the call that makes the object, in the same turn; None if it may be any


@cache
def classes() -> frozenset[str]:
    return frozenset(word for kind, _ in all_roles() for word in class_words(kind))


def sides_in(program: Program) -> dict[str, list[_Side]]:
    """By setting."""
    found = (side for each in program.sightings(classes(), _with_a_match) for side in _sides(each))
    return grouped((side.role.name, side) for side in found)


def contested(program: Program) -> set[str]:
    if not program.project.shortcuts:
        return {role.name for _, role in all_roles()}
    return {name for name, sides in sides_in(program).items() if _may_meet(sides)}


def _with_a_match(spelled: set[str]) -> set[str]:
    """A fight takes an owner and a resource of its own. A shared owner may be in any program."""
    roles = [(each, role) for each in spelled for role in _roles(each)]
    owned = {role.name for _, role in roles if role.is_owner or role.setting.is_shared}
    contestable = {role.name for _, role in roles if not role.party.inline} & owned
    return {each for each, role in roles if role.name in contestable}


def _may_meet(sides: list[_Side]) -> bool:
    for owner, other in product((x for x in sides if x.role.is_owner), sides):
        if owner.role.setting.is_shared:
            return True
        if owner.role.party.inline and other.role.party.inline:
            continue
        if owner is other:
            is_met = owner.object is None and owner.sighting.may_repeat
        else:
            is_apart = any(
                (x, not side) in other.sighting.branches for x, side in owner.sighting.branches
            )
            is_same = owner.object is other.object and not is_apart
            is_met = None in (owner.object, other.object) or is_same
        if is_met:
            return True
    return False


def _sides(sighting: Sighting) -> Iterator[_Side]:
    given = sighting.arguments
    for role in _roles(sighting.type):
        party = role.party
        if party.inline:
            is_set = given is None or party.unset_too or given.keys() & _spellings(party.inline)
            yield from [_Side(role, sighting, sighting.call)] if is_set else ()
        else:
            made = given.get(party.link[0]) if given and party.link else None
            is_object = made and type_of_class(made[0]) == role.of
            yield _Side(role, sighting, made[1] if made and is_object else None)


def _spellings(argument: str) -> set[str]:
    return {argument, plural(argument), f"{argument}es"}


@cache
def _roles(path: str) -> Iterable[Role]:
    if "." in path:
        return roles_of(type_of_class(path) or "")
    return [role for kind, role in all_roles() if path.endswith(class_words(kind))]
