import pulumi
import pulumi_aws as aws

west = aws.Provider("west", region="us-west-2")
topic = aws.sns.Topic("alerts", name="alerts", opts=pulumi.ResourceOptions(provider=west))
aws.sqs.Queue(
    "jobs",
    name="jobs",
    opts=pulumi.ResourceOptions(
        parent=topic, aliases=[pulumi.Alias(parent=pulumi.ROOT_STACK_RESOURCE)]
    ),
)
