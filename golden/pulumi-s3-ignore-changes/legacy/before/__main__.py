import pulumi
import pulumi_aws as aws

from storage import media, pair

ON = {"status": "Enabled"}

aws.s3.BucketVersioningV2("media", bucket=media.bucket, versioning_configuration=ON)
aws.s3.BucketLoggingV2(
    "media", bucket=media.id, target_bucket="acme-logs", target_prefix=""
)

kept, scratch = pair()
aws.s3.BucketVersioningV2("kept", bucket=kept.id, versioning_configuration=ON)

partly = aws.s3.Bucket(
    "partly", opts=pulumi.ResourceOptions(ignore_changes=["cors_rules"])
)
aws.s3.BucketCorsConfigurationV2("partly", bucket=partly.id, cors_rules=[])
aws.s3.BucketRequestPaymentConfigurationV2(
    "partly", bucket=partly.id, payer="Requester"
)

aws.s3.Bucket("named", bucket="acme-named")
aws.s3.BucketAclV2("named", bucket="acme-named", acl="log-delivery-write")

with_policy = aws.s3.Bucket("with-policy")
aws.s3.BucketPolicy("with-policy", bucket=with_policy.id, policy="{}")

modern = aws.s3.BucketV2("modern")
aws.s3.BucketVersioningV2("modern", bucket=modern.id, versioning_configuration=ON)
