import pulumi
import pulumi_aws as aws

aws.sns.Topic("one")
aws.sns.Topic("two")

aws.sqs.Queue("blue", name="first")
aws.sqs.Queue("green", name="second")

aws.iam.Role("main", name="old", assume_role_policy="{}")

suffix = pulumi.Config().require("suffix")
aws.ecr.Repository(f"images-{suffix}", name="images")

for name, path in [("web", "/web"), ("api", "/api")]:
    aws.cloudwatch.LogGroup(name, name=path)


def user(name, login):
    aws.iam.User(name, name=login)


user("ops", "ops")
user("audit", "audit")
