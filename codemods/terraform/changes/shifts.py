"""Items of a `count` list that stay in the list and get another index."""

from typing import NamedTuple

from codemods.renames.identity import identity_among
from codemods.renames.model import Form
from codemods.renames.resemblance import within
from codemods.terraform.addresses import Key
from codemods.terraform.changes.description import member_arguments
from codemods.terraform.changes.members import Declaration, Member

_Arguments = dict[Key, dict[str, Form]]  # of each instance


class Shift(NamedTuple):
    old: Declaration
    new: Declaration
    indexes: dict[Key, Key]  # the new one of each item that has one
    dropped: list[Key]


def shift_of(old: Declaration, new: Declaration) -> Shift | None:
    if not all(x.repetition.by == "count" and x.uses_index for x in (old, new)):
        return None
    was, now = _arguments(old), _arguments(new)
    telling = sorted({*_varying(was), *_varying(now)})
    written = (path for each in was.values() for path in each)
    names = identity_among(written, old.kind, old.is_call).names
    telling = [path for path in telling if within(path, names)] or telling
    before, after = (
        {key: tuple(each.get(path) for path in telling) for key, each in side.items()}
        for side in (was, now)
    )
    places = {item: key for key, item in after.items() if before.get(key) != item}
    left = {key: item for key, item in before.items() if after.get(key) != item}
    indexes = {key: places[item] for key, item in left.items() if item in places}
    return Shift(old, new, indexes, [x for x in left if x not in indexes]) if indexes else None


def _arguments(declaration: Declaration) -> _Arguments:
    keys = declaration.repetition.instances or ()
    return {key: dict(member_arguments(Member(declaration, key))) for key in keys}


def _varying(instances: _Arguments) -> set[str]:
    first, *others = [*instances.values()] or [{}]
    return {
        path for each in others for path in {*each, *first} if each.get(path) != first.get(path)
    }
