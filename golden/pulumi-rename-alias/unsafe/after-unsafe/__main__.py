import pulumi
import pulumi_aws as aws

aws.s3.Bucket(
    "temporary", opts=pulumi.ResourceOptions(aliases=[pulumi.Alias(name="scratch")])
)

key = aws.kms.Key(
    "key-2026",
    description="Orders",
    opts=pulumi.ResourceOptions(aliases=[pulumi.Alias(name="key-2025")]),
)
pulumi.export("key", key.arn)

aws.sqs.Queue(
    "work",
    name="jobs",
    delay_seconds=10,
    opts=pulumi.ResourceOptions(aliases=[pulumi.Alias(name="jobs")]),
)
