import pulumi
import pulumi_aws as aws

uploads = aws.s3.BucketV2(
    "uploads",
    # Support restores deleted uploads from old versions.
    versionings=[{"enabled": True}],
    tags={"team": "web"},
)

pulumi.export("uploads", uploads.id)
