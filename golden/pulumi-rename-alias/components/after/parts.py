import pulumi
import pulumi_aws as aws


class Site(pulumi.ComponentResource):
    def __init__(self, name, domain, opts=None):
        super().__init__("shop:web:Site", name, None, opts)
        child = pulumi.ResourceOptions(parent=self)
        self.bucket = aws.s3.Bucket(f"{name}-files", bucket=domain, opts=child)
        aws.sqs.Queue(
            f"events-{name}",
            opts=pulumi.ResourceOptions.merge(
                pulumi.ResourceOptions(aliases=[pulumi.Alias(name="events-web")]), child
            ),
        )
        aws.sns.Topic("alerts", opts=child)


class Store(pulumi.ComponentResource):
    def __init__(self, name, opts=None):
        super().__init__(
            "shop:data:Store",
            name,
            None,
            pulumi.ResourceOptions.merge(
                pulumi.ResourceOptions(
                    aliases=[pulumi.Alias(type_="shop:index:Store")]
                ),
                opts,
            ),
        )
        aws.ecr.Repository(f"{name}-images", opts=pulumi.ResourceOptions(parent=self))


class Worker(pulumi.ComponentResource):
    def __init__(self, name, opts=None):
        super().__init__("shop:index:Worker", name, None, opts)
        aws.iam.User(
            f"{name}-login",
            name=name,
            opts=pulumi.ResourceOptions(
                parent=self, aliases=[pulumi.Alias(name=f"{name}-user")]
            ),
        )


class Memo(pulumi.ComponentResource):
    def __init__(self, name, opts=None):
        super().__init__("shop:index:Memo", name, None, opts)
        aws.ecs.Cluster(
            f"{name}-nodes", name="cache", opts=pulumi.ResourceOptions(parent=self)
        )
