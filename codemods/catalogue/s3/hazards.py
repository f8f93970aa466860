"""When S3 would not take a moved setting the way the bucket has it now."""

from collections.abc import Iterable

from codemods.catalogue.s3 import reasons
from codemods.catalogue.s3.settings import FACTS

DEFAULT_ACL, OWNERSHIPS_WITH_ACLS = FACTS.default_acl, FACTS.ownerships_with_acls
PUBLIC_ACLS, PUBLIC_GROUPS = FACTS.public_acls, FACTS.public_groups


def acl_caveat(*, may_be_public: bool, acls_enabled: bool, public_acls_allowed: bool) -> str | None:
    """Why a new bucket would refuse an ACL. The last two must be shown by the code."""
    if not acls_enabled:
        return reasons.ACLS_DISABLED
    return reasons.PUBLIC_ACL_BLOCKED if may_be_public and not public_acls_allowed else None


def transition_caveat(storage_classes: Iterable[str | None]) -> str | None:
    """Why rewriting transitions to these classes is unsafe. None stands for an unknown class."""
    affected = {None, *FACTS.classes_for_small_objects}.intersection(storage_classes)
    return reasons.SMALL_OBJECTS if affected else None
