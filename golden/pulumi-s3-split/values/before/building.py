import pulumi_aws as aws


def archive(name: str, days: int | None, origins: list[str], versioned: bool = True):
    rules: list[aws.s3.BucketLifecycleRuleArgs] = [
        aws.s3.BucketLifecycleRuleArgs(
            id="uploads", enabled=True, abort_incomplete_multipart_upload_days=1
        )
    ]
    if days:
        # Set by the records office.
        rules.append(
            aws.s3.BucketLifecycleRuleArgs(
                enabled=True,
                expiration=aws.s3.BucketLifecycleRuleExpirationArgs(days=days),
            )
        )

    cors = []
    for origin in origins:
        cors.append({"allowed_methods": ["GET"], "allowed_origins": [origin]})

    return aws.s3.Bucket(
        name,
        versioning=aws.s3.BucketVersioningArgs(enabled=versioned),
        lifecycle_rules=rules,
        cors_rules=cors or None,
    )
