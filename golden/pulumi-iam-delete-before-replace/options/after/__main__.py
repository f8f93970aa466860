import pulumi
import pulumi_gcp as gcp
from pulumi_gcp.projects import IAMMember, IAMMemberArgs

from shared import KEEP_ORDER, PROTECTED

account = gcp.serviceaccount.Account("app", account_id="app-runtime")
GRANT = {"project": "acme", "role": "roles/viewer", "member": "user:a@example.com"}
args = IAMMemberArgs(**GRANT)
common = pulumi.ResourceOptions(depends_on=[account])

IAMMember("short", opts=pulumi.ResourceOptions(delete_before_replace=True), **GRANT)
IAMMember(
    "one-line",
    project="acme",
    role="roles/viewer",
    member="user:a@example.com",
    opts=pulumi.ResourceOptions(delete_before_replace=True),
)
IAMMember(
    "hugged",
    project="acme-production",
    role="roles/viewer",
    member="allUsers",
    opts=pulumi.ResourceOptions(delete_before_replace=True),
)  # for now
IAMMember(
    "inline",
    **GRANT,
    opts=pulumi.ResourceOptions(
        parent=account, delete_before_replace=True
    ),  # shown under the account
)
IAMMember(
    "inline-long",
    **GRANT,
    opts=pulumi.ResourceOptions(
        parent=account, depends_on=[account], protect=True, delete_before_replace=True
    ),
)
IAMMember(
    "inline-exploded",
    **GRANT,
    opts=pulumi.ResourceOptions(
        # The account comes first.
        depends_on=[account],
        delete_before_replace=True,
    ),
)
IAMMember(
    "positional",
    pulumi.ResourceOptions(protect=True, delete_before_replace=True),
    **GRANT,
)
IAMMember("args-object", args, opts=pulumi.ResourceOptions(delete_before_replace=True))
IAMMember(
    "args-and-options",
    args,
    pulumi.ResourceOptions.merge(
        pulumi.ResourceOptions(delete_before_replace=True), common
    ),
)
IAMMember(
    resource_name="by-keyword",
    args=args,
    opts=pulumi.ResourceOptions(delete_before_replace=True),
)
IAMMember(
    "imported",
    args,
    opts=pulumi.ResourceOptions.merge(
        pulumi.ResourceOptions(delete_before_replace=True), PROTECTED
    ),
)
IAMMember(
    "merged",
    args,
    opts=pulumi.ResourceOptions.merge(
        pulumi.ResourceOptions(delete_before_replace=True), common.merge(PROTECTED)
    ),
)
conditional = (
    IAMMember(
        "conditional", args, opts=pulumi.ResourceOptions(delete_before_replace=True)
    )
    if pulumi.get_stack() != "x"
    else None
)
grants = [
    IAMMember(
        f"each-{index}", args, opts=pulumi.ResourceOptions(delete_before_replace=True)
    )
    for index in range(2)
]


class Access(pulumi.ComponentResource):
    def __init__(self, name, opts=None, **kwargs):
        super().__init__("acme:index:Access", name, None, opts)
        self.grant = IAMMember(
            f"{name}-grant",
            opts=pulumi.ResourceOptions(delete_before_replace=True),
            **kwargs,
        )
        IAMMember(
            f"{name}-passed-on",
            args,
            opts=pulumi.ResourceOptions.merge(
                pulumi.ResourceOptions(delete_before_replace=True), opts
            ),
        )


def grant(name, **kwargs):
    return IAMMember(
        name,
        **{
            **kwargs,
            "opts": pulumi.ResourceOptions.merge(
                pulumi.ResourceOptions(delete_before_replace=True), kwargs.get("opts")
            ),
        },
    )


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
