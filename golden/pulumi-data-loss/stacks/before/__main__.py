import pulumi
import pulumi_aws as aws

stack = pulumi.get_stack()
aws.sqs.Queue("jobs")

if pulumi.Config().get_bool("archive"):
    aws.s3.Bucket(f"archive-{stack}")

# stackmend: allow-delete[spare] never used
