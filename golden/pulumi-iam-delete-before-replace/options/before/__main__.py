import pulumi
import pulumi_gcp as gcp
from pulumi_gcp.projects import IAMMember, IAMMemberArgs

from shared import KEEP_ORDER, PROTECTED

account = gcp.serviceaccount.Account("app", account_id="app-runtime")
GRANT = {"project": "acme", "role": "roles/viewer", "member": "user:a@example.com"}
args = IAMMemberArgs(**GRANT)
common = pulumi.ResourceOptions(depends_on=[account])

IAMMember("short", **GRANT)
IAMMember("one-line", project="acme", role="roles/viewer", member="user:a@example.com")
IAMMember(
    "hugged", project="acme-production", role="roles/viewer", member="allUsers"
)  # for now
IAMMember(
    "inline",
    **GRANT,
    opts=pulumi.ResourceOptions(parent=account),  # shown under the account
)
IAMMember(
    "inline-long",
    **GRANT,
    opts=pulumi.ResourceOptions(parent=account, depends_on=[account], protect=True),
)
IAMMember(
    "inline-exploded",
    **GRANT,
    opts=pulumi.ResourceOptions(
        # The account comes first.
        depends_on=[account],
        delete_before_replace=None,
    ),
)
IAMMember("positional", pulumi.ResourceOptions(protect=True), **GRANT)
IAMMember("args-object", args)
IAMMember("args-and-options", args, common)
IAMMember(resource_name="by-keyword", args=args, opts=None)
IAMMember("imported", args, opts=PROTECTED)
IAMMember("merged", args, opts=common.merge(PROTECTED))
conditional = IAMMember("conditional", args) if pulumi.get_stack() != "x" else None
grants = [IAMMember(f"each-{index}", args) for index in range(2)]


class Access(pulumi.ComponentResource):
    def __init__(self, name, opts=None, **kwargs):
        super().__init__("acme:index:Access", name, None, opts)
        self.grant = IAMMember(f"{name}-grant", **kwargs)
        IAMMember(f"{name}-passed-on", args, opts=opts)


def grant(name, **kwargs):
    return IAMMember(name, **kwargs)


Access("access", **GRANT)
grant("forwarded", **GRANT, opts=pulumi.ResourceOptions(protect=True))

# These have made their choice.
IAMMember("on", args, opts=pulumi.ResourceOptions(delete_before_replace=True))
IAMMember("off", args, opts=pulumi.ResourceOptions(delete_before_replace=False))
IAMMember("shared-off", args, opts=KEEP_ORDER)
IAMMember("silenced", args)  # stackmend: ignore[pulumi-iam-delete-before-replace]

# No fix: any of these could be the options.
parts = ["spread", args]
IAMMember(*parts)
