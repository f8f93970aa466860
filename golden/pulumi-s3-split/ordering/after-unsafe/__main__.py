import pulumi
import pulumi_aws as aws

from audit import audit, audit_policy, make_balancer

POLICY = '{"Statement": []}'

copy = aws.s3.Bucket("copy")

copy_versioning = aws.s3.BucketVersioning(
    "copy-versioning",
    bucket=copy.id,
    versioning_configuration={"status": "Enabled"},
    opts=pulumi.ResourceOptions(parent=copy),
)

source = aws.s3.Bucket("source")

source_versioning = aws.s3.BucketVersioning(
    "source-versioning",
    bucket=source.id,
    versioning_configuration={"status": "Enabled"},
    opts=pulumi.ResourceOptions(parent=source),
)

source_replication = aws.s3.BucketReplicationConfig(
    "source-replication",
    bucket=source.id,
    role="arn:aws:iam::123456789012:role/copy",
    rules=[{"status": "Enabled", "destination": {"bucket": copy.arn}}],
    opts=pulumi.ResourceOptions(
        parent=source, depends_on=[copy_versioning, source_versioning]
    ),
)

aws.s3.BucketObjectv2(
    "readme",
    bucket=source.id,
    content="Hello",
    opts=pulumi.ResourceOptions(depends_on=[source_replication, source_versioning]),
)

aws.cloudtrail.Trail(
    "trail",
    s3_bucket_name=audit.id,
    opts=pulumi.ResourceOptions(depends_on=[audit_policy]),
)

flow_logs = "arn:aws:s3:::acme-central"
own_policy = None
if pulumi.get_stack() == "prod":
    own = aws.s3.Bucket("own")

    own_policy = aws.s3.BucketPolicy(
        "own-policy",
        bucket=own.id,
        policy=POLICY,
        opts=pulumi.ResourceOptions(parent=own),
    )

    flow_logs = own.arn
aws.ec2.FlowLog(
    "flows",
    log_destination=flow_logs,
    vpc_id="vpc-1",
    opts=pulumi.ResourceOptions(depends_on=[own_policy] if own_policy else []),
)

access = aws.s3.Bucket("access")

aws.s3.BucketPolicy(
    "access-policy",
    bucket=access.id,
    policy=POLICY,
    opts=pulumi.ResourceOptions(parent=access),
)

make_balancer(access.id)

public = aws.s3.Bucket("public")
public_ownership_controls = aws.s3.BucketOwnershipControls(
    "public", bucket=public.id, rule={"object_ownership": "ObjectWriter"}
)
unblocked = aws.s3.BucketPublicAccessBlock(
    "public", bucket=public.id, block_public_acls=False
)

aws.s3.BucketAcl(
    "public-acl",
    bucket=public.id,
    acl="public-read",
    opts=pulumi.ResourceOptions(
        parent=public, depends_on=[public_ownership_controls, unblocked]
    ),
)
