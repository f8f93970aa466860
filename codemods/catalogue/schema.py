"""What the rows may say. An argument inside a block is written `block.argument`."""

from typing import Annotated

from msgspec import Meta, field

from codemods.catalogue.loading import Row

Strings = tuple[str, ...]
# Each argument has one of its values, where None is absent. A list has all of them.
When = dict[str, tuple[str | None, ...]]
VersionText = Annotated[str, Meta(pattern=r"^\d+(\.\d+){0,2}$")]


class HeldBy(Row, frozen=True):
    """What holds on to a resource, so that AWS won't delete it."""

    types: Strings  # how their types start
    arguments: Strings  # a part of the name of the argument that holds on to it


class Autoscaled(Row, frozen=True):
    spelled: str = "{name}"  # how an autoscaler names it; arguments are in braces
    defaults: dict[str, str] = field(default_factory=dict)  # for those arguments
    dimensions: dict[str, str] = field(default_factory=dict)  # the argument that each one drives
    tags: dict[str, str] = field(default_factory=dict)  # likewise, by a tag that hands it over
    tag_block: str = "tag"
    # Blocks that have capacities of their own, and what comes before a block's name in `spelled`.
    blocks: dict[str, str] = field(default_factory=dict)
    unless: dict[str, str] = field(default_factory=dict)  # values that leave nothing to scale
    reset_if_absent: Strings = ()


class ScalingTarget(Row, frozen=True):
    """Opens one `dimension` of what its argument `naming` names to scalers. It scales nothing."""

    naming: str
    dimension: str


class Scaler(Row, frozen=True):
    """Drives the resource of type `target` that its argument `naming` names."""

    target: str
    naming: str
    argument: str | None = None  # None where that resource is a scaling target, which says
    moves_bounds: bool = False
    idle: tuple[When, ...] = ()  # the cases in which it sets nothing
    paused: tuple[When, ...] = ()  # likewise, by the arguments of what it drives
    needs_alarm: tuple[When, ...] = ()  # the cases in which something else must run it


class ResourceType(Row, frozen=True):
    """A row of resources.yaml. A field that is left out is not known, rather than not so."""

    pulumi: Annotated[str, Meta(pattern=r"^\w+\.\w+$")] | None = None  # `module.Class`
    since: VersionText = "0"  # the first major version of the SDK whose last release has that class
    v2_until: VersionText | None = None  # before this SDK the class ends in V2; then it has both
    legacy: bool = False  # before `v2_until`, the name without V2 is an older implementation
    pulumi_names: dict[str, str] = field(default_factory=dict)  # of arguments, where they differ
    v2_names: dict[str, str] = field(default_factory=dict)  # where the V2 class differs further
    deletes_first_since: VersionText | None = None  # the SDK from which that is Pulumi's default

    named_by: Strings = ()  # the arguments that together say which live object it is
    name_limit: int | None = None
    fixed: Strings = ()  # more attributes that only a replacement changes
    in_place: Strings = ()  # arguments that are updated without a replacement

    held_by: HeldBy | None = None
    lets_go: bool = False  # it is replaced along with what it uses, so it lets go in time
    passes_on: bool = False  # what reads it is using the resource that it reads

    needs: Strings = ()  # the settings of a bucket that must be in place when it is created
    log_argument: str | None = None  # it needs them only of the bucket that this names

    autoscaled: Autoscaled | None = None
    scaling_target: ScalingTarget | None = None
    scales: Scaler | None = None
    bounds: Strings = ()  # the least and the most that scalers may set
    muted: tuple[When, ...] = ()  # the cases in which an alarm runs no scaler
    goes_by_name: bool = False  # where others name it, its id, ARN and name all stand for it

    update_fails: tuple[VersionText, VersionText] | None = None  # from the first, until the second
    # Each `type` that the policy may have, and why two of that type can't overlap, if they can't.
    policy_types: dict[str, str | None] = field(default_factory=dict)


class FirstVersions(Row, frozen=True):
    """The first version of the AWS provider with each behaviour."""

    s3_standalone: VersionText
    s3_inline_refused: VersionText
    s3_lock_flag: VersionText
    s3_inline_deprecated: VersionText
    s3_routing_rules: VersionText
    s3_size_filter: VersionText
    region_argument: VersionText
    opensearch_policy_updates: VersionText


class General(Row, frozen=True):
    """general.yaml, which explains each field."""

    aws_since: FirstVersions
    pure_data_sources: Strings
    identity_attributes: Strings
    never_secret: Strings
    identity_endings: Strings
    moving_marks: Strings
    holding_module_inputs: Strings
    modules_without_resources: Strings
    pulumi_packages: dict[str, str]
    pulumi_majors_ahead: dict[str, int]
    pulumi_tied_packages: dict[str, dict[VersionText, dict[str, VersionText]]]
    pulumi_component_packages: Strings
    pulumi_text_enums: Strings
    pulumi_former_modules: dict[str, str]
    pulumi_twin_modules: dict[str, str]
    pulumi_versioned_packages: Strings
    pulumi_unaliased_versions: Strings
    kubernetes_groups: Strings
    pulumi_types_by_argument: dict[str, str]
    gcp_iam_class_endings: Strings


class Families(Row, frozen=True):
    """families.yaml, which explains each field."""

    named_by: dict[str, Strings]
    scopes: frozenset[str]
    optional_identity: frozenset[str]
    grants: Strings
    links: Strings
    contents: frozenset[str]
    policy_documents: frozenset[str]
    access: Strings
    not_access: Strings
    rotated: Strings
    seldom_rotated: Strings
    secret_words: frozenset[str]
    generation_words: frozenset[str]
