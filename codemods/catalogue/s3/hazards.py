"""When S3 would not take a moved setting the way the bucket has it now."""

from collections.abc import Iterable

from codemods.catalogue.s3 import reasons

DEFAULT_ACL = "private"
"""Every bucket starts with it, and a new one refuses to have it set: it is dropped, not moved."""

PUBLIC_ACLS = frozenset({"public-read", "public-read-write", "authenticated-read"})
PUBLIC_GROUPS = frozenset(
    {
        "http://acs.amazonaws.com/groups/global/AllUsers",
        "http://acs.amazonaws.com/groups/global/AuthenticatedUsers",
    }
)
OWNERSHIPS_WITH_ACLS = frozenset({"BucketOwnerPreferred", "ObjectWriter"})

# Objects under 128 KB never moved to the other classes.
_CLASSES_FOR_SMALL_OBJECTS = frozenset({"GLACIER", "DEEP_ARCHIVE"})


def acl_caveat(*, may_be_public: bool, acls_enabled: bool, public_acls_allowed: bool) -> str | None:
    """Why a new bucket would refuse an ACL. The last two must be shown by the code."""
    if not acls_enabled:
        return reasons.ACLS_DISABLED
    return reasons.PUBLIC_ACL_BLOCKED if may_be_public and not public_acls_allowed else None


def transition_caveat(storage_classes: Iterable[str | None]) -> str | None:
    """Why rewriting transitions to these classes is unsafe. None stands for an unknown class."""
    affected = any(name is None or name in _CLASSES_FOR_SMALL_OBJECTS for name in storage_classes)
    return reasons.SMALL_OBJECTS if affected else None
