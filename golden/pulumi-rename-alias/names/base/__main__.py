import pulumi
import pulumi_aws as aws

import settings

config = pulumi.Config()
env = config.get("env") or "dev"
shared = pulumi.ResourceOptions(protect=True)

# Its users say that it is the same.
logs = aws.s3.Bucket("logs")
pulumi.export("logs", logs.id)

aws.iam.Role(
    f"{env}-app",
    name="app",
    assume_role_policy="{}",
    opts=shared,
)

aws.sqs.Queue(settings.QUEUE, name="jobs")

aws.sns.Topic(
    "alerts",
    name="alerts",
    opts=pulumi.ResourceOptions(aliases=[pulumi.Alias(name="notices")]),
)

# Plain text is taken for a URN, and never matches.
aws.ecr.Repository("images", name="images")

aws.ecs.Cluster(settings.TEAM + "-main", name="main")

for zone in ["a", "b"]:
    aws.cloudwatch.LogGroup(f"logs-{zone}", name=f"/shop/{zone}")

for user in config.get_object("users") or ["ana"]:
    aws.iam.User(f"user-{user}", name=user)


def parameter(key, value):
    return aws.ssm.Parameter(f"{key}", name=f"/shop/{key}", type="String", value=value)


parameter("colour", "blue")
parameter("size", "large")
