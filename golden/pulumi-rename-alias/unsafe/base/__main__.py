import pulumi
import pulumi_aws as aws

aws.s3.Bucket("scratch")

key = aws.kms.Key("key-2025", description="Orders")
pulumi.export("key", key.arn)

aws.sqs.Queue("jobs", name="jobs", delay_seconds=5)
