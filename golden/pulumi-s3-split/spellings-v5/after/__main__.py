import pulumi
import pulumi_aws as aws

import by_hand
import members

camel = aws.s3.BucketV2("camel")

aws.s3.BucketLifecycleConfigurationV2(
    "camel-lifecycle",
    bucket=camel.id,
    rules=[
        {
            "id": "rule-1",
            "status": "Enabled",
            "filter": {"and": {"tags": {"team_name": "web"}}},
            "noncurrentVersionExpiration": {"noncurrentDays": 5},
        }
    ],
    opts=pulumi.ResourceOptions(parent=camel),
)

aws.s3.BucketWebsiteConfigurationV2(
    "camel-website",
    bucket=camel.id,
    redirect_all_requests_to={"hostName": "example.com", "protocol": "https"},
    opts=pulumi.ResourceOptions(parent=camel),
)

calls = aws.s3.BucketV2("calls")

aws.s3.BucketLoggingV2(
    "calls-logging",
    bucket=calls.id,
    target_bucket=camel.id,
    target_prefix="calls/",
    opts=pulumi.ResourceOptions(parent=calls),
)

aws.s3.BucketLifecycleConfigurationV2(
    "calls-lifecycle",
    bucket=calls.id,
    rules=[
        dict(
            id="rule-1",
            status="Enabled",
            filter=dict(and_=dict(tags=dict(a="b"))),
            abortIncompleteMultipartUpload=dict(daysAfterInitiation=2),
        )
    ],
    opts=pulumi.ResourceOptions(parent=calls),
)

bundled = aws.s3.BucketV2("bundled", aws.s3.BucketV2Args(force_destroy=True))

aws.s3.BucketRequestPaymentConfigurationV2(
    "bundled-request-payer",
    bucket=bundled.id,
    payer="Requester",
    opts=pulumi.ResourceOptions(parent=bundled),
)

pulumi.export("buckets", [by_hand.site.id, members.media.id])
