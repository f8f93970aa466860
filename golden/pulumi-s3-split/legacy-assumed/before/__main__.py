import pulumi
import pulumi_aws as aws

legacy = aws.s3.Bucket("legacy", versioning={"enabled": True}, acl="private")
plain = aws.s3.Bucket("plain")
modern = aws.s3.BucketV2("modern", versionings=[{"enabled": True}])
pulumi.export("buckets", [legacy.id, plain.id, modern.id])
