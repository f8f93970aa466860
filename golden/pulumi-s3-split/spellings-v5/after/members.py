from pulumi import ResourceOptions
from pulumi_aws.s3 import (
    BucketCorsConfigurationV2,
    BucketCorsConfigurationV2CorsRuleArgs,
    BucketV2,
    BucketVersioningV2,
    BucketVersioningV2VersioningConfigurationArgs,
)

media = BucketV2("media")

BucketVersioningV2(
    "media-versioning",
    bucket=media.id,
    versioning_configuration=BucketVersioningV2VersioningConfigurationArgs(
        status="Enabled"
    ),
    opts=ResourceOptions(parent=media),
)

BucketCorsConfigurationV2(
    "media-cors",
    bucket=media.id,
    cors_rules=[
        BucketCorsConfigurationV2CorsRuleArgs(
            allowed_methods=["PUT"], allowed_origins=["*"]
        )
    ],
    opts=ResourceOptions(parent=media),
)
