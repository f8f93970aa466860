import pulumi
import pulumi_aws as aws

ON = {"enabled": True}
west = aws.Provider("west", region="us-west-2")
kept = pulumi.ResourceOptions(
    provider=west,
    protect=True,
    retain_on_delete=True,
    aliases=[pulumi.Alias(name="old")],
)

shared = aws.s3.Bucket("shared", versioning=ON, opts=kept)
regional = aws.s3.Bucket("regional", region="eu-west-1", versioning=ON)
ignoring = aws.s3.Bucket(
    "ignoring",
    versioning=ON,
    request_payer="Requester",
    opts=pulumi.ResourceOptions(ignore_changes=["requestPayer"]),
)
only_read = aws.s3.Bucket(
    "only-read", versioning=ON, opts=pulumi.ResourceOptions(id="acme-theirs")
)
transformed = aws.s3.Bucket(
    "transformed",
    versioning=ON,
    opts=pulumi.ResourceOptions(transformations=[lambda args: None]),
)
# stackmend: ignore[pulumi-s3-split] frozen until the audit ends
frozen = aws.s3.Bucket("frozen", versioning=ON)


def make(name, opts=None):
    bucket = aws.s3.Bucket(name, versioning=ON, opts=opts)
    return bucket.arn


make("passed-in", pulumi.ResourceOptions(retain_on_delete=True))
make("passed-none")
