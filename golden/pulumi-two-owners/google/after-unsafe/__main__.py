import pulumi
import pulumi_gcp as gcp

PROJECT = "shop-prod"

gcp.projects.IAMBinding(
    "team",
    project=PROJECT,
    role="roles/run.admin",
    members=["group:team@example.com", "user:lead@example.com"],
)
gcp.projects.IAMMember(
    "lead",
    project="shop-prod",
    role="roles/run.admin",
    member="user:lead@example.com",
    opts=pulumi.ResourceOptions(retain_on_delete=True),
)
gcp.projects.IAMMember(
    "viewer", project=PROJECT, role="roles/viewer", member="user:lead@example.com"
)

files = gcp.storage.Bucket("files", location="EU")
for user in ["ann", "bo"]:
    gcp.storage.BucketIAMBinding(
        user,
        bucket=files.name,
        role="roles/storage.objectViewer",
        members=[f"user:{user}@example.com"],
        opts=pulumi.ResourceOptions(retain_on_delete=True, ignore_changes=["members"]),
    )

    gcp.storage.BucketIAMMember(
        f"{user}-member",
        bucket=files.name,
        role="roles/storage.objectViewer",
        member=f"user:{user}@example.com",
    )
