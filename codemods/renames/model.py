"""What the matcher is given, and what it answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple


class Code(NamedTuple):
    """A piece of an expression whose value can't be read, free of formatting and comments."""

    text: str


class Ref(NamedTuple):
    """A use of the `Snapshot` with this key, in the same version of the code."""

    key: str
    attribute: str = ""
    default: str | None = None  # what it comes to, unless a deployment overrides it


# An expression as a sequence, in which `str` is literal text, also inside a call:
# f"sa:{account.email}" is ("sa:", Ref("account", "email")). Build one with `joined`.
Form = tuple[str | Code | Ref, ...]


def joined(*parts: str | Code | Ref) -> Form:
    """One value, however its text was cut into pieces."""
    merged: list[str | Code | Ref] = []
    for part in parts:
        if isinstance(part, str) and merged and isinstance(merged[-1], str):
            merged[-1] += part
        elif part != "":
            merged.append(part)
    return tuple(merged)


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A resource, a module call or a component, in one version of the code."""

    # What the engine knows it by. A key that is in both versions has not been renamed.
    key: str
    # `aws_s3_bucket`, `aws:s3/bucket:Bucket` or `pulumi_aws.s3.Bucket`: only the words count.
    type: str
    # The name that its author gave it.
    name: str
    # How messages call it.
    label: str
    # Under snake_case paths, nested ones dotted: "bucket", "tags.Name", "metadata.name".
    # Leave out what is null and what only steers the engine, such as `depends_on`.
    arguments: Mapping[str, Form]
    # Only resources of one family are paired. Empty means the type.
    family: str = ""
    # Its file, by today's path.
    place: str = ""
    # A module call or a component, and the types inside it where those can be read.
    composite: bool = False
    holds: frozenset[str] | None = None
    # An output, export, variable or look-up: followed through renames but never reported.
    stateless: bool = False
    # Arguments that its adapter judges: leaving one out is no edit, and only the paths below it
    # can show another object. In Pulumi, `provider` may as well be inherited.
    inheritable: tuple[str, ...] = ()

    @property
    def kind(self) -> str:
        return self.family or self.type


@dataclass(frozen=True)
class Rename:
    old: Snapshot
    new: Snapshot
    differences: tuple[str, ...]  # the arguments that were edited as well
    caveat: str | None  # why a fix is unsafe


class Problem(Enum):
    TIE = auto()
    SWAP = auto()
    NAME_IN_USE = auto()  # the old name now belongs to something else
    NAME_TAKEN = auto()  # the new name used to belong to something else
    ABSORBED = auto()  # a component or module call appeared in its place


@dataclass(frozen=True)
class Unpaired:
    """A resource that is at risk, and for which no fix is right. Report it at `candidates[0]`."""

    old: Snapshot
    candidates: Sequence[Snapshot]
    problem: Problem


class Matches(NamedTuple):
    renames: list[Rename]
    unpaired: list[Unpaired]
    uncompared: list[Snapshot]  # gone, and among too many of their kind to be compared with all
