import pulumi
import pulumi_aws as aws

from audit import audit, make_balancer

POLICY = '{"Statement": []}'

copy = aws.s3.Bucket("copy", versioning={"enabled": True})
source = aws.s3.Bucket(
    "source",
    versioning={"enabled": True},
    replication_configuration={
        "role": "arn:aws:iam::123456789012:role/copy",
        "rules": [{"status": "Enabled", "destination": {"bucket": copy.arn}}],
    },
)
aws.s3.BucketObjectv2("readme", bucket=source.id, content="Hello")

aws.cloudtrail.Trail("trail", s3_bucket_name=audit.id)

flow_logs = "arn:aws:s3:::acme-central"
if pulumi.get_stack() == "prod":
    own = aws.s3.Bucket("own", policy=POLICY)
    flow_logs = own.arn
aws.ec2.FlowLog("flows", log_destination=flow_logs, vpc_id="vpc-1")

access = aws.s3.Bucket("access", policy=POLICY)
make_balancer(access.id)

public = aws.s3.Bucket("public", acl="public-read")
aws.s3.BucketOwnershipControls(
    "public", bucket=public.id, rule={"object_ownership": "ObjectWriter"}
)
unblocked = aws.s3.BucketPublicAccessBlock(
    "public", bucket=public.id, block_public_acls=False
)
