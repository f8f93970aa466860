"""The vocabulary in which a row says how inline fields become a standalone resource's fields.

A shape is read against a *scope*: the resource at first, then the inline block that an `Each` or
`Inside` entered. `name` is what to write and `source` is what to read from the scope; a row
leaves `source` out where the two are the same.
"""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum

from msgspec import field
from msgspec.structs import force_setattr

from codemods.catalogue.loading import Row


class Kind(Enum):
    """What an inline field must hold for the provider to act on it. Null never counts."""

    VALUE = "value"  # anything
    TEXT = "text"  # a string that isn't empty
    FLAG = "flag"  # true
    NUMBER = "number"  # a number above zero
    MAP = "map"  # a map with an entry
    BLOCK = "block"  # at least one block


class When(Row, frozen=True):
    """Holds when all that it `has` is set, and nothing that it `lacks`. A dot enters a block."""

    has: dict[str, Kind] = field(default_factory=dict)
    lacks: dict[str, Kind] = field(default_factory=dict)


class Convert(Enum):
    """How a value changes on its way. `conversions.convert` does it for a literal."""

    ENABLED_OR_DISABLED = "enabled_or_disabled"  # a boolean to a status
    ENABLED_OR_NULL = "enabled_or_null"  # likewise, but to null where it is false
    MIDNIGHT = "midnight"  # a date to RFC 3339
    URL_HOST = "url_host"  # a host name or URL to all but its scheme
    URL_PROTOCOL = "url_protocol"  # a host name or URL to its scheme, or to null


class Supplied(Enum):
    """A value that the inline form never needed, so the writer has to come up with it."""

    RULE_ID = "rule_id"  # an id that no other rule has
    OWNER_ID = "owner_id"  # the canonical user id of the provider's account


class _Tagged(Row, frozen=True, tag_field="is", tag=str.lower):
    """A row says which it is: `{is: field, name: id}`."""


class Field(_Tagged, frozen=True):
    """An argument. `default` stands in for an absent or null `source`; with none, it is left out.

    With a null `source` the argument is always `default`. `pulumi_name`, here and in `Group`, is
    set where the Python SDK differs. A 0 is left out beside the field `zero_yields_to`.
    """

    name: str
    source: str | None = ""
    convert: Convert | None = None
    literal: str | int | bool | None = field(default=None, name="default")
    supplied: Supplied | None = None
    when: When = When()
    pulumi_name: str | None = None
    zero_yields_to: str = ""

    def __post_init__(self) -> None:
        force_setattr(self, "source", self.name if self.source == "" else self.source)

    @property
    def default(self) -> str | int | bool | Supplied | None:
        return self.supplied or self.literal


class Group(_Tagged, frozen=True):
    """A new single block whose body reads the same scope."""

    name: str
    body: tuple[ShapePart, ...]
    when: When = When()
    pulumi_name: str | None = None


class Each(_Tagged, frozen=True):
    """A block for each inline block `source`, which becomes the scope of the body.

    `many` says that the new resource takes several such blocks, `source_many` that the old does.
    Pulumi makes those lists, under `plural` names; `BucketV2` does so for every block.
    With `once_per`, the block is written once for each item of that list in the inline block, and
    in the body a `Field` whose source is `once_per` reads the item.
    The provider sends no inline block whose fields in `needs` are all null. The resource refuses
    such a block, or warns of it.
    """

    name: str
    body: tuple[ShapePart, ...]
    source: str = ""
    many: bool = False
    source_many: bool = False
    once_per: str | None = None
    needs: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        force_setattr(self, "source", self.source or self.name)


class Inside(_Tagged, frozen=True):
    """Reads the single inline block `source`, if there is one, without writing a block for it."""

    source: str
    body: tuple[ShapePart, ...]


class Hazard(_Tagged, frozen=True):
    """Where the code shows that `when` holds, the move is unsafe, or if `declines` not offered."""

    when: When
    reason: str
    declines: bool = False


ShapePart = Field | Group | Each | Inside | Hazard


class Shape(Row, frozen=True):
    """A standalone resource, but for its link to the old one. It is written only if `exists`."""

    exists: When
    body: tuple[ShapePart, ...]
    read_elsewhere: tuple[str, ...] = ()  # inline fields that are accounted for outside the body


def plural(name: str) -> str:
    """Pulumi's name for a list of blocks."""
    if name.endswith("y") and name[-2:-1] not in "aeiou":
        return f"{name[:-1]}ies"
    return name if name.endswith("s") else f"{name}es" if name.endswith("x") else f"{name}s"


def sources(body: tuple[ShapePart, ...]) -> Iterator[str]:
    """The names that a body reads from its scope. Any other inline field has nowhere to go."""
    for node in body:
        if isinstance(node, Field | Group | Hazard):
            yield from (path.partition(".")[0] for path in (*node.when.has, *node.when.lacks))
        if isinstance(node, Group):
            yield from sources(node.body)
        elif not isinstance(node, Hazard) and node.source:
            yield node.source


def own_list(body: tuple[ShapePart, ...]) -> Each | None:
    """The part that reads the setting itself, if that is a list of blocks."""
    inner = (own_list(part.body) for part in body if isinstance(part, Group))
    listed = (part for part in body if isinstance(part, Each) and part.source_many)
    return next(filter(None, (*listed, *inner)), None)


def supplied_in(part: Each | Group) -> set[Supplied]:
    return {each.supplied for each in part.body if isinstance(each, Field) and each.supplied}


def without_counterpart(name: str) -> str:
    return f"`{name}` has no counterpart in the standalone resource. Move this setting by hand."
