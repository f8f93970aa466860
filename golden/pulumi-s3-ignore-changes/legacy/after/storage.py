import pulumi
import pulumi_aws as aws

PROTECTED = pulumi.ResourceOptions(protect=True)

media = aws.s3.Bucket(
    "media",
    opts=pulumi.ResourceOptions.merge(
        pulumi.ResourceOptions(ignore_changes=["versioning", "loggings"]), PROTECTED
    ),
)


def pair():
    return aws.s3.Bucket(
        "kept", opts=pulumi.ResourceOptions(ignore_changes=["versioning"])
    ), aws.s3.Bucket("scratch")
