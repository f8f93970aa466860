import pulumi
import pulumi_aws as aws

PROTECTED = pulumi.ResourceOptions(protect=True)

media = aws.s3.Bucket("media", opts=PROTECTED)


def pair():
    return aws.s3.Bucket("kept"), aws.s3.Bucket("scratch")
