import pulumi
import pulumi_aws as aws

logs = aws.s3.Bucket("logs")

aws.s3.BucketLifecycleConfigurationV2(
    "logs",
    bucket=logs.id,
    rules=[{"id": "week", "status": "Enabled", "expiration": {"days": 7}}],
)
pulumi.export("logs", logs.id)
