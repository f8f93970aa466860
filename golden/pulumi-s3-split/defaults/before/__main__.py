import pulumi
import pulumi_aws as aws

config = pulumi.Config()
ACL = "private"

aws.s3.Bucket("named", acl=ACL)
aws.s3.Bucket("chosen", acl="public-read" if config.get_bool("public") else "private")
aws.s3.Bucket("configured", acl=config.get("acl") or "private")
aws.s3.Bucket("never", acl="private" if config.get_bool("strict") else None)


def scratch(name, acl: str | None = "private", days: int | None = None):
    aws.s3.Bucket(
        name,
        acl=acl,
        lifecycle_rules=[
            {
                "enabled": True,
                "abort_incomplete_multipart_upload_days": 1,
                "expiration": {"days": days},
                "noncurrent_version_expiration": {},
            }
        ],
    )


def expiring(name, days: int | None):
    aws.s3.Bucket(
        name, lifecycle_rules=[{"enabled": True, "expiration": {"days": days}}]
    )


scratch("kept")
scratch("brief", None, 7)
expiring("reports", 30)
aws.s3.Bucket("idle", lifecycle_rules=[{"enabled": True, "expiration": {}}])
