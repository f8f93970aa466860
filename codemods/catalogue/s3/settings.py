"""The settings that a bucket can hold inline, and the resource that takes each one over."""

from typing import NamedTuple

OWNERSHIP_CONTROLS = "aws_s3_bucket_ownership_controls"
PUBLIC_ACCESS_BLOCK = "aws_s3_bucket_public_access_block"


class Setting(NamedTuple):
    argument: str
    """The bucket's argument or block. The bucket's output of that name goes stale on a split."""
    title: str
    """What messages call it."""
    resource: str
    """The standalone resource type. `acl` and `grant` share one."""
    pulumi_class: str
    """That resource's class in pulumi-aws 7."""
    undone_on_v3: bool = False
    """Provider 3.x removes what the standalone resource set, unless the bucket ignores it."""
    waits_for: tuple[str, ...] = ()
    """Resource types on the same bucket that must be in place first."""


_VERSIONING = "aws_s3_bucket_versioning"
_ACL_GATES = (OWNERSHIP_CONTROLS, PUBLIC_ACCESS_BLOCK)

# A setting comes after those that it waits for.
SETTINGS = (
    Setting("acl", "ACL", "aws_s3_bucket_acl", "BucketAcl", waits_for=_ACL_GATES),
    Setting(
        "grant", "grants", "aws_s3_bucket_acl", "BucketAcl", undone_on_v3=True, waits_for=_ACL_GATES
    ),
    Setting(
        "policy", "policy", "aws_s3_bucket_policy", "BucketPolicy", waits_for=(PUBLIC_ACCESS_BLOCK,)
    ),
    Setting("versioning", "versioning", _VERSIONING, "BucketVersioning"),
    Setting(
        "server_side_encryption_configuration",
        "encryption",
        "aws_s3_bucket_server_side_encryption_configuration",
        "BucketServerSideEncryptionConfiguration",
        undone_on_v3=True,
    ),
    Setting("logging", "logging", "aws_s3_bucket_logging", "BucketLogging", undone_on_v3=True),
    Setting(
        "lifecycle_rule",
        "lifecycle rules",
        "aws_s3_bucket_lifecycle_configuration",
        "BucketLifecycleConfiguration",
        undone_on_v3=True,
        waits_for=(_VERSIONING,),
    ),
    Setting(
        "cors_rule",
        "CORS rules",
        "aws_s3_bucket_cors_configuration",
        "BucketCorsConfiguration",
        undone_on_v3=True,
    ),
    Setting(
        "website",
        "website",
        "aws_s3_bucket_website_configuration",
        "BucketWebsiteConfiguration",
        undone_on_v3=True,
    ),
    Setting(
        "replication_configuration",
        "replication",
        "aws_s3_bucket_replication_configuration",
        "BucketReplicationConfig",
        undone_on_v3=True,
        waits_for=(_VERSIONING,),
    ),
    Setting(
        "object_lock_configuration",
        "object lock",
        "aws_s3_bucket_object_lock_configuration",
        "BucketObjectLockConfiguration",
        undone_on_v3=True,
        waits_for=(_VERSIONING,),
    ),
    Setting(
        "acceleration_status",
        "acceleration",
        "aws_s3_bucket_accelerate_configuration",
        "BucketAccelerateConfiguration",
    ),
    Setting(
        "request_payer",
        "request payer",
        "aws_s3_bucket_request_payment_configuration",
        "BucketRequestPaymentConfiguration",
    ),
)

BY_ARGUMENT = {setting.argument: setting for setting in SETTINGS}

WEBSITE_OUTPUTS = ("website_endpoint", "website_domain")
"""Outputs that go stale on the bucket and that the website resource has under the same names."""
