"""The fights among what a program registers, and with the project's other programs."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import partial

from codemods.catalogue.owners import Party, class_words, owners, roles_of, type_of_class
from codemods.catalogue.shapes import plural
from codemods.errors import FileError
from codemods.gathering import grouped
from codemods.owners.claims import Claim, claims_of, with_makers
from codemods.owners.conditions import ALWAYS
from codemods.owners.fights import Fight, fight_across, fights_among, reaches_across
from codemods.pulumi.instances import Instance
from codemods.pulumi.owning.reading import Registered
from codemods.pulumi.program import Program
from codemods.pulumi.stacks import ANY_STACK, Stack


def fights_of(program: Program) -> list[Fight[Registered]]:
    """For any stack. Where that leaves open whether they meet, for each of its own stacks."""
    settings = [name for name in owners().settings if _may_fight(program, name)]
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


def _in_stack(program: Program, stack: Stack, settings: list[str]) -> Iterator[Fight[Registered]]:
    for run in _runs(program, stack, settings):
        claims = _claims(program, run, settings)
        yield from fights_among(claims)
        shared = [x for x in claims if x.is_whole and x.role.setting.is_shared]
        if not (program.is_library or run[0].root):
            for owner in _named(program, run, shared):
                yield from _across(program, owner)


def _across(program: Program, owner: Claim[Registered]) -> Iterator[Fight[Registered]]:
    settings = [owner.role.name]
    for other in program.neighbours(_classes(_parties(settings))):
        with suppress(FileError):  # reported by itself
            for run in _runs(other, ANY_STACK, settings):
                rivals = _named(other, run, _claims(other, run, settings))
                where = f" in {other.folder or 'the root folder'}"
                yield from filter(None, (fight_across(owner, each, where) for each in rivals))


def _named(
    program: Program, run: list[Instance], claims: list[Claim[Registered]]
) -> Iterator[Claim[Registered]]:
    return with_makers(list(filter(reaches_across, claims)), partial(_registered, program, run))


def _runs(program: Program, stack: Stack, settings: list[str]) -> Iterable[list[Instance]]:
    """What the program makes, and apart from it, what each function does that nothing calls."""
    instances = program.inventory(stack, _classes(_parties(settings))).instances
    return grouped((each.root, each) for each in instances).values()


def _claims(
    program: Program, run: list[Instance], settings: Collection[str]
) -> list[Claim[Registered]]:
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


def _parties(settings: Iterable[str]) -> list[Party]:
    rows = map(owners().settings.__getitem__, settings)
    return [party for row in rows for party in (*row.owners, *row.adders)]


def _classes(parties: Iterable[Party]) -> tuple[str, ...]:
    return tuple(word for party in parties for kind in party.types for word in class_words(kind))


def _may_fight(program: Program, name: str) -> bool:
    """By the words in its code. An inline owner needs a rival of another class."""
    setting = owners().settings[name]
    for party in setting.owners:
        if not party.inline:
            if program.may_make(_classes([party])):
                return True
        elif program.may_make(_classes(x for x in _parties([name]) if not x.inline)):
            is_set = party.unset_too or program.may_make((party.inline, plural(party.inline)))
            if is_set and program.may_make(_classes([party])):
                return True
    return False
