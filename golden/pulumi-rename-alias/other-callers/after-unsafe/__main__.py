import pulumi
import pulumi_aws as aws


class Site(pulumi.ComponentResource):
    def __init__(self, name, domain, opts=None):
        super().__init__("shop:web:Site", name, None, opts)
        child = pulumi.ResourceOptions(
            parent=self, aliases=opts.aliases if opts else None
        )
        self.bucket = aws.s3.Bucket(f"{name}-files", bucket=domain, opts=child)
        aws.sqs.Queue(f"events-{name}", opts=child)
        aws.sns.Topic("alerts", opts=child)


class Deaf(pulumi.ComponentResource):
    def __init__(self, name, login, opts=None):
        super().__init__(
            "shop:index:Deaf",
            name,
            opts=pulumi.ResourceOptions(aliases=opts.aliases if opts else None),
        )
        aws.iam.User(
            f"{name}-user", name=login, opts=pulumi.ResourceOptions(parent=self)
        )


class Guarded(pulumi.ComponentResource):
    def __init__(self, name, path, opts=None):
        super().__init__(
            "shop:index:Guarded",
            name,
            None,
            opts or pulumi.ResourceOptions(protect=True),
        )
        aws.cloudwatch.LogGroup(
            f"{name}-logs", name=path, opts=pulumi.ResourceOptions(parent=self)
        )


Site(
    "storefront",
    "shop.example.com",
    opts=pulumi.ResourceOptions(
        aliases=[pulumi.Alias(name="web"), pulumi.Alias(name="events-web")]
    ),
)
Site("blog", "blog.example.com")
Deaf("operator", "ops", opts=pulumi.ResourceOptions(aliases=[pulumi.Alias(name="ops")]))
Guarded("trail", "/audit")
