"""When S3 would not take a moved setting as the bucket has it, and what both split rules say."""

from collections.abc import Iterable, Iterator

from codemods.catalogue.s3.settings import FACTS, FaultyReleases, Setting
from codemods.engine.versions import TITLES, Versions

REVERTING = "Reverting a deployed split deletes the settings from the live bucket."

BACK_TO_PRIVATE = (
    "An ACL resource exists only while the ACL isn't private, and deleting one leaves the live ACL "
    "as it is. To make such a bucket private later, also run `aws s3api put-bucket-acl`."
)

ACLS_DISABLED = (
    "A bucket created since April 2023 refuses ACLs. Give it ownership controls with "
    "BucketOwnerPreferred or ObjectWriter, or replace the ACL with a policy."
)
PUBLIC_ACL_BLOCKED = (
    "A bucket created since April 2023 refuses a public ACL. Give it a public access block with "
    "block_public_acls off, or replace the ACL with a policy."
)
SMALL_OBJECTS = (
    "Rewriting lifecycle rules from before September 2024 stops objects under 128 KB from moving "
    "to Glacier, and the code doesn't show their age. Set transition_default_minimum_object_size "
    "on the new resource to what `aws s3api get-bucket-lifecycle-configuration` reports."
)
TAGGED_TRANSITION = (
    "The provider adds a size filter of 0 to a lifecycle rule with tags, so objects under 128 KB "
    "start to move too. To keep them where they are, set object_size_greater_than in its filter."
)


def acl_caveat(*, may_be_public: bool, acls_enabled: bool, public_acls_allowed: bool) -> str | None:
    """Why a new bucket would refuse an ACL. The last two must be shown by the code."""
    if not acls_enabled:
        return ACLS_DISABLED
    return PUBLIC_ACL_BLOCKED if may_be_public and not public_acls_allowed else None


def transition_caveat(storage_classes: Iterable[str | None]) -> str | None:
    """Why rewriting transitions to these classes is unsafe. None stands for an unknown class."""
    affected = {None, *FACTS.classes_for_small_objects}.intersection(storage_classes)
    return SMALL_OBJECTS if affected else None


def release_caveat(resource: str, provider: Versions) -> str | None:
    """Why the resource can't be trusted on the release that seems to be in use."""
    for fault, (first, mended) in _faults(resource, provider):
        if provider.likely_in(first, mended):
            return (
                f"{_misbehaviour(fault, provider)}, and {(provider.overridden or provider).origin} "
                f"points there. First upgrade to {mended} or later, and raise the floor to it."
            )
    return None


def release_note(resource: str, provider: Versions) -> str | None:
    """For a range that only spans faulty releases, and whose newest is sound."""
    for fault, (first, mended) in _faults(resource, provider):
        if provider.admits(first, mended) and not provider.likely_in(first, mended):
            return (
                f"{_misbehaviour(fault, provider)}. The version range admits that and nothing "
                f"locks it: deploy the split with {mended} or later."
            )
    return None


def _faults(resource: str, provider: Versions) -> Iterator[tuple[FaultyReleases, tuple[str, str]]]:
    for fault in FACTS.faulty_releases:
        if fault.resource == resource and provider.name in fault.versions:
            yield fault, fault.versions[provider.name]


def _misbehaviour(fault: FaultyReleases, provider: Versions) -> str:
    first, mended = fault.versions[provider.name]
    title = next(setting.title for setting in FACTS.settings if setting.resource == fault.resource)
    return (
        f"On {TITLES[provider.name]} from {first} until {mended}, the resource for a bucket's "
        f"{title} {fault.harm}"
    )


def inline(setting: Setting, argument: str, resource: str) -> str:
    """A finding's message, with the argument and the resource as the language spells them."""
    return f"Inline `{argument}` is deprecated: set the bucket's {setting.title} with {resource}."


def already_standalone(setting: Setting, other: str) -> str:
    return (
        f"{other} already sets the bucket's {setting.title}. "
        "Make sure that it holds what you want, then delete the inline setting."
    )


def ignored(argument: str) -> str:
    return (
        f"ignore_changes covers `{argument}`, so the live setting may differ from the code and a "
        "new resource would overwrite it. Move it by hand and import it."
    )


def stale_read(output: str, place: str) -> str:
    return (
        f"{place} reads the bucket's `{output}`, which goes stale once the setting moves. "
        "Read it from the new resource."
    )
