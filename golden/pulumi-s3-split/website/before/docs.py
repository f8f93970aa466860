import pulumi
import pulumi_aws as aws

manual = aws.s3.Bucket("manual", website={"index_document": "toc.html"})


class Blog(pulumi.ComponentResource):
    def __init__(self, name):
        super().__init__("acme:index:Blog", name)
        self.bucket = aws.s3.Bucket(
            name,
            website={"index_document": "posts.html"},
            opts=pulumi.ResourceOptions(parent=self),
        )

    def host(self):
        return self.bucket.website_endpoint


def make(name):
    return aws.s3.Bucket(name, website={"index_document": "index.html"})
