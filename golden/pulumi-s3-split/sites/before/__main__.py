import itertools

import pulumi
import pulumi_aws as aws

numbers = itertools.count()
ON = {"enabled": True}

aws.s3.Bucket("standing-alone", versioning=ON)  # For the nightly job.
aws.s3.BucketV2(f"counted-{next(numbers)}", versionings=[ON], request_payer="Requester")

buckets = []
for team in ("web", "data"):
    buckets.append(aws.s3.Bucket(f"team-{team}", versioning=ON))

by_stage = {stage: aws.s3.Bucket(stage, versioning=ON) for stage in ("raw", "clean")}
optional = (
    aws.s3.Bucket("optional", versioning=ON) if pulumi.get_stack() == "prod" else None
)


def make(name):
    bucket = f"acme-{name}"
    return aws.s3.Bucket(name, bucket=bucket, versioning=ON)


class Store(pulumi.ComponentResource):
    def __init__(self, name, opts=None):
        super().__init__("acme:index:Store", name, None, opts)
        self.bucket = aws.s3.Bucket(
            name + "-files", versioning=ON, opts=pulumi.ResourceOptions(parent=self)
        )
        self.register_outputs({})


make("made")
Store("store")
