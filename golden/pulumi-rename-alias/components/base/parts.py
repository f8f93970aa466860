import pulumi
import pulumi_aws as aws


class Site(pulumi.ComponentResource):
    def __init__(self, name, domain, opts=None):
        super().__init__("shop:web:Site", name, None, opts)
        child = pulumi.ResourceOptions(parent=self)
        self.bucket = aws.s3.Bucket(f"{name}-files", bucket=domain, opts=child)
        aws.sqs.Queue(f"events-{name}", opts=child)
        aws.sns.Topic("alerts", opts=child)


class Store(pulumi.ComponentResource):
    def __init__(self, name, opts=None):
        super().__init__("shop:index:Store", name, None, opts)
        aws.ecr.Repository(f"{name}-images", opts=pulumi.ResourceOptions(parent=self))


class Worker(pulumi.ComponentResource):
    def __init__(self, name, opts=None):
        super().__init__("shop:index:Worker", name, None, opts)
        aws.iam.User(
            f"{name}-user", name=name, opts=pulumi.ResourceOptions(parent=self)
        )


class Cache(pulumi.ComponentResource):
    def __init__(self, name, opts=None):
        super().__init__("shop:index:Cache", name, None, opts)
        aws.ecs.Cluster(
            f"{name}-nodes", name="cache", opts=pulumi.ResourceOptions(parent=self)
        )
