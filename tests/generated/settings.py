"""Whether the resources of a split say what the live buckets have."""

import json

import hcl_rewrite as hcl


def _one(blocks):
    return blocks[0] if blocks else {}


def _set(**values):
    """The provider reads back an absent value as null, false, 0 or empty."""
    return {name: value for name, value in values.items() if value}


def _encryption(rules):
    rule = _one(rules)
    by_default = _one(rule.get("apply_server_side_encryption_by_default"))
    return _set(**by_default, bucket_key=rule.get("bucket_key_enabled"))


def _cors(rules):
    return sorted(json.dumps(_set(**rule), sort_keys=True) for rule in rules or [])


def _logging(block):
    return _set(bucket=block.get("target_bucket"), prefix=block.get("target_prefix"))


def _inline_website(site):
    redirect = site.get("redirect_all_requests_to")
    return _set(index=site.get("index_document"), error=site.get("error_document"), to=redirect)


def _website(site):
    redirect = _one(site["redirect_all_requests_to"])
    return _set(
        index=_one(site["index_document"]).get("suffix"),
        error=_one(site["error_document"]).get("key"),
        to=redirect and "://".join(filter(None, [redirect["protocol"], redirect["host_name"]])),
    )


def _inline_rule(rule):
    return _set(
        enabled=rule["enabled"],
        prefix=rule["prefix"],
        abort=rule["abort_incomplete_multipart_upload_days"],
        expire=_one(rule["expiration"]).get("days"),
        expire_past=_one(rule["noncurrent_version_expiration"]).get("days"),
        move=[(x["days"], x["storage_class"]) for x in rule["transition"]],
    )


def _rule(rule):
    return _set(
        enabled=rule["status"] == "Enabled",
        prefix=_one(rule["filter"]).get("prefix"),
        abort=_one(rule["abort_incomplete_multipart_upload"]).get("days_after_initiation"),
        expire=_one(rule["expiration"]).get("days"),
        expire_past=_one(rule["noncurrent_version_expiration"]).get("noncurrent_days"),
        move=[(x["days"], x["storage_class"]) for x in rule["transition"]],
    )


def _unless(default, value):
    return None if value == default else value


# For each inline setting: its resource, and how to read the same from the bucket and from that.
# Written apart from the catalogue, which is what is being checked.
SETTINGS = {
    "acl": ("acl", lambda _: None, lambda x: _unless("private", x["acl"])),
    "policy": ("policy", lambda x: x and json.loads(x), lambda x: json.loads(x["policy"] or "0")),
    "acceleration_status": ("accelerate_configuration", lambda x: x, lambda x: x["status"]),
    "request_payer": (
        "request_payment_configuration",
        lambda x: _unless("BucketOwner", x),
        lambda x: _unless("BucketOwner", x["payer"]),
    ),
    "versioning": (
        "versioning",
        lambda x: _one(x).get("enabled") and "Enabled",
        lambda x: _one(x["versioning_configuration"])["status"],
    ),
    "server_side_encryption_configuration": (
        "server_side_encryption_configuration",
        lambda x: _encryption(_one(x).get("rule")),
        lambda x: _encryption(x["rule"]),
    ),
    "logging": ("logging", lambda x: _logging(_one(x)), _logging),
    "cors_rule": ("cors_configuration", _cors, lambda x: _cors(x["cors_rule"])),
    "website": ("website_configuration", lambda x: _inline_website(_one(x)), _website),
    "lifecycle_rule": (
        "lifecycle_configuration",
        lambda x: list(map(_inline_rule, x)),
        lambda x: list(map(_rule, x["rule"])),
    ),
}
# Their default is a setting too, which a resource may state.
HAVE_A_DEFAULT = ("acl", "request_payer")


def differences(resources, files):
    """`resources` are those of a plan on the applied state, and `files` its code."""
    added = [x for x in resources.values() if x["change"]["actions"] == ["create"]]
    buckets = [x for x in resources.values() if x["type"] == "aws_s3_bucket"]
    for bucket in (x for x in buckets if x["change"]["before"]):
        live, inline = bucket["change"]["before"], _inline(files, bucket["name"])
        for name, (ending, of_bucket, of_resource) in SETTINGS.items():
            planned = (
                x["change"]["after"] for x in added if x["type"] == f"aws_s3_bucket_{ending}"
            )
            found = [of_resource(x) or None for x in planned if x.get("bucket") == live["id"]]
            has = of_bucket(live[name]) or None
            is_elsewhere = name in inline or _is_managed(resources, ending, live["id"])
            allowed = [[has]] if has or name in HAVE_A_DEFAULT else []
            if found not in allowed + [[]] * (is_elsewhere or not has):
                yield f"{bucket['address']} has {name} {has}, and its new resources say {found}"


def _is_managed(resources, ending, bucket):
    before = (x["change"]["before"] for x in resources.values() if x["type"].endswith(ending))
    return any(each and each["bucket"] == bucket for each in before)


def _inline(files, label):
    """What the bucket's block still sets."""
    code = (text for path, text in files.items() if path.endswith((".tf", ".tofu")))
    found = (hcl.parse(text).block("resource", "aws_s3_bucket", label) for text in code)
    bucket = next(filter(None, found))
    nested = (x.labels[0] if x.type == "dynamic" else x.type for x in bucket.blocks())
    return {*bucket.attributes, *nested}
