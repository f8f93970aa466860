import pulumi
import pulumi_aws as aws

config = pulumi.Config()

aws.iam.RolePolicyAttachment(
    "write", role="app", policy_arn="arn:aws:iam::aws:policy/Write"
)

aws.sqs.Queue(
    "work", name="jobs", opts=pulumi.ResourceOptions(aliases=[pulumi.Alias("jobs")])
)

aws.sns.Topic(
    "pages",
    name="alerts",
    opts=pulumi.ResourceOptions(
        aliases=[f"urn:pulumi:{pulumi.get_stack()}::shop::aws:sns/topic:Topic::alerts"]
    ),
)

for kind in ("raw", "clean"):
    aws.s3.Bucket(f"{kind}-data")

for index in range(config.get_int("workers") or 3):
    aws.iam.User(f"worker-{index}")

PREFIX = "shop"
aws.ecs.Cluster("{}-main".format(PREFIX))

pulumi.StackReference("net", "acme/network/dev")
