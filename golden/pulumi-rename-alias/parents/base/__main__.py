import pulumi
import pulumi_aws as aws

stack = pulumi.get_stack()
aws.s3.Bucket(f"{stack}-reports", bucket="acme-reports")
aws.iam.Role("reporter", name="reporter", assume_role_policy="{}")
aws.ecs.Cluster("reports")


class Mail(pulumi.ComponentResource):
    def __init__(self, name, opts=None):
        super().__init__("shop:index:Mail", name, None, opts)
        aws.sqs.Queue(
            f"{name}-queue", name="mail", opts=pulumi.ResourceOptions(parent=self)
        )


Mail("mail")

group = pulumi.ComponentResource("shop:index:Group", "group")
topic = aws.sns.Topic("news", name="news", opts=pulumi.ResourceOptions(parent=group))
aws.sns.TopicPolicy(
    "news", arn=topic.arn, policy="{}", opts=pulumi.ResourceOptions(parent=topic)
)
