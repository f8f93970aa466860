import pulumi
import pulumi_aws as aws


def archive(name: str, days: int | None, origins: list[str], versioned: bool = True):
    rules: list[aws.s3.BucketLifecycleConfigurationRuleArgs] = [
        aws.s3.BucketLifecycleConfigurationRuleArgs(
            id="uploads",
            status="Enabled",
            filter=aws.s3.BucketLifecycleConfigurationRuleFilterArgs(),
            abort_incomplete_multipart_upload=aws.s3.BucketLifecycleConfigurationRuleAbortIncompleteMultipartUploadArgs(
                days_after_initiation=1
            ),
        )
    ]
    if days:
        # Set by the records office.
        rules.append(
            aws.s3.BucketLifecycleConfigurationRuleArgs(
                id="rule-2",
                status="Enabled",
                filter=aws.s3.BucketLifecycleConfigurationRuleFilterArgs(),
                expiration=aws.s3.BucketLifecycleConfigurationRuleExpirationArgs(
                    days=days
                ),
            )
        )

    cors = []
    for origin in origins:
        cors.append({"allowed_methods": ["GET"], "allowed_origins": [origin]})

    bucket = aws.s3.Bucket(name)

    bucket_versioning = None
    if versioned:
        bucket_versioning = aws.s3.BucketVersioning(
            f"{name}-versioning",
            bucket=bucket.id,
            versioning_configuration=aws.s3.BucketVersioningVersioningConfigurationArgs(
                status="Enabled"
            ),
            opts=pulumi.ResourceOptions(parent=bucket),
        )

    if rules:
        aws.s3.BucketLifecycleConfiguration(
            f"{name}-lifecycle",
            bucket=bucket.id,
            rules=rules,
            opts=pulumi.ResourceOptions(
                parent=bucket,
                depends_on=[bucket_versioning] if bucket_versioning else [],
            ),
        )

    if cors:
        aws.s3.BucketCorsConfiguration(
            f"{name}-cors",
            bucket=bucket.id,
            cors_rules=cors,
            opts=pulumi.ResourceOptions(parent=bucket),
        )

    return bucket
