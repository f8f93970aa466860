import pulumi
import pulumi_aws as aws

import by_hand
import members

camel = aws.s3.BucketV2(
    "camel",
    lifecycle_rules=[
        {
            "enabled": True,
            "tags": {"team_name": "web"},
            "noncurrentVersionExpirations": [{"days": 5}],
        }
    ],
    websites=[{"redirectAllRequestsTo": "https://example.com"}],
)
calls = aws.s3.BucketV2(
    "calls",
    loggings=[dict(target_bucket=camel.id, target_prefix="calls/")],
    lifecycle_rules=[
        dict(enabled=True, tags=dict(a="b"), abortIncompleteMultipartUploadDays=2)
    ],
)
bundled = aws.s3.BucketV2(
    "bundled", aws.s3.BucketV2Args(request_payer="Requester", force_destroy=True)
)
pulumi.export("buckets", [by_hand.site.id, members.media.id])
