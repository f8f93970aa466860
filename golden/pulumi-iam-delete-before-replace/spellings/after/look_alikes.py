import pulumi_gcp as gcp


class IAMMember:
    def __init__(self, name):
        self.name = name


def shadowed(gcp):
    return gcp.storage.BucketIAMMember("not-the-provider")


IAMMember("not-a-resource")
gcp.projects.IamMemberRemove("remove", project="acme", role="roles/editor", member="x")

# Every allowed version deletes these first by itself.
gcp.projects.IAMMember("project", project="acme", role="roles/viewer", member="x")
gcp.projects.IAMPolicy("policy", project="acme", policy_data="{}")
