from dataclasses import dataclass

import pulumi
import pulumi_aws as aws


@dataclass
class SiteArgs:
    domain: str


class Site(pulumi.ComponentResource):
    def __init__(self, resource_name, args, opts=None):
        super().__init__("acme:web:Site", resource_name, None, opts)
        child = pulumi.ResourceOptions(
            parent=self, aliases=opts.aliases if opts else None
        )
        aws.s3.Bucket(
            f"{resource_name}-content",
            bucket=args.domain,
            opts=pulumi.ResourceOptions.merge(
                pulumi.ResourceOptions(
                    aliases=[pulumi.Alias(name=f"{resource_name}-files")]
                ),
                child,
            ),
        )
        aws.sqs.Queue(f"events-{resource_name}", opts=child)
