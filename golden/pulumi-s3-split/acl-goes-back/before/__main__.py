import pulumi
import pulumi_aws as aws

acl = pulumi.Config().get("acl") or "private"

logs = aws.s3.Bucket("logs", acl=acl)
controls = aws.s3.BucketOwnershipControls(
    "logs", bucket=logs.id, rule={"object_ownership": "ObjectWriter"}
)
