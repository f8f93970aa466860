import pulumi
import pulumi_aws as aws

uploads = aws.s3.BucketV2(
    "uploads",
    tags={"team": "web"},
)

# Support restores deleted uploads from old versions.
aws.s3.BucketVersioningV2(
    "uploads-versioning",
    bucket=uploads.id,
    versioning_configuration={"status": "Enabled"},
    opts=pulumi.ResourceOptions(parent=uploads),
)

pulumi.export("uploads", uploads.id)
