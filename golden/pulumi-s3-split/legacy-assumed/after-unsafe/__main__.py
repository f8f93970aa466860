import pulumi
import pulumi_aws as aws

legacy = aws.s3.Bucket("legacy")

aws.s3.BucketVersioning(
    "legacy-versioning",
    bucket=legacy.id,
    versioning_configuration={"status": "Enabled"},
    opts=pulumi.ResourceOptions(parent=legacy),
)

plain = aws.s3.Bucket("plain")
modern = aws.s3.BucketV2("modern")

aws.s3.BucketVersioning(
    "modern-versioning",
    bucket=modern.id,
    versioning_configuration={"status": "Enabled"},
    opts=pulumi.ResourceOptions(parent=modern),
)

pulumi.export("buckets", [legacy.id, plain.id, modern.id])
