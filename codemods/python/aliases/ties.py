"""Settles a tie between the runs of one call by their loop items or arguments."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from codemods.python.aliases.instances import Instance
from codemods.renames import Problem, Ref, Rename, Resource, Unpaired, wording
from codemods.renames.identity import is_rotated


def settled(
    unpaired: Sequence[Unpaired],
    instances: tuple[Mapping[str, Instance], Mapping[str, Instance]],
    resources: tuple[Sequence[Resource], Sequence[Resource]],
) -> list[Rename]:
    """`instances` and `resources` have the old version first."""
    before, after = instances
    found: dict[Resource, list[Resource]] = defaultdict(list)
    for tie in (each for each in unpaired if each.problem is Problem.TIE):
        run = before[tie.old.key].run
        same = [new for new in tie.candidates if any(run) and after[new.key].run == run]
        if len(same) == 1 and len({after[new.key].bound.node for new in tie.candidates}) == 1:
            found[same[0]].append(tie.old)
    old_uses, new_uses = (_uses(side if found else ()) for side in resources)
    return [
        Rename(old, new, (), _caveat(old, new, bool(old_uses[old.key] & new_uses[new.key])))
        for new, (old, *rivals) in found.items()
        if not rivals
    ]


def _caveat(old: Resource, new: Resource, has_same_user: bool) -> str | None:
    if is_rotated(new):
        return wording.ROTATION
    return None if has_same_user and old.arguments == new.arguments else wording.LOOK_ALIKE


def _uses(resources: Sequence[Resource]) -> dict[str, set[tuple[str, str]]]:
    uses = defaultdict(set)
    for user in resources:
        for path, value in user.arguments.items():
            for target in (part for part in value if isinstance(part, Ref)):
                uses[target.key].add((user.key, path))
    return uses
