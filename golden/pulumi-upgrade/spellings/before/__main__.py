import pulumi
import pulumi_aws as aws
from pulumi_aws.s3 import BucketV2, BucketVersioningV2, BucketVersioningV2Args

config = pulumi.Config()
in_vpc: bool = config.get_bool("inVpc") or False
here = aws.get_region()


def versioned(bucket: BucketV2) -> None:
    BucketVersioningV2(
        "logs",
        BucketVersioningV2Args(
            bucket=bucket.id, versioning_configuration={"status": "Enabled"}
        ),
    )


logs = BucketV2("logs")
versioned(logs)

aws.ec2.Eip("nat", vpc=in_vpc)
aws.ec2.Eip("typed", aws.ec2.EipArgs(vpc=True))
aws.ec2.Eip("classic", vpc=False)

settings = {"instance_class": "db.t3.micro", "name": "orders"}
database = aws.rds.Instance(
    "orders", **settings, opts=pulumi.ResourceOptions(depends_on=[logs])
)

aws.ec2.Vpc(
    "main",
    cidr_block="10.0.0.0/16",
    # Nothing is linked any more.
    enable_classiclink=False,
)

aws.eks.Addon(
    "dns",
    cluster_name="main",
    resolve_conflicts=config.require("conflicts"),
    addon_name="coredns",
)

aws.kinesis.FirehoseDeliveryStream(
    "events",
    destination="extended_s3",
    extended_s3_configuration={"roleArn": "a", "bucketArn": "b", "bufferSize": 10},
    opts=pulumi.ResourceOptions(ignore_changes=["extendedS3Configuration.bufferSize"]),
)

pulumi.export("region", here.name)
pulumi.export("lazy", aws.get_region_output().apply(lambda found: found.name))
pulumi.export("database", database.name)
