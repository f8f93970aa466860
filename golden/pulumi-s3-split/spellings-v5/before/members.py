from pulumi_aws.s3 import BucketV2, BucketV2CorsRuleArgs, BucketV2VersioningArgs

media = BucketV2(
    "media",
    versionings=[BucketV2VersioningArgs(enabled=True)],
    cors_rules=[BucketV2CorsRuleArgs(allowed_methods=["PUT"], allowed_origins=["*"])],
)
