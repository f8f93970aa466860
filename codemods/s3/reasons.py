"""What both split rules say."""

from codemods.s3.settings import Setting

REVERTING = "Reverting a deployed split deletes the settings from the live bucket."

ACLS_DISABLED = (
    "a bucket created since April 2023 refuses ACLs; give it ownership controls with "
    "BucketOwnerPreferred or ObjectWriter, or replace the ACL with a policy"
)
PUBLIC_ACL_BLOCKED = (
    "a bucket created since April 2023 refuses a public ACL; give it a public access block with "
    "block_public_acls off, or replace the ACL with a policy"
)
SMALL_OBJECTS = (
    "rewriting lifecycle rules from before September 2024 stops objects under 128 KB from moving "
    "to Glacier, and the code doesn't show their age; set transition_default_minimum_object_size "
    "on the new resource to what `aws s3api get-bucket-lifecycle-configuration` reports"
)
MFA_DELETE = (
    "S3 takes versioning with MFA delete only along with a code from the root user's device; "
    "import the new resource, or set its `mfa`"
)
RULE_WITHOUT_ACTION = (
    "a lifecycle rule has no action, which the bucket pads and the standalone resource doesn't; "
    "give the rule an action or delete it"
)


def inline(setting: Setting, argument: str, resource: str) -> str:
    """A finding's message, with the argument and the resource as the language spells them."""
    return f"inline `{argument}` is deprecated; set the bucket's {setting.title} with {resource}"


def already_standalone(setting: Setting, other: str) -> str:
    return (
        f"{other} already sets the bucket's {setting.title}; "
        "make sure that it holds what you want, then delete the inline setting"
    )


def ignored(argument: str) -> str:
    return (
        f"ignore_changes covers `{argument}`, so the live setting may differ from the code and a "
        "new resource would overwrite it; move it by hand and import it"
    )


def unknown_field(name: str) -> str:
    return f"`{name}` has no counterpart in the standalone resource; move this setting by hand"


def stale_read(output: str, place: str) -> str:
    return (
        f"{place} reads the bucket's `{output}`, which goes stale once the setting moves; "
        "read it from the new resource"
    )
