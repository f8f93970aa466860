"""What holds data, and which arguments replace it. An argument in a block is `block.argument`."""

import re
from functools import cache
from pathlib import Path

from msgspec import field

from codemods import catalogue
from codemods.catalogue.coexistence import coexistence
from codemods.catalogue.loading import Row, load
from codemods.catalogue.schema import Strings, VersionText


class Holder(Row, frozen=True):
    """Another value for an argument in one of the next five fields replaces the resource."""

    holds: str  # what people call it
    replaced_by: Strings = ()  # left out, it stays what it is, which the code doesn't show
    # Left out at creation, it is this; "" is none, or a made-up name. Left out later, it stays.
    created_with: dict[str, str] = field(default_factory=dict)
    defaults: dict[str, str] = field(default_factory=dict)  # left out, it is or becomes this
    only_down: Strings = ()  # only a smaller number replaces it, or false after true
    between: dict[str, tuple[Strings, ...]] = field(default_factory=dict)  # only across these sets
    formerly: dict[str, str] = field(default_factory=dict)  # another argument that may have set it
    any_spelling: Strings = ()  # case, spaces, a final dot and a leading path make no difference
    needs_off: dict[str, str] = field(default_factory=dict)  # it replaces only where this is false
    until: dict[str, VersionText] = field(default_factory=dict)  # from this provider on, in place
    if_protected: bool = False  # it counts only with `prevent_destroy`
    only_if: dict[str, str] = field(default_factory=dict)  # without these values it holds nothing
    kept_by: dict[str, str] = field(default_factory=dict)  # with one of these, deleting forgets it
    switch: str | None = None  # the input of a module that turns it off
    source: str | None = None  # in the provider's repository, for a row that no test plans

    @property
    def arguments(self) -> Strings:
        return (
            *self.created_with,
            *self.replaced_by,
            *self.defaults,
            *self.only_down,
            *self.between,
        )

    def replaces(self, name: str, was: str, now: str) -> bool:
        """Whether going from one known value of an argument to another does."""
        if name in self.only_down:
            first, second = _size(was), _size(now)
            return first is not None and second is not None and first > second
        if name in self.any_spelling:
            was, now = plainly(was), plainly(now)
        return was != now and not any(
            {was, now} <= {*group} for group in self.between.get(name, ())
        )


def plainly(text: str) -> str:
    """For an argument that has `any_spelling`."""
    return text.rpartition("/")[2].lower().replace(" ", "").removesuffix(".")


def _size(text: str) -> int | None:
    return int(text) if text.isdecimal() else {"true": 1, "false": 0}.get(text)


BY_ITS_NAME = Holder("call")  # a remote module that has no row


class Holders(Row, frozen=True):
    """holders.yaml, which explains each field."""

    types: dict[str, Holder]
    placed_by: dict[str, str]
    placeless: Strings
    made_up_names: Strings
    regenerated_by: dict[str, Strings]
    naming_inputs: Strings
    switching_inputs: Strings
    labels: Strings
    modules: dict[str, Holder]
    module_words: frozenset[str]
    plain_words: frozenset[str]

    def is_made_up(self, name: str, prefix: str | None = None) -> bool:
        """Whether it looks like a name that a Terraform provider made, which has the time in it."""
        starts = self.made_up_names if prefix is None else (prefix,)
        return name.startswith(starts) and name[-26:-8].isdecimal()

    def module(self, source: str) -> Holder | None:
        """For a registry's address or a repository's URL, less its version."""
        package, _, folder = source.rpartition("://")[2].lower().partition("//")
        *_, owner, name, provider = ["", "", *re.split("[/:]", package.removesuffix(".git"))]
        if provider.startswith("terraform-"):
            owner, (provider, _, name) = name, provider.removeprefix("terraform-").partition("-")
        elif "." in owner or ":" in source:  # a repository, of which only the last part is a name
            name = provider
        if row := self.modules.get("//".join(filter(None, [f"{owner}/{name}/{provider}", folder]))):
            return row
        words = set(re.split(r"[\W_]+", folder.rpartition("/")[2] or name))
        holds_data = words & self.module_words and words <= self.module_words | self.plain_words
        return BY_ITS_NAME if holds_data else None


def protected(kind: str) -> Holder:
    """For a type with no row. What its authors protect holds something that they need."""
    unique = (x for x in coexistence().unique_by.get(kind, ()) if x.endswith("name"))
    names = ("name",) if kind.startswith(("google_", "azurerm_")) else unique
    row = catalogue.resource(kind)
    fixed = (*(name for name in names if name not in row.in_place), *row.fixed)
    return Holder("protected resource", tuple(dict.fromkeys(fixed)), if_protected=True)


@cache
def holders() -> Holders:
    return load(Path(__file__).with_suffix(".yaml"), Holders)
