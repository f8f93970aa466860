import pulumi
import pulumi_aws as aws

acl = pulumi.Config().get("acl") or "private"

logs = aws.s3.Bucket("logs")
controls = aws.s3.BucketOwnershipControls(
    "logs", bucket=logs.id, rule={"object_ownership": "ObjectWriter"}
)

aws.s3.BucketAcl(
    "logs-acl",
    bucket=logs.id,
    acl=acl,
    opts=pulumi.ResourceOptions(parent=logs, depends_on=[controls]),
)
