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

shared = aws.s3.Bucket("shared", opts=kept)

aws.s3.BucketVersioning(
    "shared-versioning",
    bucket=shared.id,
    versioning_configuration={"status": "Enabled"},
    opts=pulumi.ResourceOptions(parent=shared, retain_on_delete=True),
)

regional = aws.s3.Bucket("regional", region="eu-west-1")

aws.s3.BucketVersioning(
    "regional-versioning",
    bucket=regional.id,
    region="eu-west-1",
    versioning_configuration={"status": "Enabled"},
    opts=pulumi.ResourceOptions(parent=regional),
)

ignoring = aws.s3.Bucket(
    "ignoring",
    request_payer="Requester",
    opts=pulumi.ResourceOptions(ignore_changes=["requestPayer"]),
)

aws.s3.BucketVersioning(
    "ignoring-versioning",
    bucket=ignoring.id,
    versioning_configuration={"status": "Enabled"},
    opts=pulumi.ResourceOptions(parent=ignoring),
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
    bucket = aws.s3.Bucket(name, opts=opts)

    aws.s3.BucketVersioning(
        f"{name}-versioning",
        bucket=bucket.id,
        versioning_configuration={"status": "Enabled"},
        opts=pulumi.ResourceOptions(
            parent=bucket, retain_on_delete=opts.retain_on_delete if opts else None
        ),
    )

    return bucket.arn


make("passed-in", pulumi.ResourceOptions(retain_on_delete=True))
make("passed-none")
