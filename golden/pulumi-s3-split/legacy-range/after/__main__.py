import pulumi
import pulumi_aws as aws

legacy = aws.s3.Bucket("legacy", versioning={"enabled": True}, acl="private")
plain = aws.s3.Bucket("plain")
modern = aws.s3.BucketV2("modern")

aws.s3.BucketVersioningV2(
    "modern-versioning",
    bucket=modern.id,
    versioning_configuration={"status": "Enabled"},
    opts=pulumi.ResourceOptions(parent=modern),
)

pulumi.export("buckets", [legacy.id, plain.id, modern.id])
