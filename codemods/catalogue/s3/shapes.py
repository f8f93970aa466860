"""How each inline setting becomes its resource, so that S3 is sent the same request."""

from codemods.catalogue.s3 import reasons
from codemods.catalogue.s3.tree import (
    Convert,
    Each,
    Field,
    Given,
    Group,
    Hazard,
    Inside,
    Kind,
    Node,
    Shape,
    Supplied,
    When,
)


def _same(*names: str) -> tuple[Field, ...]:
    return tuple(Field(name, name) for name in names)


def _kept(name: str, *body: Node) -> Each:
    return Each(name, name, body)


def _repeated(name: str, source: str, *body: Node) -> Each:
    return Each(name, source, body, many=True, source_many=True)


def _test(kind: Kind, *path: str) -> Given:
    return Given(path, kind)


def _if(kind: Kind, *path: str) -> When:
    return When(given=(Given(path, kind),))


def _unless(*tests: Given) -> When:
    return When(absent=tests)


def _unwrapped(block: str, *body: Node) -> Shape:
    return Shape(_if(Kind.BLOCK, block), (Inside(block, body),))


def _argument(name: str, source: str, kind: Kind = Kind.VALUE) -> Shape:
    return Shape(_if(kind, source), (Field(name, source),))


_STATUS = Field("status", "enabled", Convert.ENABLED_OR_DISABLED)

_FILTER = (
    Field("prefix", "prefix", when=_unless(_test(Kind.MAP, "tags"))),
    Group("and", _same("prefix", "tags"), _if(Kind.MAP, "tags"), pulumi_name="and_"),
)

_GRANTEE = Group("grantee", _same("id", "type", "uri"))
_GRANT = Each(
    "grant",
    "grant",
    (_GRANTEE, Field("permission", "permissions")),
    many=True,
    source_many=True,
    spread="permissions",
)
_OWNER = Group("owner", (Field("id", None, default=Supplied.OWNER_ID),))

# Off is no resource: "Suspended" would change a bucket that was never versioned, and "Disabled"
# is refused for one that was.
_VERSIONING = Shape(
    _if(Kind.FLAG, "versioning", "enabled"),
    (
        Each(
            "versioning_configuration",
            "versioning",
            (
                Field("status", None, default="Enabled"),
                Field("mfa_delete", "mfa_delete", Convert.ENABLED_OR_NULL),
                Hazard(_if(Kind.FLAG, "mfa_delete"), reasons.MFA_DELETE),
            ),
        ),
    ),
)

_ENCRYPTION_RULE = Each(
    "rule",
    "rule",
    (
        *_same("bucket_key_enabled"),
        _kept(
            "apply_server_side_encryption_by_default", *_same("sse_algorithm", "kms_master_key_id")
        ),
    ),
    many=True,
)

# The bucket sends only the first of date, days and the delete marker; the resource sends them all.
_DATE = _test(Kind.VALUE, "date")
_DATE_OR_DAYS = (
    Field("date", "date", Convert.MIDNIGHT, when=When(given=(_DATE,))),
    Field("days", "days", when=_unless(_DATE)),
)
_ABORT_DAYS = "abort_incomplete_multipart_upload_days"
_OLD_VERSIONS = "noncurrent_version_expiration"
_ACTIONS = ("expiration", "transition", _OLD_VERSIONS, "noncurrent_version_transition")
_LIFECYCLE_RULE = _repeated(
    "rule",
    "lifecycle_rule",
    Field("id", "id", default=Supplied.RULE_ID),
    _STATUS,
    Group("filter", _FILTER),
    Group(
        "abort_incomplete_multipart_upload",
        (Field("days_after_initiation", _ABORT_DAYS),),
        _if(Kind.NUMBER, _ABORT_DAYS),
    ),
    _repeated(
        "transition",
        "transition",
        _DATE_OR_DAYS[0],
        Field("days", "days", default=0, when=_unless(_DATE)),
        *_same("storage_class"),
    ),
    _kept(
        "expiration",
        *_DATE_OR_DAYS,
        Field(
            "expired_object_delete_marker",
            "expired_object_delete_marker",
            when=_unless(_DATE, _test(Kind.NUMBER, "days")),
        ),
    ),
    _repeated(
        "noncurrent_version_transition",
        "noncurrent_version_transition",
        Field("noncurrent_days", "days", default=0),
        *_same("storage_class"),
    ),
    Each(_OLD_VERSIONS, _OLD_VERSIONS, (Field("noncurrent_days", "days"),), needs="days"),
    Hazard(
        _unless(_test(Kind.NUMBER, _ABORT_DAYS), *(_test(Kind.BLOCK, name) for name in _ACTIONS)),
        reasons.RULE_WITHOUT_ACTION,
        declines=True,
    ),
)

