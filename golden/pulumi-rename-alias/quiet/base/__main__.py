import pulumi
import pulumi_aws as aws

config = pulumi.Config()

aws.iam.RolePolicyAttachment(
    "read", role="app", policy_arn="arn:aws:iam::aws:policy/Read"
)

aws.sqs.Queue("jobs", name="jobs")

aws.sns.Topic(
    "alerts",
    name="alerts",
)

aws.s3.Bucket("raw-data")
aws.s3.Bucket("clean-data")

for index in range(config.get_int("workers") or 2):
    aws.iam.User(f"worker-{index}")

aws.ecs.Cluster("shop-main")

pulumi.StackReference("network", "acme/network/dev")
