import pulumi
import pulumi_aws as aws

audit = aws.s3.Bucket("audit")

audit_policy = aws.s3.BucketPolicy(
    "audit-policy",
    bucket=audit.id,
    policy='{"Statement": []}',
    opts=pulumi.ResourceOptions(parent=audit),
)


def make_balancer(logs):
    return aws.lb.LoadBalancer("front", access_logs={"bucket": logs, "enabled": True})
