import pulumi
import pulumi_aws as aws

config = pulumi.Config()

twice = aws.s3.Bucket("twice", versioning={"enabled": True})

aws.s3.BucketRequestPaymentConfiguration(
    "twice-request-payer",
    bucket=twice.id,
    payer="Requester",
    opts=pulumi.ResourceOptions(parent=twice),
)

aws.s3.BucketVersioning(
    "twice", bucket=twice.id, versioning_configuration={"status": "Enabled"}
)

opaque = aws.s3.Bucket("opaque", lifecycle_rules=config.get_object("rules"))
text = aws.s3.Bucket("text", versioning={"enabled": config.get("versioned")})
glacier = aws.s3.Bucket("glacier")

aws.s3.BucketLifecycleConfiguration(
    "glacier-lifecycle",
    bucket=glacier.id,
    rules=[
        {
            "id": "rule-1",
            "status": "Enabled",
            "filter": {},
            "transitions": [{"days": 90, "storage_class": "GLACIER"}],
        }
    ],
    opts=pulumi.ResourceOptions(parent=glacier),
)

public = aws.s3.Bucket("public")

aws.s3.BucketAcl(
    "public-acl",
    bucket=public.id,
    acl="public-read",
    opts=pulumi.ResourceOptions(parent=public),
)

mfa = aws.s3.Bucket("mfa")

aws.s3.BucketVersioning(
    "mfa-versioning",
    bucket=mfa.id,
    versioning_configuration={"status": "Enabled", "mfa_delete": "Enabled"},
    opts=pulumi.ResourceOptions(parent=mfa),
)

replicated = aws.s3.Bucket(
    "replicated",
    versioning={"enabled": True},
    replication_configuration=config.get_object("replication"),
)

common = {"request_payer": "Requester"}
aws.s3.Bucket("first", **common)
aws.s3.Bucket("second", **common)
