from pulumi import *
from pulumi_gcp.projects import *

IAMBinding(
    "viewers",
    project="acme",
    role="roles/viewer",
    members=["allUsers"],
    opts=ResourceOptions(delete_before_replace=True),
)
