import pulumi_aws as aws

plain = aws.s3.BucketV2("plain")
inline = aws.s3.BucketV2("inline", versionings=[{"enabled": True}])
buckets = [each for each in (plain, inline) if isinstance(each, aws.s3.BucketV2)]

TAGGED = ["aws:s3/bucketAclV2:BucketAclV2"]
aws.s3.BucketAcl("plain", bucket=plain.id, acl="private")

shared = {"domain": "vpc"}
aws.ec2.Eip("first", **shared)
aws.ec2.Eip("second", **shared)

aws.opsworks.Stack("old", region="us-east-1")
