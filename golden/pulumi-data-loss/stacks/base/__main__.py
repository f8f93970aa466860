import pulumi
import pulumi_aws as aws

stack = pulumi.get_stack()
aws.rds.Instance(
    f"orders-{stack}",
    engine="postgres",
    instance_class="db.t4g.small",
    opts=pulumi.ResourceOptions(protect=stack == "prod"),
)
aws.sqs.Queue("jobs")

if pulumi.Config().get_bool("archive"):
    aws.s3.Bucket(f"archive-{stack}")

aws.kms.Key("spare")