_REDIRECT = "redirect_all_requests_to"
_WEBSITE = _unwrapped(
    "website",
    Field("routing_rules", "routing_rules", pulumi_name="routing_rule_details"),
    # A website has either an index or a redirect.
    Group(
        "index_document", (Field("suffix", "index_document"),), _unless(_test(Kind.TEXT, _REDIRECT))
    ),
    Group("error_document", (Field("key", "error_document"),), _if(Kind.TEXT, "error_document")),
    Group(
        _REDIRECT,
        (
            Field("host_name", _REDIRECT, Convert.URL_HOST),
            Field("protocol", _REDIRECT, Convert.URL_PROTOCOL),
        ),
        _if(Kind.TEXT, _REDIRECT),
    ),
)

_ON_BY_DEFAULT = Field("status", "status", default="Enabled")
_MINUTES = (Field("minutes", "minutes", default=15),)
_DESTINATION = _kept(
    "destination",
    *_same("bucket", "storage_class"),
    Field("account", "account_id"),
    _kept("access_control_translation", *_same("owner")),
    Group(
        "encryption_configuration",
        _same("replica_kms_key_id"),
        _if(Kind.TEXT, "replica_kms_key_id"),
    ),
    _kept("replication_time", _ON_BY_DEFAULT, Group("time", _MINUTES)),
    _kept("metrics", _ON_BY_DEFAULT, Group("event_threshold", _MINUTES)),
)

# A filter selects the second version of S3's replication schema. The bucket sends the priority and
# the delete marker status only in that one, and the rule's own prefix only in the first.
_FILTERED = _if(Kind.BLOCK, "filter")
_REPLICATION_RULE = _repeated(
    "rule",
    "rules",
    *_same("id", "status"),
    Field("priority", "priority", when=_FILTERED),
    Field("prefix", "prefix", when=_unless(*_FILTERED.given)),
    _kept("filter", *_FILTER),
    Group(
        "delete_marker_replication",
        (Field("status", "delete_marker_replication_status", default="Disabled"),),
        _FILTERED,
    ),
    _kept("source_selection_criteria", _kept("sse_kms_encrypted_objects", _STATUS)),
    _DESTINATION,
)

# Only the default retention moves. Whether the bucket has object lock at all is fixed when it is
# created, so the block's `object_lock_enabled = "Enabled"` becomes the bucket's own flag.
LOCK_FLAG = "object_lock_enabled"
LOCKED = _if(Kind.VALUE, "object_lock_configuration", LOCK_FLAG)
_RETENTION = _kept("rule", _kept("default_retention", *_same("mode", "days", "years")))
_OBJECT_LOCK = Shape(
    _if(Kind.BLOCK, "object_lock_configuration", "rule"),
    (Inside("object_lock_configuration", (_RETENTION,)),),
)

_CORS_FIELDS = _same(
    "allowed_headers", "allowed_methods", "allowed_origins", "expose_headers", "max_age_seconds"
)

SHAPES = {
    "acl": _argument("acl", "acl"),
    "grant": Shape(_if(Kind.BLOCK, "grant"), (Group("access_control_policy", (_GRANT, _OWNER)),)),
    "policy": _argument("policy", "policy", Kind.TEXT),
    "versioning": _VERSIONING,
    "server_side_encryption_configuration": _unwrapped(
        "server_side_encryption_configuration", _ENCRYPTION_RULE
    ),
    "logging": _unwrapped(
        "logging", *_same("target_bucket"), Field("target_prefix", "target_prefix", default="")
    ),
    "lifecycle_rule": Shape(_if(Kind.BLOCK, "lifecycle_rule"), (_LIFECYCLE_RULE,)),
    "cors_rule": Shape(
        _if(Kind.BLOCK, "cors_rule"), (_repeated("cors_rule", "cors_rule", *_CORS_FIELDS),)
    ),
    "website": _WEBSITE,
    "replication_configuration": _unwrapped(
        "replication_configuration", *_same("role"), _REPLICATION_RULE
    ),
    "object_lock_configuration": _OBJECT_LOCK,
    "acceleration_status": _argument("status", "acceleration_status"),
    "request_payer": _argument("payer", "request_payer"),
}
"""By `Setting.argument`."""

READ_ELSEWHERE = {"versioning": ("enabled",), "object_lock_configuration": (LOCK_FLAG,)}
"""Fields of an inline block that no body reads, and yet are accounted for."""
