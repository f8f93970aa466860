import pulumi
import pulumi_gcp as gcp

gcp.storage.BucketIAMMember(
    "reader",
    bucket="acme-reports",
    role="roles/storage.objectViewer",
    member="group:analysts@example.com",
)
