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

aws.s3.Bucket("chosen", acl="public-read" if config.get_bool("public") else "private")
aws.s3.Bucket("configured", acl=config.get("acl") or "private")
aws.s3.Bucket("never")


def scratch(name, acl: str | None = "private", days: int | None = None):
    bucket = aws.s3.Bucket(
        name,
        acl=acl,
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
    aws.s3.Bucket(
        name, lifecycle_rules=[{"enabled": True, "expiration": {"days": days}}]
    )


scratch("kept")
scratch("brief", None, 7)
expiring("reports", 30)
aws.s3.Bucket("idle", lifecycle_rules=[{"enabled": True, "expiration": {}}])
