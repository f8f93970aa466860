"""The settings that a bucket can hold inline, and the resource that takes each one over."""

from pathlib import Path

from codemods.catalogue.loading import Row, load
from codemods.catalogue.schema import Strings, VersionText

BUCKET = "aws_s3_bucket"
OWNERSHIP_CONTROLS = "aws_s3_bucket_ownership_controls"
PUBLIC_ACCESS_BLOCK = "aws_s3_bucket_public_access_block"


class Setting(Row, frozen=True):
    argument: str  # the bucket's argument or block; its output of that name goes stale on a split
    title: str  # what messages call it
    resource: str  # the standalone resource type; `acl` and `grant` share one
    since: VersionText | None = None  # of the provider, where the resource is older than the rest
    undone_on_v3: bool = False  # provider 3 removes what that has set, unless the bucket ignores it
    waits_for: Strings = ()  # resource types on the same bucket that must be in place first
    outputs: Strings = ()  # more that go stale on the bucket, and that the resource has instead
    legacy_list: bool = False  # Pulumi's legacy bucket takes a list, under the plural name


class FaultyReleases(Row, frozen=True):
    """Releases on which a standalone resource misbehaves, and the inline setting doesn't."""

    resource: str
    versions: dict[str, tuple[VersionText, VersionText]]  # by package: the first, and the mended
    harm: str  # what the resource does there


class S3Facts(Row, frozen=True):
    settings: tuple[Setting, ...]
    faulty_releases: tuple[FaultyReleases, ...]
    default_acl: str
    public_acls: frozenset[str]
    public_groups: frozenset[str]
    ownerships_with_acls: frozenset[str]
    classes_for_small_objects: frozenset[str]
    pulumi_standalone_since: VersionText


FACTS = load(Path(__file__).with_name("settings.yaml"), S3Facts)
SETTINGS = FACTS.settings
BY_ARGUMENT = {setting.argument: setting for setting in SETTINGS}
WEBSITE_OUTPUTS = BY_ARGUMENT["website"].outputs
