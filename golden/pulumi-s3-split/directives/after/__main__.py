import pulumi
import pulumi_aws as aws

uploads = aws.s3.Bucket(
    "uploads",
    # checkov:skip=CKV_AWS_144:one region is enough
    # checkov:skip=CKV_AWS_21:a static site
    tags={"team": "web"},
)

aws.s3.BucketVersioning(
    "uploads-versioning",
    bucket=uploads.id,
    versioning_configuration={"status": "Enabled"},  # type: ignore[arg-type]
    opts=pulumi.ResourceOptions(parent=uploads),
)

aws.s3.BucketCorsConfiguration(
    "uploads-cors",
    bucket=uploads.id,
    cors_rules=[  # pyright: ignore
        {
            "allowed_methods": ["GET"],
            "allowed_origins": ["*"],  # nosemgrep
        }
    ],
    opts=pulumi.ResourceOptions(parent=uploads),
)

aws.s3.BucketAccelerateConfiguration(
    "uploads-acceleration",
    bucket=uploads.id,
    # pylint: disable-next=no-member
    status="Enabled",
    opts=pulumi.ResourceOptions(parent=uploads),
)

aws.s3.BucketRequestPaymentConfiguration(
    "uploads-request-payer",
    bucket=uploads.id,
    payer="Requester",  # nosec B105
    opts=pulumi.ResourceOptions(parent=uploads),
)

spare_bucket = aws.s3.Bucket("spare")

aws.s3.BucketVersioning(
    "spare-versioning",
    bucket=spare_bucket.id,
    versioning_configuration={"status": "Enabled"},
    opts=pulumi.ResourceOptions(parent=spare_bucket),
)

spare = [spare_bucket]  # noqa: F841
pulumi.export("uploads", uploads.id)
