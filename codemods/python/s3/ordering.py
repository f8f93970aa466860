"""The order that a bucket implied: what a moved setting waits for, and what waits for it."""

from __future__ import annotations

from collections.abc import Iterator

import libcst as cst

from codemods.catalogue.s3 import hazards
from codemods.catalogue.s3.dependents import NEEDS
from codemods.catalogue.s3.settings import (
    BY_ARGUMENT,
    OWNERSHIP_CONTROLS,
    PUBLIC_ACCESS_BLOCK,
    Setting,
)
from codemods.python.reading.effects import is_args_call
from codemods.python.reading.inference import NOT_LITERAL, literal
from codemods.python.reading.mappings import is_dictionary, keywords
from codemods.python.reading.values import Value
from codemods.python.s3.buckets import Bucket
from codemods.python.s3.classes import KEYWORDS, SIDE_BY_SIDE, snake
from codemods.python.s3.moves import Move
from codemods.python.sdk.calls import Resource, resource_of
from codemods.python.sdk.flow import Use

_MAX_HOPS = 3
# Where S3's own resources name a bucket whose settings they need.
_NAMES_A_BUCKET = ("bucket", "rules", "target_bucket")


def dependents(bucket: Bucket, setting: Setting) -> dict[Resource, Use]:
    """The resources that need the setting in place when they are created."""
    own = Use(Value(bucket.file, bucket.resource.call))
    named = [(each, "bucket", own) for found in bucket.side_by_side.values() for each in found]
    waiting: dict[Resource, Use] = {}
    for user, argument, use in (*bucket.flow.users, *named):
        if setting.argument in _needs(bucket, user, argument):
            waiting.setdefault(user, use)
    return waiting


def prerequisites(bucket: Bucket, move: Move) -> list[Resource]:
    """The side-by-side resources, of this bucket or one that the setting names, to wait for."""
    found = [each for kind in move.setting.waits_for for each in bucket.side_by_side.get(kind, ())]
    kinds = dict.fromkeys(
        BY_ARGUMENT[name].resource for name in NEEDS.get(move.setting.resource, ())
    )
    fields = (each for blocks in move.blocks.values() for b in blocks for each in b.fields.items())
    values = [
        value for name, inline in fields if name in _NAMES_A_BUCKET for value in inline.values
    ]
    for resource in dict.fromkeys(
        each for value in values for each in _mentioned(value, _MAX_HOPS)
    ):
        if other := bucket.buckets.of(resource):
            found += [each for kind in kinds for each in other.side_by_side.get(kind, ())]
    return list(dict.fromkeys(found))


def acl_caveat(move: Move, awaited: list[Resource]) -> str | None:
    if move.setting.argument == "acl":
        name = literal(move.value.resolved())
        may_be_public = name is NOT_LITERAL or name in hazards.PUBLIC_ACLS
    else:
        groups = move.constants("grant", "uri")
        may_be_public = any(uri is NOT_LITERAL or uri in hazards.PUBLIC_GROUPS for uri in groups)
    gates = {SIDE_BY_SIDE[resource.type]: resource.arguments for resource in awaited}
    controls, block = gates.get(OWNERSHIP_CONTROLS), gates.get(PUBLIC_ACCESS_BLOCK)
    blocks_acls = block and block.entries.get("block_public_acls")
    return hazards.acl_caveat(
        may_be_public=may_be_public,
        acls_enabled=_ownership(controls.entries.get("rule") if controls else None)
        in hazards.OWNERSHIPS_WITH_ACLS,
        public_acls_allowed=block is not None
        and not block.unread
        and (not blocks_acls or literal(blocks_acls.resolved()) in (False, None)),
    )


def _ownership(rule: Value | None) -> str | None:
    rule = rule and rule.resolved()
    if rule is None or not (is_dictionary(rule) or is_args_call(rule)):
        return None
    entries = {snake(key): value for key, value in keywords(rule).entries.items()}
    return entries["object_ownership"].string if "object_ownership" in entries else None


def _needs(bucket: Bucket, user: Resource, argument: str) -> tuple[str, ...]:
    if bucket.buckets.of(user):
        return NEEDS.get(KEYWORDS[argument].resource, ()) if argument in KEYWORDS else ()
    name = user.type.removeprefix("pulumi_aws.")
    needs = NEEDS.get(name, ()) if name != user.type else ()
    if name.startswith("s3.BucketLogging"):
        return needs if argument == "target_bucket" else ()
    return needs if not name.startswith("s3.") or argument in _NAMES_A_BUCKET else ()


def _mentioned(value: Value, hops: int) -> Iterator[Resource]:
    file = value.file
    for node in (*file.scopes.references(value.node), *file.within(value.node, cst.Attribute)):
        each = value.at(node)
        if resource := resource_of(each):
            yield resource
        elif hops and (held := each.resolved()) != each:
            yield from _mentioned(held, hops - 1)
