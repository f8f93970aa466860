import pulumi
import pulumi_aws as aws

stack = pulumi.get_stack()


class Reports(pulumi.ComponentResource):
    def __init__(self, name, opts=None):
        super().__init__("shop:index:Reports", name, None, opts)
        inside = pulumi.ResourceOptions(parent=self)
        aws.s3.Bucket(f"{name}-bucket", bucket="acme-reports", opts=inside)
        aws.iam.Role("reporter", name="reporter", assume_role_policy="{}", opts=inside)


Reports("reports")

aws.sqs.Queue("mail-queue", name="mail")

group = pulumi.ComponentResource("shop:index:Group", "group")
topic = aws.sns.Topic("news", name="news")
aws.sns.TopicPolicy(
    "news", arn=topic.arn, policy="{}", opts=pulumi.ResourceOptions(parent=topic)
)
