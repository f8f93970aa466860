import json
from pathlib import Path

import pulumi
import pulumi_aws as aws

import building

config = pulumi.Config()
is_production = pulumi.get_stack() == "prod"
keep_versions = config.get_bool("keepVersions")
secret_flag = pulumi.Output.secret(True)

# The auditors ask for this.
encryption = {
    "rule": {"apply_server_side_encryption_by_default": {"sse_algorithm": "AES256"}}
}
named = aws.s3.Bucket("named", server_side_encryption_configuration=encryption)

flag = aws.s3.Bucket("flag", versioning={"enabled": keep_versions})
off = aws.s3.Bucket(
    "off",
    # Nothing here is worth keeping.
    versioning={"enabled": False},
)
output = aws.s3.Bucket(
    "output",
    versioning={"enabled": secret_flag},
    lifecycle_rules=[{"id": "week", "enabled": secret_flag, "expiration": {"days": 7}}],
)

conditional = aws.s3.Bucket(
    "conditional",
    logging={"target_bucket": named.id} if is_production else None,
    lifecycle_rules=[{"enabled": True, "expiration": {"days": 365}}]
    if is_production
    else [{"enabled": True, "expiration": {"days": 1}}],
)

DAYS = {"tmp/": 1, "reports/": 90}
repeated = aws.s3.Bucket(
    "repeated",
    lifecycle_rules=[
        {"enabled": True, "prefix": prefix, "expiration": {"days": days}}
        for prefix, days in DAYS.items()
    ],
    cors_rules=[
        {"allowed_methods": ["GET"], "allowed_origins": [origin]}
        for origin in config.get_object("origins") or []
    ],
)

read_once = aws.s3.Bucket("read-once", policy=Path("policy.json").read_text())
applied = aws.s3.Bucket(
    "applied", policy=named.arn.apply(lambda applied: json.dumps({"Id": applied}))
)

building.archive("archive", days=30, origins=["https://example.com"])

wrapped = aws.s3.Bucket(
    "wrapped",
    policy=json.dumps(
        {
            "Resource": (
                "arn:aws:s3:::a-bucket-with-a-long-name/media/video-images/thumbnails/*"
            ),
        }
    ),
)
