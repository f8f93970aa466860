"""The order that a bucket implied: what a moved setting waits for, and what waits for it."""

from codemods import catalogue
from codemods.catalogue.s3 import caveats, settings
from codemods.catalogue.s3.settings import BY_ARGUMENT, FACTS, Setting
from codemods.pulumi.blocks import Inline
from codemods.pulumi.buckets import KEYWORDS, SIDE_BY_SIDE, Bucket
from codemods.pulumi.expressions import UNREAD, Expression
from codemods.pulumi.extraction.translation import Translation
from codemods.pulumi.resources import Consumer, Resource
from codemods.pulumi.spelling import snake

# Where S3's own resources name a bucket whose settings they need.
_NAMES_A_BUCKET = ("bucket", "rules", "target_bucket")


def dependents(bucket: Bucket, setting: Setting) -> list[Consumer]:
    """The resources that need the setting in place when they are created."""
    named = [Consumer(each, "bucket") for found in bucket.side_by_side.values() for each in found]
    waiting: dict[Resource, Consumer] = {}
    for consumer in (*bucket.uses.consumers, *named):
        if setting.argument in _needs(bucket, consumer.resource, consumer.argument):
            waiting.setdefault(consumer.resource, consumer)
    return list(waiting.values())


def prerequisites(bucket: Bucket, setting: Setting, made: Translation) -> list[Resource]:
    """The side-by-side resources, of this bucket or one that the setting names, to wait for."""
    found = [each for kind in setting.waits_for for each in bucket.side_by_side.get(kind, ())]
    kinds = [BY_ARGUMENT[name].resource for name in catalogue.resource(setting.resource).needs]
    blocks = (block for each in made.shaper.blocks.values() for block in each)
    naming = (x for block in blocks for name, x in block.fields.items() if name in _NAMES_A_BUCKET)
    for value in (value for inline in naming for value in inline.values):
        for other in filter(None, map(bucket.buckets.of, bucket.resource.named_by(value))):
            found += [each for kind in kinds for each in other.side_by_side.get(kind, ())]
    return list(dict.fromkeys(found))


def acl_caveat(setting: Setting, made: Translation, awaited: list[Resource]) -> str | None:
    is_acl = setting.argument == "acl"
    grantees = [made.root.fields["acl"].constant] if is_acl else made.constants("grant", "uri")
    if grantees == [FACTS.default_acl]:
        return None  # The resource is there only for the day when that constant changes.
    public = (UNREAD, *(FACTS.public_acls if is_acl else FACTS.public_groups))
    gates = {SIDE_BY_SIDE[resource.type]: resource for resource in awaited}
    controls, block = map(gates.get, (settings.OWNERSHIP_CONTROLS, settings.PUBLIC_ACCESS_BLOCK))
    blocks_acls = block.arguments.get("block_public_acls") if block else None
    return caveats.acl_caveat(
        may_be_public=any(each in public for each in grantees),
        acls_enabled=controls is not None and _enables_acls(controls),
        public_acls_allowed=block is not None
        and not block.unread_arguments
        and (not blocks_acls or blocks_acls.constant in (False, None)),
    )


def keeps_private_acl(bucket: Bucket, acl: Expression) -> bool:
    """Deleting the resource leaves the live ACL, so it stays for `private` wherever S3 lets it."""
    varies = acl.literal is UNREAD and Inline((acl,)).constant != FACTS.default_acl
    controls = bucket.side_by_side.get(settings.OWNERSHIP_CONTROLS, ())
    return varies and any(map(_enables_acls, controls))


def _enables_acls(controls: Resource) -> bool:
    rule = controls.arguments.get("rule")
    fields = {snake(key): value.text for key, value in ((rule and rule.fields) or {}).items()}
    return fields.get("object_ownership") in FACTS.ownerships_with_acls


def _needs(bucket: Bucket, user: Resource, argument: str) -> tuple[str, ...]:
    if bucket.buckets.of(user):
        return catalogue.resource(KEYWORDS[argument].resource).needs if argument in KEYWORDS else ()
    if (known := catalogue.pulumi_type(user.type)) is None:
        return ()
    row = catalogue.resource(known.terraform)
    naming = (row.log_argument,) if row.log_argument else _NAMES_A_BUCKET
    return row.needs if not known.name.startswith("s3.") or argument in naming else ()
