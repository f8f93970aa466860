import pulumi
import pulumi_aws as aws

aws.s3.Bucket("temporary")

key = aws.kms.Key("key-2026", description="Orders")
pulumi.export("key", key.arn)

aws.sqs.Queue("work", name="jobs", delay_seconds=10)
