"""The settings that two resources can fight over. owners.yaml has the rows."""

import re
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Literal, NamedTuple

from msgspec import field

from codemods import catalogue
from codemods.catalogue.loading import Row, load
from codemods.catalogue.schema import Strings, VersionText, When
from codemods.gathering import grouped

ANY = "any"  # in a template, whichever of a piece's `needs` are set

_GRANT_ENDINGS = {
    "Member": "member",
    "Binding": "binding",
    "Policy": "policy",
    "AuditConfig": "audit_config",
}


class Piece(Row, frozen=True):
    """A standalone resource for each inline block, or for each item of a list in it."""

    type: str
    # Each new argument with the field that it takes. With no `inline` blocks, of the resource.
    fields: dict[str, str] = field(default_factory=dict)
    constants: dict[str, str | bool] = field(default_factory=dict)
    each: tuple[str, str] | None = None  # a new argument, and the list whose items it takes
    needs: Strings = ()  # new arguments, of which one must be set
    holds: Literal["text", "list", "flag"] = "text"  # what those are
    key: Strings = ()  # the new arguments that tell it from the other blocks' resources
    # Templates over the new arguments.
    word: str = ""  # for its name
    import_id: str = ""  # where it can't be created over the live one


class Move(Row, frozen=True):
    """To standalone resources. With no `link`, they take the place of the owner itself."""

    pieces: tuple[Piece, ...]
    link: tuple[str, str] | None = None  # their argument that names it, and its attribute for that
    from_blocks: bool = False
    dropped: Strings = ()  # arguments that have no more use, or that only old providers have
    finder: str = ""  # the command that finds the owner's id
    upgrade_row: str = ""  # whose `awaited_by` holds here too
    listed_by: Strings = ()  # types that name the new resources' objects, and fail without them

    @property
    def awaited_by(self) -> Strings:
        from codemods.catalogue.upgrades.index import built_in

        steps = built_in("aws")[self.upgrade_row].steps if self.upgrade_row else ()
        users = (kind for cure, _ in steps for kind in getattr(cure, "awaited_by", ()))
        return (*users, *self.listed_by)


class Merge(Row, frozen=True):
    """Into one resource, by joining its lists, its blocks, its statements or its bindings."""

    joins: Literal["entries", "blocks", "statements", "bindings"]
    blocks: Strings = ()
    carried: Strings = ()  # arguments that add to the setting where either has them
    caveat: str | None = None


class Party(Row, frozen=True):
    """A type that owns a setting or adds to it. A `*` in it stands for the type of the object."""

    type: str | Strings
    link: Strings = ()  # the arguments that name the object; with `inline` it is the object itself
    link_default: str = ""
    contents: Strings = ()  # with no `link`: further arguments that don't name the object
    inline: str | None = None
    unset_too: tuple[VersionText, VersionText | None] | None = None  # where it owns it even unset
    entries: Strings = ()  # the arguments that say what it puts there; else all of them do
    document: str = ""  # what an entry holds, where two of one name may differ in that
    when: When = field(default_factory=dict)
    shown: str = ""  # what it adds, as a template
    # The cures, in the order to try them.
    merge: Merge | None = None
    move: Move | None = None
    lists_others: bool = False  # it is made to name what the others add
    ignore: bool = False

    @property
    def types(self) -> Strings:
        return (self.type,) if isinstance(self.type, str) else self.type


class Setting(Row, frozen=True):
    of: str  # the type of the object that has it; "" for an account
    title: str
    owners: tuple[Party, ...]  # each writes all of it
    adders: tuple[Party, ...] = ()
    loss: str = "overwrites"
    advice: str = ""
    severity: Literal["error", "warning"] = "error"
    per: Strings = ()  # an object has one for each value of these, which `{}` in the title shows
    holds_bindings: bool = False  # its owner's argument is a Google policy
    per_block: str | None = None  # and for each form of this block
    is_regional: bool = True
    # Everyone in the account shares an object of AWS's own, so it needs no rival in sight.
    is_shared: bool = False


