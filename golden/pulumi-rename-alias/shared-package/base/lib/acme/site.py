from dataclasses import dataclass

import pulumi
import pulumi_aws as aws


@dataclass
class SiteArgs:
    domain: str


class Site(pulumi.ComponentResource):
    def __init__(self, name, args, opts=None):
        super().__init__("acme:web:Site", name, None, opts)
        child = pulumi.ResourceOptions(parent=self)
        aws.s3.Bucket(f"{name}-files", bucket=args.domain, opts=child)
        aws.sqs.Queue(f"events-{name}", opts=child)
