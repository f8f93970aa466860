"""For each inline setting of a bucket: move it, or say why not."""

from collections.abc import Iterator

from codemods.catalogue.s3 import caveats
from codemods.catalogue.s3.settings import BY_ARGUMENT, FACTS, SETTINGS, Setting
from codemods.engine.findings import Declined, Finding, Fix, Note
from codemods.engine.markers import silenced
from codemods.engine.versions import Versions
from codemods.pulumi.buckets import BUCKET, FIRST_WITHOUT_LEGACY, Bucket
from codemods.pulumi.expressions import UNREAD, May
from codemods.rules.s3_split.pulumi.ordering import keeps_private_acl
from codemods.rules.s3_split.pulumi.split import Split, class_for

_VERSIONING, _REPLICATION = BY_ARGUMENT["versioning"], BY_ARGUMENT["replication_configuration"]
_ACL, _GRANT = BY_ARGUMENT["acl"], BY_ARGUMENT["grant"]
_REPLICATION_STAYS = (
    "Replication stays inline, and a new bucket would set it up before versioning and fail. "
    "Move `replication_configuration` first."
)


def inline_settings(buckets: list[Bucket], versions: Versions) -> Iterator[Finding | Note]:
    if not versions.admits(FIRST_WITHOUT_LEGACY):  # The legacy bucket deprecates nothing.
        buckets = [each for each in buckets if each.resource.type != BUCKET]
    if buckets and not versions.newest_in(FACTS.pulumi_standalone_since):
        yield Note("Buckets can't be split below pulumi-aws 5. Upgrade to 7 first.")
        return
    suffixed = not versions.within(FIRST_WITHOUT_LEGACY)
    caveat = None if suffixed else versions.caveat(FIRST_WITHOUT_LEGACY)
    naming_others = {BY_ARGUMENT["logging"], _REPLICATION}
    # A pass moves one setting of each bucket. Those that wait for others go first, so that each
    # new resource lands above the ones that need it.
    for bucket in sorted(buckets, key=lambda each: naming_others.isdisjoint(each.inline)):
        if bucket.resource.type == BUCKET and (suffixed or versions.unconstrained):
            yield _legacy(bucket, versions)
            continue
        for setting in filter(bucket.inline.__contains__, reversed(SETTINGS)):
            fix = _fix(bucket, setting, versions, suffixed, caveat)
            cure = f"`{class_for(setting, suffixed=suffixed).rpartition('.')[2]}`"
            keyword, value = bucket.inline[setting]
            message = caveats.inline(setting, bucket.dialect.name(keyword), cure)
            yield bucket.resource.finding(message, fix, value)
            if fix.edits:
                yield from _notes(bucket, setting, versions)


def _notes(bucket: Bucket, setting: Setting, versions: Versions) -> Iterator[Note]:
    yield Note(caveats.REVERTING)
    if note := caveats.release_note(setting.resource, versions):
        yield Note(note)
    _, value = bucket.inline[setting]
    varies = value.literal is UNREAD and value.may != May.OUTPUT
    if setting is _ACL and varies and not keeps_private_acl(bucket, value):
        yield Note(caveats.BACK_TO_PRIVATE)


def _fix(
    bucket: Bucket, setting: Setting, versions: Versions, suffixed: bool, caveat: str | None
) -> Fix:
    settings = [setting]
    if setting is _VERSIONING and _REPLICATION in bucket.inline:
        replication = _fix(bucket, _REPLICATION, versions, suffixed, caveat)
        if replication.safety == "none" or _is_silenced(bucket, _REPLICATION):
            return Fix.declined(bucket.dialect.worded(_REPLICATION_STAYS))
        settings.append(_REPLICATION)
    try:
        _require_movable(bucket, setting)
        return Split(bucket, versions, suffixed=suffixed).fix(settings, caveat)
    except Declined as reason:
        return Fix.declined(str(reason))


def _require_movable(bucket: Bucket, setting: Setting) -> None:
    keyword, worded = bucket.inline[setting][0], bucket.dialect.worded
    if others := bucket.side_by_side.get(setting.resource):
        raise Declined(caveats.already_standalone(setting, others[0].address))
    if bucket.covers("ignore_changes", setting):
        raise Declined(worded(caveats.ignored(keyword)))
    if bucket.covers("replace_on_changes", setting):
        raise Declined(
            worded(f"`replace_on_changes` covers `{keyword}`, so moving it may replace the bucket.")
            + " Take it out of that list first."
        )
    if None in bucket.option_names("ignore_changes"):
        raise Declined(
            worded(f"The code doesn't show whether `ignore_changes` covers `{keyword}`.")
            + " Spell the list out."
        )
    has_both = {_ACL, _GRANT} <= bucket.inline.keys() and setting in (_ACL, _GRANT)
    if has_both and bucket.inline[_ACL][1].literal != FACTS.default_acl:
        raise Declined(
            "`acl` and `grants` share one resource. Keep one of them, or move both by hand."
        )


def _is_silenced(bucket: Bucket, setting: Setting) -> bool:
    _, value = bucket.inline[setting]
    source = bucket.buckets.program.project.source(value.path)
    return silenced(source, value.line, "pulumi-s3-split")


def _legacy(bucket: Bucket, versions: Versions) -> Finding:
    """For a bucket that may be the legacy one or today's."""
    package = bucket.dialect.package("pulumi-aws")
    keywords = ", ".join(
        f"`{bucket.dialect.name(keyword)}`" for keyword, _ in bucket.inline.values()
    )
    why = (
        "nothing says which is in use"
        if versions.unconstrained
        else f"{versions.origin} admits both"
    )
    return bucket.resource.finding(
        f"From pulumi-aws 7 on, this bucket's inline settings are deprecated: {keywords}.",
        Fix.declined(
            "Before 7, `Bucket` is a legacy resource that deletes a live setting as soon as it is "
            f"removed, and {why}. If you deploy with 5 or 6, require {package}<7: the settings "
            f"are fine there. Once you have deployed with 7, require {package}>=7 to get a fix. "
            "--assume-version pulumi-aws=VERSION does either."
        ),
    )
