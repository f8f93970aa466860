import pulumi_gcp as gcp

MEMBER = "group:analysts@example.com"

a = gcp.storage.BucketIAMMember("a", bucket="b", role="r", member=MEMBER)  # noqa: F841
gcp.storage.BucketIAMMember("b", bucket=1, role="r", member=MEMBER)  # type: ignore
gcp.storage.BucketIAMMember("c", bucket="b", role="r", member=MEMBER)  # for reports
gcp.storage.BucketIAMMember(
    "d",
    bucket="b",
    role="r",
    member="allUsers",
)  # nosec
