import pulumi
import pulumi_aws as aws

config = pulumi.Config()

twice = aws.s3.Bucket("twice", versioning={"enabled": True}, request_payer="Requester")
aws.s3.BucketVersioning(
    "twice", bucket=twice.id, versioning_configuration={"status": "Enabled"}
)

opaque = aws.s3.Bucket("opaque", lifecycle_rules=config.get_object("rules"))
text = aws.s3.Bucket("text", versioning={"enabled": config.get("versioned")})
glacier = aws.s3.Bucket(
    "glacier",
    lifecycle_rules=[
        {"enabled": True, "transitions": [{"days": 90, "storage_class": "GLACIER"}]}
    ],
)
public = aws.s3.Bucket("public", acl="public-read")
mfa = aws.s3.Bucket("mfa", versioning={"enabled": True, "mfa_delete": True})
replicated = aws.s3.Bucket(
    "replicated",
    versioning={"enabled": True},
    replication_configuration=config.get_object("replication"),
)

common = {"request_payer": "Requester"}
aws.s3.Bucket("first", **common)
aws.s3.Bucket("second", **common)
