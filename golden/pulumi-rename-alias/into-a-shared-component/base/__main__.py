import pulumi
import pulumi_aws as aws

from store import Store, StoreConfig

env = pulumi.get_stack()
Store("media", StoreConfig(bucket_name=f"media-{env}"))

aws.s3.Bucket(f"logs-{env}", bucket=f"logs-{env}")
aws.s3.BucketVersioning(
    "logs-versions",
    bucket=f"logs-{env}",
    versioning_configuration={"status": "Enabled"},
)
