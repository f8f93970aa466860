"""Traps of `tf-s3-split` and `tf-s3-ignore-changes`."""

import json

from tests.generated.code import Tags, block
from tests.generated.repetition import Repetition

STATEMENT = {"Effect": "Deny", "Principal": "*", "Resource": "arn:aws:s3:::elsewhere/*"}
POLICIES = [
    json.dumps({"Version": "2012-10-17", "Statement": [{**STATEMENT, "Action": action}]})
    for action in ("s3:PutObject", "s3:DeleteObject")
]
ARGUMENTS = {
    "policy": [*POLICIES, *POLICIES, "", None],
    "acl": ["private", "private", None],
    "acceleration_status": ["Enabled", "Enabled", None],
    "request_payer": ["Requester", "BucketOwner", None],
}


def _encryption(by_default, **rule):
    return {"rule": [{**rule, "apply_server_side_encryption_by_default": [by_default]}]}


# The most blocks that a bucket may have of each, and their bodies.
BLOCKS = {
    "versioning": (1, [{"enabled": True}, {"enabled": True}, {"enabled": False}]),
    "server_side_encryption_configuration": (
        1,
        [
            _encryption({"sse_algorithm": "AES256"}),
            _encryption({"sse_algorithm": "aws:kms", "kms_master_key_id": ""}),
            _encryption(
                {"sse_algorithm": "aws:kms", "kms_master_key_id": "alias/data"},
                bucket_key_enabled=True,
            ),
        ],
    ),
    "logging": (1, [{"target_bucket": "logs", "target_prefix": x} for x in ("s3/", "a/b/")]),
    "cors_rule": (
        2,
        [
            {"allowed_methods": ["GET"], "allowed_origins": ["*"]},
            {"allowed_methods": ["PUT"], "allowed_origins": ["a.test"], "max_age_seconds": 60},
        ],
    ),
    "website": (
        1,
        [
            {"index_document": "index.html"},
            {"index_document": "index.html", "error_document": ""},
            {"index_document": "home.html", "error_document": "404.html"},
            {"redirect_all_requests_to": "https://a.test"},
        ],
    ),
    "lifecycle_rule": (
        2,
        [
            {"id": "old", "enabled": True, "expiration": [{"days": 90}]},
            {"enabled": False, "prefix": "tmp/", "expiration": [{"days": 7}]},
            {"id": "parts", "enabled": True, "abort_incomplete_multipart_upload_days": 3},
            {"id": "past", "enabled": True, "noncurrent_version_expiration": [{"days": 30}]},
            {
                "id": "cool",
                "enabled": True,
                "prefix": "",
                "transition": [{"days": 30, "storage_class": "STANDARD_IA"}],
            },
        ],
    ),
}
TAGS = [Tags(team="data"), Tags(), None]


def inline_settings(draft):
    repetition = Repetition(draft)
    names = draft.chance.sample([*ARGUMENTS, *BLOCKS, *BLOCKS], draft.one_of(1, 2, 2, 3))
    settings = [_setting(repetition, name) for name in dict.fromkeys(names)]
    if draft.maybe(0.2):
        settings.append(f"tags = {draft.spell(draft.one_of(*TAGS), TAGS)}")
    lifecycle = draft.one_of(*[()] * 6, ["prevent_destroy = true"], ["ignore_changes = [tags]"])
    bucket = repetition.resource(
        "aws_s3_bucket", "bucket", *settings, lifecycle=lifecycle, name_in="bucket"
    )
    if "website" in names and draft.maybe(0.7):
        draft.output(bucket.every(draft.one_of("website_endpoint", "website_domain")))
    if draft.maybe(0.2):
        draft.output(bucket.every("arn"))
    if draft.maybe(0.15):
        named = f"bucket = {bucket.own('id')}"
        repetition.resource("aws_s3_bucket_public_access_block", "gate", named)
    if draft.maybe(0.15):
        named = f"bucket = {bucket.own(draft.one_of('id', 'bucket'))}"
        repetition.resource("aws_s3_object", "page", named, 'key = "index.html"')
    repetition.finish()
    return bucket


def _setting(repetition, name):
    draft = repetition.draft

    def drawn():
        if name in ARGUMENTS:
            return draft.one_of(*ARGUMENTS[name])
        most, samples = BLOCKS[name]
        return draft.chance.sample(samples, draft.one_of(0, 1, 1, 1, most))

    rows = (
        [drawn() for _ in range(repetition.size)] if draft.maybe() else [drawn()] * repetition.size
    )
    if name in ARGUMENTS:
        return f"{name} = {repetition.spell(rows, ARGUMENTS[name], secret=True)}"
    return repetition.blocks(name, rows, BLOCKS[name][1])


def standalone_settings(draft):
    """The rule's safe fix is for provider 3.75, which can't be installed: a newer one plans it."""
    draft.aws = "~> 3.75"
    repetition = Repetition(draft)
    lifecycle = draft.one_of((), ["ignore_changes = [tags]"], ["ignore_changes = []"])
    bucket = repetition.resource("aws_s3_bucket", "bucket", lifecycle=lifecycle, name_in="bucket")
    kind, body = draft.one_of(
        ("website_configuration", block("index_document", 'suffix = "index.html"')),
        ("logging", ['target_bucket = "logs"', 'target_prefix = "s3/"']),
    )
    repetition.resource(f"aws_s3_bucket_{kind}", "setting", f"bucket = {bucket.own('id')}", body)
    repetition.finish()
