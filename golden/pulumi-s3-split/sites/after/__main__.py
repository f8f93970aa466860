import itertools

import pulumi
import pulumi_aws as aws

numbers = itertools.count()

standing_alone_bucket = aws.s3.Bucket("standing-alone")  # For the nightly job.

aws.s3.BucketVersioning(
    "standing-alone-versioning",
    bucket=standing_alone_bucket.id,
    versioning_configuration={"status": "Enabled"},
    opts=pulumi.ResourceOptions(parent=standing_alone_bucket),
)

counted_bucket_name = f"counted-{next(numbers)}"
counted_bucket = aws.s3.BucketV2(counted_bucket_name)

aws.s3.BucketVersioning(
    f"{counted_bucket_name}-versioning",
    bucket=counted_bucket.id,
    versioning_configuration={"status": "Enabled"},
    opts=pulumi.ResourceOptions(parent=counted_bucket),
)

aws.s3.BucketRequestPaymentConfiguration(
    f"{counted_bucket_name}-request-payer",
    bucket=counted_bucket.id,
    payer="Requester",
    opts=pulumi.ResourceOptions(parent=counted_bucket),
)

buckets = []
for team in ("web", "data"):
    team_bucket = aws.s3.Bucket(f"team-{team}")

    aws.s3.BucketVersioning(
        f"team-{team}-versioning",
        bucket=team_bucket.id,
        versioning_configuration={"status": "Enabled"},
        opts=pulumi.ResourceOptions(parent=team_bucket),
    )

    buckets.append(team_bucket)

by_stage = {}
for stage in ("raw", "clean"):
    bucket = aws.s3.Bucket(stage)

    aws.s3.BucketVersioning(
        f"{stage}-versioning",
        bucket=bucket.id,
        versioning_configuration={"status": "Enabled"},
        opts=pulumi.ResourceOptions(parent=bucket),
    )

    by_stage[stage] = bucket

optional = aws.s3.Bucket("optional") if pulumi.get_stack() == "prod" else None

if optional:
    aws.s3.BucketVersioning(
        "optional-versioning",
        bucket=optional.id,
        versioning_configuration={"status": "Enabled"},
        opts=pulumi.ResourceOptions(parent=optional),
    )


def make(name):
    bucket = f"acme-{name}"
    s3_bucket = aws.s3.Bucket(name, bucket=bucket)

    aws.s3.BucketVersioning(
        f"{name}-versioning",
        bucket=s3_bucket.id,
        versioning_configuration={"status": "Enabled"},
        opts=pulumi.ResourceOptions(parent=s3_bucket),
    )

    return s3_bucket


class Store(pulumi.ComponentResource):
    def __init__(self, name, opts=None):
        super().__init__("acme:index:Store", name, None, opts)
        self.bucket = aws.s3.Bucket(
            name + "-files", opts=pulumi.ResourceOptions(parent=self)
        )

        aws.s3.BucketVersioning(
            name + "-files-versioning",
            bucket=self.bucket.id,
            versioning_configuration={"status": "Enabled"},
            opts=pulumi.ResourceOptions(parent=self.bucket),
        )

        self.register_outputs({})


make("made")
Store("store")
