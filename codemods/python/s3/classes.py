"""How pulumi-aws names buckets, their inline settings and the side-by-side resources."""

import re

from codemods.catalogue.s3.settings import (
    OWNERSHIP_CONTROLS,
    PUBLIC_ACCESS_BLOCK,
    SETTINGS,
    Setting,
)
from codemods.catalogue.s3.tree import plural

S3 = "pulumi_aws.s3."
BUCKET, BUCKET_V2 = f"{S3}Bucket", f"{S3}BucketV2"
FIRST_WITH_SIDE_BY_SIDE = "5"
FIRST_WITHOUT_LEGACY = "7"

_NEVER_SUFFIXED = ("BucketPolicy", "BucketReplicationConfig")

SIDE_BY_SIDE = {
    f"{S3}BucketOwnershipControls": OWNERSHIP_CONTROLS,
    f"{S3}BucketPublicAccessBlock": PUBLIC_ACCESS_BLOCK,
    **{S3 + each.pulumi_class + end: each.resource for each in SETTINGS for end in ("", "V2")},
}
"""For each class, the Terraform type by which `codemods.catalogue.s3` knows it."""

KEYWORDS = {name: each for each in SETTINGS for name in (each.argument, plural(each.argument))}
"""`Bucket` and `BucketV2` differ in which settings are lists, and so plural."""

_LEGACY_LISTS = ("cors_rule", "grant", "lifecycle_rule", "logging")


def class_name(setting: Setting, *, suffixed: bool) -> str:
    """Versions 5 and 6 end most of these in V2; 7 has both, and deprecates that one."""
    needs_suffix = suffixed and setting.pulumi_class not in _NEVER_SUFFIXED
    return setting.pulumi_class + "V2" * needs_suffix


def legacy_keyword(setting: Setting) -> str:
    return plural(setting.argument) if setting.argument in _LEGACY_LISTS else setting.argument


def snake(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def camel(name: str) -> str:
    return name[0] + pascal(name)[1:]
