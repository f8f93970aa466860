import pulumi
import pulumi_gcp as gcp

gcp.storage.BucketIAMMember(
    "analysts-read",
    bucket="acme-reports",
    role="roles/storage.objectViewer",
    member="group:analysts@example.com",
    opts=pulumi.ResourceOptions(aliases=[pulumi.Alias(name="reader")]),
)
