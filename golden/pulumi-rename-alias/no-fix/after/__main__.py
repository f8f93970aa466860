import pulumi
import pulumi_aws as aws

aws.sns.Topic("left")
aws.sns.Topic("right")

aws.sqs.Queue("green", name="first")
aws.sqs.Queue("blue", name="second")

aws.iam.Role("legacy", name="old", assume_role_policy="{}")
aws.iam.Role("main", name="new", assume_role_policy="{}")

aws.ecr.Repository("images", name="images")

for name, path in [("web", "/web"), ("backend", "/api")]:
    aws.cloudwatch.LogGroup(
        name,
        name=path,
        opts=pulumi.ResourceOptions(
            aliases=[pulumi.Alias(name="api")] if name == "backend" else []
        ),
    )


def user(name, login):
    aws.iam.User(name, name=login)


user("operator", "ops")
user("audit", "audit")
