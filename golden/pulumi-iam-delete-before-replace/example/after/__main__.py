import pulumi
import pulumi_gcp as gcp

gcp.storage.BucketIAMMember(
    "reader",
    bucket="acme-reports",
    role="roles/storage.objectViewer",
    member="group:analysts@example.com",
    opts=pulumi.ResourceOptions(delete_before_replace=True),
)
