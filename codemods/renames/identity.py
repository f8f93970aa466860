"""Which arguments say what live object a resource is, and what kind of thing it is."""

from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import cache
from typing import NamedTuple

from codemods import catalogue
from codemods.renames.model import Snapshot
from codemods.renames.values import words


class Identity(NamedTuple):
    names: tuple[str, ...]  # the arguments that together name the live object; may be none
    scopes: tuple[str, ...]  # further arguments in which one object can't differ from itself


def identity_of(resource: Snapshot) -> Identity:
    return identity_among(resource.arguments, resource.type, resource.composite)


def identity_among(paths: Iterable[str], type_: str, composite: bool) -> Identity:
    present = frozenset(x for path in paths for x in (path, path.partition(".")[0]))
    return _identity(type_, composite, present)


def gives_access(resource: Snapshot) -> bool:
    """Whether deleting it takes away someone's access."""
    kind, families = spelled_type(resource.type), catalogue.families()
    fits = _fits(kind, *families.grants, *families.access) and not _fits(kind, *families.not_access)
    return fits and not resource.composite


def is_rotated(resource: Snapshot) -> bool:
    """Whether people rename it on purpose, to get a new secret or a new random value."""
    rotated = catalogue.families().rotated
    return not resource.composite and _fits(spelled_type(resource.type), *rotated)


def is_plainly_renamed(old: Snapshot, new: Snapshot) -> bool:
    """Whether one that may be rotated shows no sign of it."""
    kind, families = spelled_type(new.type), catalogue.families()
    was, now = set(words(old.name)), set(words(new.name))
    is_secret = (was | now) & families.secret_words - set(words(kind))
    is_next = any(x in families.generation_words or x[-1].isdigit() for x in was ^ now)
    return _fits(kind, *families.seldom_rotated) and not is_secret and not is_next


@cache
def _identity(type_: str, composite: bool, present: frozenset[str]) -> Identity:
    kind, families = spelled_type(type_), catalogue.families()
    mapped = catalogue.pulumi_type(type_)
    own = catalogue.resource(mapped.terraform if mapped else kind).named_by
    inherited = (row for glob, row in families.named_by.items() if fnmatchcase(kind, glob))
    is_link = _fits(kind, *families.links) and "name" not in present
    scopes = present & families.scopes
    if composite:
        names = _own_name(present, [*kind.split("_"), kind], "_name", "_identifier")
        names = names or tuple(sorted(present & {"bucket", "identifier"}))
        scopes |= present & {"member", "role", "environment", "env", "stage"}
    elif kind.endswith("route_table_association") and "subnet_id" in present:
        names = ("subnet_id",)  # a subnet has just one
    elif not own and (is_link or _fits(kind, *families.grants)):
        linked = {path.partition(".")[0] for path in present} - families.contents
        names = tuple(sorted(linked - {"provider"}))
    elif wanted := own or next(inherited, ()):
        names = wanted if present.issuperset(wanted) else ()
        scopes |= present.intersection(wanted)
    else:
        parts = kind.split("_")
        # A thing has one policy of its own, so that is known by the thing.
        is_of_one = parts[-1] == "policy" and not present.isdisjoint(families.policy_documents)
        ends = (len(parts), len(parts) - 1)[: 1 + is_of_one]
        endings = ["_".join(parts[start:end]) for end in ends for start in range(1, end)]
        names = _own_name(present, endings, "_name", "_identifier", "_id", *["_arn"] * is_of_one)
    return Identity(names, tuple(sorted(scopes.difference(names))))


def _own_name(present: frozenset[str], nouns: list[str], *suffixes: str) -> tuple[str, ...]:
    """`name`, or one made from the type, as a Lambda function's `function_name` is."""
    spellings = ["name", *(noun + suffix for noun in nouns for suffix in suffixes)]
    return tuple(name for name in spellings if name in present)[:1]


@cache
def spelled_type(type_: str) -> str:
    """`aws:s3/bucketV2:BucketV2` and `pulumi_aws.s3.BucketV2` are both `aws_s3_bucket`."""
    if type_.count(":") == 2:
        package, module, name = type_.split(":")
        type_ = f"{package}.{module.partition('/')[0]}.{name}"
    return "_".join(word for word in words(type_) if word not in ("pulumi", "index", "v1", "v2"))


@cache
def _fits(kind: str, *globs: str) -> bool:
    return any(fnmatchcase(kind, glob) for glob in globs)