class Naming(Row, frozen=True):
    attributes: Strings
    by_type: dict[str, Strings]
    stand_ins: dict[str, str]
    vpc_defaults: dict[str, str]
    adopters: dict[str, tuple[str, str]]
    principal_prefix: str
    prefixes: Strings
    unique_in_world: Strings
    unique_in_account: Strings
    managed_arn: str
    managed_names: Strings
    managed_constants: Strings
    places: Strings
    accounts: Strings
    not_contents: Strings
    empty_is_unset: Strings
    grant_contents: Strings
    grant_modules: dict[str, str]
    unlisted_classes: dict[str, str]  # their tokens differ by SDK, so resources.yaml has none
    words: dict[str, str]

    def names_of(self, kind: str) -> Strings:
        """Its attributes that stand for it. The first is the argument that gives its name."""
        return (*self.by_type.get(kind, ("name",)), *self.attributes)

    def stand_in(self, kind: str) -> str | None:
        is_object = kind in self.by_type
        found = (name for glob, name in self.stand_ins.items() if fnmatchcase(kind, glob))
        return None if is_object else next(found, None)


class Owners(Row, frozen=True):
    naming: Naming
    settings: dict[str, Setting]


class Role(NamedTuple):
    """What a type is to a setting."""

    name: str
    of: str  # with any `*` filled in
    setting: Setting
    party: Party
    is_owner: bool

    @property
    def subject(self) -> tuple[str, str]:
        return self.name, self.of


@cache
def owners() -> Owners:
    return load(Path(__file__).with_suffix(".yaml"), Owners)


def all_roles() -> Iterator[tuple[str, Role]]:
    """Each with its type, or its pattern."""
    for name, setting in owners().settings.items():
        for party in (*setting.owners, *setting.adders):
            role = Role(name, setting.of, setting, party, party in setting.owners)
            yield from ((kind, role) for kind in party.types)


@cache
def _by_type() -> dict[str, list[Role]]:
    return grouped(all_roles())


@cache
def roles_of(kind: str) -> list[Role]:
    stem, _, ending = kind.rpartition("_iam_")
    patterned = _by_type().get(f"*_iam_{ending}", ()) if kind.startswith("google_") else ()
    return [*_by_type().get(kind, ()), *(role._replace(of=stem) for role in patterned)]


def fields_of(template: str) -> list[str]:
    return [name for _, name, _, _ in Formatter().parse(template) if name]


def slug(template: str, values: Mapping[str, str]) -> str:
    """A piece's `word`, fit for a name."""
    text = template.format_map({name: _word(value) for name, value in values.items()})
    return "_".join(re.findall(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+", text)).lower()


def _word(value: str) -> str:
    """An ARN, a path or a principal gives its last part."""
    last = value.replace(":", "/").rpartition("/")[2].partition("@")[0]
    return owners().naming.words.get(value) or (last if last[:1].isalpha() else value)


def terraform_words() -> Strings:
    """One of them is in each type that has a role."""
    return tuple(kind.removeprefix("*") for kind in _by_type())


@cache
def type_of_class(path: str) -> str | None:
    """Of a Pulumi class. A Google grant on a type that has no row goes by its class's words."""
    if known := catalogue.pulumi_type(path):
        return known.terraform
    stem, _, ending = path.replace("IAM", "Iam").rpartition("Iam")
    if not stem.startswith("pulumi_gcp.") or ending not in _GRANT_ENDINGS:
        return owners().naming.unlisted_classes.get(path)
    own = stem.removeprefix("pulumi_gcp.")
    known = catalogue.pulumi_type(stem)
    of = known.terraform if known else owners().naming.grant_modules.get(own, f"google_{own}")
    return f"{of}_iam_{_GRANT_ENDINGS[ending]}"


def class_words(kind: str) -> Strings:
    """One of them ends the name of each Pulumi class of a type, or of a pattern."""
    endings = (word for word, ending in _GRANT_ENDINGS.items() if kind == f"*_iam_{ending}")
    named = (each.name.rpartition(".")[2] for each in catalogue.pulumi_types(kind))
    return (*named, *(mark + word for word in endings for mark in ("IAM", "Iam")))
