"""The fights among what a program registers, and with the project's other programs."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial

from codemods.catalogue.owners import roles_of, type_of_class
from codemods.errors import FileError
from codemods.gathering import grouped
from codemods.owners.claims import Claim, claims_of, with_makers
from codemods.owners.conditions import ALWAYS
from codemods.owners.fights import Fight, fight_across, fights_among, reaches_across
from codemods.pulumi.instances import Instance
from codemods.pulumi.owning.reading import Registered
from codemods.pulumi.owning.screen import classes, contested, sides_in
from codemods.pulumi.program import Program
from codemods.pulumi.stacks import ANY_STACK, Stack


def fights_of(program: Program) -> list[Fight[Registered]]:
    """For any stack. Where that leaves open whether they meet, for each of its own stacks."""
    settings = contested(program)
    found = list(_in_stack(program, ANY_STACK, settings)) if settings else []
    sides = (claim for each in found for claim in (each.owner, each.rival) if claim)
    if program.is_library or all(x.exists == ALWAYS and not x.by.repeats for x in sides):
        return found
    stacks = list(map(program.stacks.stack, program.stacks.files))
    return (
        [each for stack in stacks for each in _in_stack(program, stack, settings)]
        if stacks
        else found
    )


def _in_stack(program: Program, stack: Stack, settings: set[str]) -> Iterator[Fight[Registered]]:
    for run in _runs(program, stack):
        claims = _claims(program, run, settings)
        yield from fights_among(claims)
        shared = [x for x in claims if x.is_whole and x.role.setting.is_shared]
        if not (program.is_library or run[0].root):
            for owner in _named(program, run, shared):
                yield from _across(program, owner)


def _across(program: Program, owner: Claim[Registered]) -> Iterator[Fight[Registered]]:
    settings = {owner.role.name}
    for other in (each for each in program.neighbours if owner.role.name in sides_in(each)):
        with suppress(FileError):  # reported by itself
            for run in _runs(other, ANY_STACK):
                rivals = _named(other, run, _claims(other, run, settings))
                where = f" in {other.folder or 'the root folder'}"
                yield from filter(None, (fight_across(owner, each, where) for each in rivals))


def _named(
    program: Program, run: list[Instance], claims: list[Claim[Registered]]
) -> Iterator[Claim[Registered]]:
    return with_makers(list(filter(reaches_across, claims)), partial(_registered, program, run))


def _runs(program: Program, stack: Stack) -> Iterable[list[Instance]]:
    """What the program makes, and apart from it, what each function does that nothing calls."""
    instances = program.inventory(stack, classes()).instances
    return grouped((each.root, each) for each in instances).values()


def _claims(program: Program, run: list[Instance], settings: set[str]) -> list[Claim[Registered]]:
    kinds = {kind for each in run if (kind := type_of_class(each.sdk_type)) and roles_of(kind)}
    return [
        claim
        for each in _registered(program, run, kinds)
        for role in roles_of(each.kind)
        if role.name in settings
        for claim in claims_of(each, role)
    ]


def _registered(program: Program, run: list[Instance], kinds: set[str]) -> Iterator[Registered]:
    for each in run:
        if (kind := type_of_class(each.sdk_type) or "") in kinds and not each.is_read_only:
            yield Registered(program, each, kind)
