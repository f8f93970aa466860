"""For each inline setting of a bucket: move it, or say why not."""

from codemods.catalogue.s3 import hazards, reasons
from codemods.catalogue.s3.settings import BY_ARGUMENT, Setting
from codemods.engine.findings import Fix
from codemods.engine.markers import silenced
from codemods.engine.source import Source
from codemods.pulumi.declined import Declined
from codemods.python.reading.inference import literal
from codemods.python.s3.buckets import Bucket
from codemods.python.s3.names import Names
from codemods.python.s3.split import Split

_VERSIONING, _REPLICATION = BY_ARGUMENT["versioning"], BY_ARGUMENT["replication_configuration"]
_ACL, _GRANT = BY_ARGUMENT["acl"], BY_ARGUMENT["grant"]
_REPLICATION_STAYS = (
    "Replication stays inline, and a new bucket would set it up before versioning and fail. "
    "Move `replication_configuration` first."
)


def fix_for(
    bucket: Bucket, setting: Setting, names: Names, *, suffixed: bool, caveat: str | None
) -> Fix:
    settings = [setting]
    if setting is _VERSIONING and _REPLICATION in bucket.inline:
        replication = fix_for(bucket, _REPLICATION, names, suffixed=suffixed, caveat=caveat)
        if replication.safety == "none" or _is_silenced(bucket, _REPLICATION):
            return Fix.declined(_REPLICATION_STAYS)
        settings.append(_REPLICATION)
    try:
        _require_movable(bucket, setting)
        return Split(bucket, names, suffixed=suffixed).fix(settings, caveat)
    except Declined as reason:
        return Fix.declined(str(reason))


def _require_movable(bucket: Bucket, setting: Setting) -> None:
    keyword, _ = bucket.inline[setting]
    if others := bucket.side_by_side.get(setting.resource):
        raise Declined(reasons.already_standalone(setting, others[0].address))
    if bucket.covers("ignore_changes", setting):
        raise Declined(reasons.ignored(keyword))
    if bucket.covers("replace_on_changes", setting):
        raise Declined(
            f"`replace_on_changes` covers `{keyword}`, so moving it may replace the bucket. "
            "Take it out of that list first."
        )
    if None in bucket.option_names("ignore_changes"):
        raise Declined(
            f"The code doesn't show whether `ignore_changes` covers `{keyword}`. "
            "Spell the list out."
        )
    has_both = {_ACL, _GRANT} <= bucket.inline.keys() and setting in (_ACL, _GRANT)
    if has_both and literal(bucket.inline[_ACL][1]) != hazards.DEFAULT_ACL:
        raise Declined(
            "`acl` and `grants` share one resource. Keep one of them, or move both by hand."
        )


def _is_silenced(bucket: Bucket, setting: Setting) -> bool:
    _, value = bucket.inline[setting]
    source = Source(value.file.path, value.file.text)
    return silenced(source, value.file.line(value.node), "pulumi-s3-split")
