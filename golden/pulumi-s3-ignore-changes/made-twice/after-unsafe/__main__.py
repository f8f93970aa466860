import pulumi
import pulumi_aws as aws

reports = aws.s3.Bucket(
    "reports",
    versioning={"enabled": False},
    request_payer="Requester",
    opts=pulumi.ResourceOptions(ignore_changes=["versioning"]),
)
aws.s3.BucketVersioning(
    "reports", bucket=reports.id, versioning_configuration={"status": "Enabled"}
)

# On 7, a bucket leaves alone what it doesn't declare.
plain = aws.s3.Bucket("plain")
aws.s3.BucketVersioning(
    "plain", bucket=plain.id, versioning_configuration={"status": "Enabled"}
)
pulumi.export("plain", plain.id)
