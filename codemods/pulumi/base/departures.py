"""Old resources whose live object something else now manages, where no alias can follow."""

from collections.abc import Iterator
from typing import NamedTuple

from codemods import catalogue
from codemods.pulumi.base.succession import Succession
from codemods.pulumi.instances import Instance
from codemods.pulumi.program import Program
from codemods.pulumi.tokens import kind_of
from codemods.renames.model import Form, Ref, Snapshot
from codemods.renames.resemblance import naming_arguments
from codemods.renames.values import surely_differ

_GRANTED = ("member", "members", "policy_data", "etag")


class Departure(NamedTuple):
    old: Instance
    new: Instance
    program: Program  # that has the new one


def departures(program: Program, succession: Succession) -> Iterator[Departure]:
    """What `retain_on_delete` leaves in place is handed over unharmed."""
    for old in succession.gone:
        if (old.root and not program.is_library) or old.is_on("retain_on_delete"):
            continue
        if heir := next(_overlapping_grants(succession, old), None):
            yield Departure(old, heir, program)
        elif (program.is_gone or not program.is_library) and not old.is_provider:
            yield from [*_in_other_programs(program, succession, old)][:1]


def _overlapping_grants(succession: Succession, old: Instance) -> Iterator[Instance]:
    """Members, bindings and policies of one thing write to one list."""
    if (stem := _grant_stem(old)) is None:
        return
    was = succession.described(old).arguments
    for new in succession.after.values():
        if _grant_stem(new) != stem or new.type == old.type:
            continue
        now = succession.described(new).arguments
        scope = (x for x in was.keys() & now.keys() if x.partition(".")[0] not in _GRANTED)
        is_conditional = {any(x.startswith("condition") for x in each) for each in (was, now)}
        is_whole = "policy_data" in (*was, *now)
        is_alike = all(was[x] == now[x] for x in scope) and (is_whole or len(is_conditional) == 1)
        if is_alike and _may_list(succession, new, was.get("member")):
            yield new


def _grant_stem(instance: Instance) -> str | None:
    endings = catalogue.general().gcp_iam_class_endings
    found = (instance.type.removesuffix(x) for x in endings if instance.type.endswith(x))
    return next(found, None) if instance.package == "pulumi_gcp" else None


def _may_list(succession: Succession, new: Instance, member: Form | None) -> bool:
    listed = new.arguments.get("members")
    values = map(succession.now.value, listed.elements) if listed else ()
    return not (listed and member) or any(not surely_differ(member, each) for each in values)


def _in_other_programs(
    program: Program, succession: Succession, old: Instance
) -> Iterator[Departure]:
    for other, theirs in program.arrivals_elsewhere(old):
        stacks = succession.inventories[0].stack.name, theirs.inventories[1].stack.name
        if stacks[0] != stacks[1] and None not in stacks and stacks[0] in other.stacks.files:
            continue
        for new in (each for each in theirs.arrived() if kind_of(each.type) == kind_of(old.type)):
            if _is_same_object(
                succession.described(old), theirs.described(new), old.name == new.name
            ):
                yield Departure(old, new, other)


def _is_same_object(old: Snapshot, new: Snapshot, has_same_name: bool) -> bool:
    was, now = (naming_arguments(each, each.arguments) for each in (old, new))
    if was or now:
        shared = (path for path in was.keys() & now.keys() if _is_plain(was[path], now[path]))
        verdicts = [was[path] == now[path] for path in shared]
        return all(verdicts) and (has_same_name or (bool(verdicts) and len(verdicts) == len(was)))
    return has_same_name


def _is_plain(*values: Form) -> bool:
    return not any(isinstance(part, Ref) for value in values for part in value)
