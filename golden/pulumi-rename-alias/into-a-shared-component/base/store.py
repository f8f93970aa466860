import pulumi
import pulumi_aws as aws
from pydantic import BaseModel


class StoreConfig(BaseModel):
    bucket_name: str
    is_versioned: bool = False


class Store(pulumi.ComponentResource):
    def __init__(self, name, config, opts=None):
        super().__init__("shop:index:Store", name, None, opts)
        child = pulumi.ResourceOptions.merge(opts, pulumi.ResourceOptions(parent=self))
        bucket = aws.s3.Bucket(f"{name}-bucket", bucket=config.bucket_name, opts=child)
        if config.is_versioned:
            aws.s3.BucketVersioning(
                f"{name}-versioning",
                bucket=bucket.bucket,
                versioning_configuration={"status": "Enabled"},
                opts=child,
            )
