import pulumi
import pulumi_aws as aws

config = pulumi.Config()
ACL = "private"

named_bucket = aws.s3.Bucket("named")

if ACL != "private":
    aws.s3.BucketAcl(
        "named-acl",
        bucket=named_bucket.id,
        acl=ACL,
        opts=pulumi.ResourceOptions(parent=named_bucket),
    )

chosen_bucket = aws.s3.Bucket("chosen")

if config.get_bool("public"):
    aws.s3.BucketAcl(
        "chosen-acl",
        bucket=chosen_bucket.id,
        acl="public-read",
        opts=pulumi.ResourceOptions(parent=chosen_bucket),
    )

configured_bucket = aws.s3.Bucket("configured")

configured_bucket_acl_value = config.get("acl") or "private"
if configured_bucket_acl_value != "private":
    aws.s3.BucketAcl(
        "configured-acl",
        bucket=configured_bucket.id,
        acl=configured_bucket_acl_value,
        opts=pulumi.ResourceOptions(parent=configured_bucket),
    )

aws.s3.Bucket("never")


def scratch(name, acl: str | None = "private", days: int | None = None):
    bucket = aws.s3.Bucket(name)

    if acl and acl != "private":
        aws.s3.BucketAcl(
            f"{name}-acl",
            bucket=bucket.id,
            acl=acl,
            opts=pulumi.ResourceOptions(parent=bucket),
        )

    aws.s3.BucketLifecycleConfiguration(
        f"{name}-lifecycle",
        bucket=bucket.id,
        rules=[
            {
                "id": "rule-1",
                "status": "Enabled",
                "filter": {},
                "abort_incomplete_multipart_upload": {"days_after_initiation": 1},
                "expiration": {"days": days} if days else None,
            }
        ],
        opts=pulumi.ResourceOptions(parent=bucket),
    )


def expiring(name, days: int | None):
    bucket = aws.s3.Bucket(name)

    aws.s3.BucketLifecycleConfiguration(
        f"{name}-lifecycle",
        bucket=bucket.id,
        rules=[
            {
                "id": "rule-1",
                "status": "Enabled",
                "filter": {},
                "expiration": {"days": days} if days else None,
            }
        ],
        opts=pulumi.ResourceOptions(parent=bucket),
    )


scratch("kept")
scratch("brief", None, 7)
expiring("reports", 30)
aws.s3.Bucket("idle", lifecycle_rules=[{"enabled": True, "expiration": {}}])
