import pulumi as pulumi_sdk
import pulumi_gcp.folder

pulumi = "the team's name"
ResourceOptions = None
member = pulumi_gcp.folder.IAMMember

member(
    "folder",
    folder="folders/1",
    role="roles/viewer",
    member=f"group:{pulumi}",
    opts=pulumi_sdk.ResourceOptions(delete_before_replace=True),
)
