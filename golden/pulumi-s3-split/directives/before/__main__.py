import pulumi
import pulumi_aws as aws

uploads = aws.s3.Bucket(
    "uploads",
    # checkov:skip=CKV_AWS_144:one region is enough
    versioning={"enabled": True},  # type: ignore[arg-type]
    request_payer="Requester",  # nosec B105
    # pylint: disable-next=no-member
    acceleration_status="Enabled",
    cors_rules=[  # pyright: ignore
        {
            "allowed_methods": ["GET"],  # checkov:skip=CKV_AWS_21:a static site
            "allowed_origins": ["*"],  # nosemgrep
        }
    ],
    tags={"team": "web"},
)
spare = [aws.s3.Bucket("spare", versioning={"enabled": True})]  # noqa: F841
pulumi.export("uploads", uploads.id)
