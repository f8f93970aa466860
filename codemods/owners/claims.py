"""What one resource says of a setting: that it has all of it, or a part."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Generic, Protocol, TypeVar

from codemods.catalogue.owners import Role, fields_of, owners
from codemods.owners.conditions import ALWAYS, NEVER, Test, both, either, negate
from codemods.owners.names import Name, spelled
from codemods.renames.model import Code

Choice = tuple[Name, Test]  # what an argument may name, and when it does

Binding = tuple[Name, Name, bool]  # a role, a member, and whether it has a condition

DEFAULT_PROJECT = Name((Code("project"),), shown="the provider's project")


class Reader(Protocol):
    """One instance of a resource. Arguments go by Terraform's names, and a dot enters a block."""

    @property
    def kind(self) -> str: ...
    @property
    def run(self) -> str: ...  # the engine's word for a deployment
    @property
    def label(self) -> str: ...
    @property
    def position(self) -> tuple[str, int]: ...  # its file and line
    @property
    def site(self) -> tuple[str, int]: ...  # its file and offset, the same for all instances
    @property
    def home(self) -> str: ...  # the module or program that reports it
    @property
    def is_borrowed(self) -> bool: ...  # its code is in a package that others use too
    @property
    def itself(self) -> Name: ...
    @property
    def exists(self) -> Test: ...
    @property
    def repeats(self) -> bool: ...  # it stands for several, whose keys can't be read
    @property
    def arguments(self) -> Sequence[str]: ...

    def names(self, argument: str) -> list[Choice]:
        """What it names or lists."""

    def contents(self, arguments: Sequence[str]) -> Name:
        """Equal for two that are given the same."""

    def bindings(self, argument: str) -> list[Binding]:
        """Of a Google policy, as far as it can be read."""

    def is_set(self, argument: str) -> Test: ...

    def has(self, argument: str, text: str) -> Test: ...

    def ignores(self, argument: str) -> bool: ...

    def provider_setting(self, argument: str) -> Name | None: ...

    def runs_on(self, since: str, until: str | None) -> bool:
        """By the versions of the Terraform provider."""


R = TypeVar("R", bound=Reader)


@dataclass(frozen=True, eq=False)
class Claim(Generic[R]):
    role: Role
    by: R
    objects: tuple[Name, ...]  # the one that has the setting; for some it takes several names
    part: tuple[Hashable, ...]  # by the setting's `per`
    part_varies: bool
    exists: Test

    @property
    def is_whole(self) -> bool:
        return self.role.is_owner

    @cached_property
    def entries(self) -> list[Name]:
        """What it puts there."""
        party, reader = self.role.party, self.by
        if party.entries:
            found = [name for each in party.entries for name, _ in reader.names(each)]
            return found if found or self.role.is_owner else [reader.itself._replace(shown="")]
        if party.inline:
            return []
        if not self.role.is_owner:
            itself = reader.itself._replace(form=None) if party.shown else reader.itself
            return [itself._replace(shown=_filled(party.shown, reader)) if party.shown else itself]
        naming = owners().naming
        skipped = (*party.link, *naming.not_contents, *naming.places)
        return [reader.contents(sorted(set(reader.arguments).difference(skipped)))]

    @cached_property
    def places(self) -> dict[str, Name | None]:
        """None where it is up to whoever deploys it."""
        naming, reader = owners().naming, self.by
        if self.role.of in naming.unique_in_world:
            return {}
        if reader.kind.startswith("aws_"):
            found = {each: reader.provider_setting(each) for each in naming.accounts}
            return found | (
                {"region": _place(reader, "region")} if self.role.setting.is_regional else {}
            )
        within = {x: y for name in self.objects if not name.made for x, y in name.within}
        return {
            x: within[x] if x in within and not reader.names(x) else _place(reader, x)
            for x in naming.places
        }


def claims_of(reader: R, role: Role) -> Iterator[Claim[R]]:
    party, setting = role.party, role.setting
    tests = [reader.exists, *(_has_any(reader, *each) for each in party.when.items())]
    if party.inline:
        if reader.ignores(party.inline):
            return
        if not (party.unset_too and reader.runs_on(*party.unset_too)):
            tests.append(reader.is_set(party.inline))
    elif role.is_owner and all(map(reader.ignores, party.entries or [""])):
        return  # it writes once, and never again
    tests += map(reader.is_set, setting.per)
    if (exists := both(*tests)) == NEVER:
        return
    parts = [_part(reader, argument) for argument in setting.per]
    parts += [reader.contents([setting.per_block])] if setting.per_block else []
    for choices in product(*_objects(reader, role)):
        yield Claim(
            role,
            reader,
            tuple(name for name, _ in choices),
            tuple(name.identity for name in parts),
            any(name.varies for name in parts),
            both(exists, *(test for _, test in choices)),
        )


def with_makers(
    claims: Sequence[Claim[R]], of_types: Callable[[set[str]], Iterable[R]]
) -> Iterator[Claim[R]]:
    """A name that is spelled out means the object of that name which the same deployment makes."""
    loose = {claim.role.of for claim in claims if not claim.objects[0].made}
    made = {(each.kind, each.itself.text): each.itself for each in of_types(loose)} if loose else {}
    for claim in claims:
        (name,) = claim.objects
        found = None if name.made else made.get((claim.role.of, name.text))
        yield replace(claim, objects=(found,)) if found and found.is_same(name) else claim


def _objects(reader: Reader, role: Role) -> list[list[Choice]]:
    party, naming = role.party, owners().naming
    if party.inline:
        return [[(reader.itself, ALWAYS)]]
    if party.link or not role.of:
        default = [(spelled((party.link_default,), ""), ALWAYS)] if party.link_default else []
        return [reader.names(argument) or default for argument in party.link]
    skipped = (*naming.grant_contents, *naming.not_contents, *naming.places, *party.contents)
    naming_it = sorted(set(reader.arguments).difference(skipped)) if role.setting.of == "*" else []
    if naming_it:
        return list(map(reader.names, naming_it))
    default = [(reader.provider_setting("project") or DEFAULT_PROJECT, ALWAYS)]
    return [reader.names("project") or default]


def _part(reader: Reader, argument: str) -> Name:
    found = reader.names(argument)
    return found[0][0] if len(found) == 1 else reader.contents([argument])


def _place(reader: Reader, argument: str) -> Name | None:
    found = reader.names(argument)
    if len(found) > 1:
        return reader.contents([argument])
    return found[0][0] if found else reader.provider_setting(argument)


def _has_any(reader: Reader, argument: str, texts: tuple[str | None, ...]) -> Test:
    return either(
        *(negate(reader.is_set(argument)) if x is None else reader.has(argument, x) for x in texts)
    )


def _filled(template: str, reader: Reader) -> str:
    """Empty unless the code shows all that goes into it."""
    found = {name: reader.names(name) for name in fields_of(template)}
    if any(len(each) != 1 or each[0][0].varies for each in found.values()):
        return ""
    return template.format_map({name: each[0][0].shown for name, each in found.items()})
