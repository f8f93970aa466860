import pulumi
import pulumi_gcp as gcp

MEMBER = "group:analysts@example.com"

a = gcp.storage.BucketIAMMember(  # noqa: F841
    "a",
    bucket="b",
    role="r",
    member=MEMBER,
    opts=pulumi.ResourceOptions(delete_before_replace=True),
)
gcp.storage.BucketIAMMember(  # type: ignore
    "b",
    bucket=1,
    role="r",
    member=MEMBER,
    opts=pulumi.ResourceOptions(delete_before_replace=True),
)
gcp.storage.BucketIAMMember(
    "c",
    bucket="b",
    role="r",
    member=MEMBER,
    opts=pulumi.ResourceOptions(delete_before_replace=True),
)  # for reports
gcp.storage.BucketIAMMember(
    "d",
    bucket="b",
    role="r",
    member="allUsers",
    opts=pulumi.ResourceOptions(delete_before_replace=True),
)  # nosec
