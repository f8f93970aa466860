import pulumi
import pulumi_aws as aws

import settings

config = pulumi.Config()
stage = config.get("env") or "dev"
shared = pulumi.ResourceOptions(protect=True)

# Its users say that it is the same.
access_logs = aws.s3.Bucket(
    "access-logs", opts=pulumi.ResourceOptions(aliases=[pulumi.Alias(name="logs")])
)
pulumi.export("logs", access_logs.id)

aws.iam.Role(
    f"{stage}-service",
    assume_role_policy="{}",  # filled in later
    name="app",
    opts=pulumi.ResourceOptions.merge(
        pulumi.ResourceOptions(aliases=[pulumi.Alias(name=f"{stage}-app")]), shared
    ),
)

aws.sqs.Queue(
    settings.QUEUE,
    name="jobs",
    opts=pulumi.ResourceOptions(aliases=[pulumi.Alias(name="jobs")]),
)

aws.sns.Topic(
    "pages",
    name="alerts",
    opts=pulumi.ResourceOptions(
        aliases=[pulumi.Alias(name="notices"), pulumi.Alias(name="alerts")]
    ),
)

# Plain text is taken for a URN, and never matches.
aws.ecr.Repository(
    "registry",
    name="images",
    opts=pulumi.ResourceOptions(aliases=["images", pulumi.Alias(name="images")]),
)

aws.ecs.Cluster(
    "%s-primary" % settings.TEAM,
    name="main",
    opts=pulumi.ResourceOptions(aliases=[pulumi.Alias(name=settings.TEAM + "-main")]),
)

for zone in ["a", "b"]:
    aws.cloudwatch.LogGroup(
        f"{zone}-logs",
        name=f"/shop/{zone}",
        opts=pulumi.ResourceOptions(aliases=[pulumi.Alias(name=f"logs-{zone}")]),
    )

for person in config.get_object("users") or ["ana"]:
    aws.iam.User(
        f"person-{person}",
        name=person,
        opts=pulumi.ResourceOptions(aliases=[pulumi.Alias(name=f"user-{person}")]),
    )


def parameter(key, value):
    return aws.ssm.Parameter(
        f"param-{key}",
        name=f"/shop/{key}",
        type="String",
        value=value,
        opts=pulumi.ResourceOptions(aliases=[pulumi.Alias(name=f"{key}")]),
    )


parameter("colour", "blue")
parameter("size", "large")
