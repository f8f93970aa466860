import pulumi
import pulumi_aws as aws
from pulumi_aws.s3 import (
    Bucket,
    BucketVersioning,
    BucketVersioningInitArgs,
)

config = pulumi.Config()
in_vpc: bool = config.get_bool("inVpc") or False
here = aws.get_region()


def versioned(bucket: Bucket) -> None:
    BucketVersioning(
        "logs",
        BucketVersioningInitArgs(
            bucket=bucket.id, versioning_configuration={"status": "Enabled"}
        ),
    )


logs = Bucket("logs")
versioned(logs)

aws.ec2.Eip("nat", domain="vpc" if in_vpc else None)
aws.ec2.Eip("typed", aws.ec2.EipArgs(domain="vpc"))
aws.ec2.Eip("classic")

settings = {"instance_class": "db.t3.micro", "db_name": "orders"}
database = aws.rds.Instance(
    "orders", **settings, opts=pulumi.ResourceOptions(depends_on=[logs])
)

aws.ec2.Vpc(
    "main",
    cidr_block="10.0.0.0/16",
    # Nothing is linked any more.
)

aws.eks.Addon(
    "dns",
    cluster_name="main",
    resolve_conflicts_on_create=config.require("conflicts")
    if config.require("conflicts") != "PRESERVE"
    else "NONE",
    resolve_conflicts_on_update=config.require("conflicts"),
    addon_name="coredns",
)

aws.kinesis.FirehoseDeliveryStream(
    "events",
    destination="extended_s3",
    extended_s3_configuration={"roleArn": "a", "bucketArn": "b", "bufferingSize": 10},
    opts=pulumi.ResourceOptions(
        ignore_changes=["extendedS3Configuration.bufferingSize"]
    ),
)

pulumi.export("region", here.region)
pulumi.export("lazy", aws.get_region_output().apply(lambda found: found.region))
pulumi.export("database", database.db_name)
