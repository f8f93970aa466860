import json
from pathlib import Path

import pulumi
import pulumi_aws as aws

import building

config = pulumi.Config()
is_production = pulumi.get_stack() == "prod"
keep_versions = config.get_bool("keepVersions")
secret_flag = pulumi.Output.secret(True)

named = aws.s3.Bucket("named")

# The auditors ask for this.
aws.s3.BucketServerSideEncryptionConfiguration(
    "named-encryption",
    bucket=named.id,
    rules=[{"apply_server_side_encryption_by_default": {"sse_algorithm": "AES256"}}],
    opts=pulumi.ResourceOptions(parent=named),
)

flag = aws.s3.Bucket("flag")

if keep_versions:
    aws.s3.BucketVersioning(
        "flag-versioning",
        bucket=flag.id,
        versioning_configuration={"status": "Enabled"},
        opts=pulumi.ResourceOptions(parent=flag),
    )

# Nothing here is worth keeping.
off = aws.s3.Bucket("off")
output = aws.s3.Bucket(
    "output",
    versioning={"enabled": secret_flag},
)

aws.s3.BucketLifecycleConfiguration(
    "output-lifecycle",
    bucket=output.id,
    rules=[
        {
            "id": "week",
            "status": pulumi.Output.from_input(secret_flag).apply(
                lambda on: "Enabled" if on else "Disabled"
            ),
            "filter": {},
            "expiration": {"days": 7},
        }
    ],
    opts=pulumi.ResourceOptions(parent=output),
)

conditional = aws.s3.Bucket("conditional")

if is_production:
    aws.s3.BucketLogging(
        "conditional-logging",
        bucket=conditional.id,
        target_bucket=named.id,
        target_prefix="",
        opts=pulumi.ResourceOptions(parent=conditional),
    )

aws.s3.BucketLifecycleConfiguration(
    "conditional-lifecycle",
    bucket=conditional.id,
    rules=[
        {"id": "rule-1", "status": "Enabled", "filter": {}, "expiration": {"days": 365}}
    ]
    if is_production
    else [
        {"id": "rule-2", "status": "Enabled", "filter": {}, "expiration": {"days": 1}}
    ],
    opts=pulumi.ResourceOptions(parent=conditional),
)

DAYS = {"tmp/": 1, "reports/": 90}
repeated = aws.s3.Bucket("repeated")

aws.s3.BucketLifecycleConfiguration(
    "repeated-lifecycle",
    bucket=repeated.id,
    rules=[
        {
            "id": f"rule-1-{number}",
            "status": "Enabled",
            "filter": {"prefix": prefix},
            "expiration": {"days": days},
        }
        for number, (prefix, days) in enumerate(DAYS.items(), 1)
    ],
    opts=pulumi.ResourceOptions(parent=repeated),
)

repeated_cors_rules = [
    {"allowed_methods": ["GET"], "allowed_origins": [origin]}
    for origin in config.get_object("origins") or []
]
if repeated_cors_rules:
    aws.s3.BucketCorsConfiguration(
        "repeated-cors",
        bucket=repeated.id,
        cors_rules=repeated_cors_rules,
        opts=pulumi.ResourceOptions(parent=repeated),
    )

read_once = aws.s3.Bucket("read-once")

read_once_policy = Path("policy.json").read_text()
if read_once_policy:
    aws.s3.BucketPolicy(
        "read-once-policy",
        bucket=read_once.id,
        policy=read_once_policy,
        opts=pulumi.ResourceOptions(parent=read_once),
    )

applied = aws.s3.Bucket("applied")

aws.s3.BucketPolicy(
    "applied-policy",
    bucket=applied.id,
    policy=named.arn.apply(lambda applied: json.dumps({"Id": applied})),
    opts=pulumi.ResourceOptions(parent=applied),
)

building.archive("archive", days=30, origins=["https://example.com"])

wrapped = aws.s3.Bucket("wrapped")

aws.s3.BucketPolicy(
    "wrapped-policy",
    bucket=wrapped.id,
    policy=json.dumps(
        {
            "Resource": (
                "arn:aws:s3:::a-bucket-with-a-long-name/media/video-images/thumbnails/*"
            ),
        }
    ),
    opts=pulumi.ResourceOptions(parent=wrapped),
)
