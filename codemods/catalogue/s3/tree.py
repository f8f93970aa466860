"""The vocabulary in which `shapes` says how inline fields become a resource's fields.

A tree is read against a *scope*: the bucket at first, then the inline block that an `Each` or
`Inside` entered. `name` is what to write and `source` is what to read from the scope.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum


class Kind(Enum):
    """What an inline field must hold for the provider to act on it. Null never counts."""

    VALUE = "anything"
    TEXT = "a string that isn't empty"
    FLAG = "true"
    NUMBER = "a number above zero"
    MAP = "a map with an entry"
    BLOCK = "at least one block"


@dataclass(frozen=True)
class Given:
    """Holds when the field at `path`, reached through blocks of the scope, counts as set."""

    path: tuple[str, ...]
    kind: Kind


@dataclass(frozen=True)
class When:
    """Holds when all of `given` hold and none of `absent`. `When()` always holds."""

    given: tuple[Given, ...] = ()
    absent: tuple[Given, ...] = ()


ALWAYS = When()


class Convert(Enum):
    """How a value changes on its way. `values.convert` does it for a literal."""

    ENABLED_OR_DISABLED = "a boolean to a status"
    ENABLED_OR_NULL = "a boolean to a status, or to null where it is false"
    MIDNIGHT = "a date to RFC 3339"
    URL_HOST = "a host name or URL to all but its scheme"
    URL_PROTOCOL = "a host name or URL to its scheme, or to null"


class Supplied(Enum):
    """A value that the inline form never needed, so the writer has to come up with it."""

    RULE_ID = "an id that no other rule has: `values.rule_id`"
    OWNER_ID = "the canonical user id of the provider's account"


Constant = str | int | bool | Supplied


@dataclass(frozen=True)
class Field:
    """An argument. `default` stands in for an absent or null `source`; with none, it is left out.

    With no `source` the argument is always `default`. `pulumi_name`, here and in `Group`, is set
    where the Python SDK differs.
    """

    name: str
    source: str | None
    convert: Convert | None = None
    default: Constant | None = None
    when: When = ALWAYS
    pulumi_name: str | None = None


@dataclass(frozen=True)
class Group:
    """A new single block whose body reads the same scope."""

    name: str
    body: tuple[Node, ...]
    when: When = ALWAYS
    pulumi_name: str | None = None


@dataclass(frozen=True)
class Each:
    """A block for each inline block `source`, which becomes the scope of the body.

    `many` says that the resource takes several such blocks, `source_many` that the bucket does.
    Pulumi makes those lists, under `plural` names; `BucketV2` does so for every block.
    With `spread`, the block is written once for each item of that list in the inline block, and
    in the body a `Field` whose source is `spread` reads the item.
    The bucket sends no block where its field `needs` is null, and the resource refuses one.
    """

    name: str
    source: str
    body: tuple[Node, ...]
    many: bool = False
    source_many: bool = False
    spread: str | None = None
    needs: str | None = None


@dataclass(frozen=True)
class Inside:
    """Reads the single inline block `source`, if there is one, without writing a block for it."""

    source: str
    body: tuple[Node, ...]


@dataclass(frozen=True)
class Hazard:
    """Where the code shows that `when` holds, the move is unsafe, or if `declines` not offered."""

    when: When
    reason: str
    declines: bool = False


Node = Field | Group | Each | Inside | Hazard


@dataclass(frozen=True)
class Shape:
    """A standalone resource, but for its `bucket`. Where `exists` fails there must be none."""

    exists: When
    body: tuple[Node, ...]


def plural(name: str) -> str:
    """Pulumi's name for a list of blocks."""
    return name if name.endswith("s") else f"{name}s"


def sources(body: tuple[Node, ...]) -> Iterator[str]:
    """The names that a body reads from its scope. Any other inline field has nowhere to go."""
    for node in body:
        if isinstance(node, Field | Group | Hazard):
            yield from (test.path[0] for test in node.when.given + node.when.absent)
        if isinstance(node, Group):
            yield from sources(node.body)
        elif not isinstance(node, Hazard) and node.source:
            yield node.source
