import pulumi
import pulumi_aws as aws

logs = aws.s3.BucketV2("logs", bucket="shop-logs")

aws.s3.BucketLifecycleConfigurationV2(
    "logs-old",
    bucket=logs.id,
    rules=[{"id": "old", "status": "Enabled", "expiration": {"days": 400}}],
)
aws.s3.BucketLifecycleConfigurationV2(
    "logs-scratch",
    bucket="shop-logs",
    rules=[{"id": "scratch", "status": "Enabled", "expiration": {"days": 2}}],
)

if pulumi.get_stack() == "prod":
    aws.s3.BucketPolicy("strict", bucket=logs.id, policy='{"Id": "strict"}')
else:
    aws.s3.BucketPolicy("open", bucket=logs.id, policy='{"Id": "open"}')
