import pulumi
import pulumi_aws as aws

manual = aws.s3.Bucket("manual")

manual_website = aws.s3.BucketWebsiteConfiguration(
    "manual-website",
    bucket=manual.id,
    index_document={"suffix": "toc.html"},
    opts=pulumi.ResourceOptions(parent=manual),
)


class Blog(pulumi.ComponentResource):
    def __init__(self, name):
        super().__init__("acme:index:Blog", name)
        self.bucket = aws.s3.Bucket(
            name,
            opts=pulumi.ResourceOptions(parent=self),
        )

        self.bucket_website = aws.s3.BucketWebsiteConfiguration(
            f"{name}-website",
            bucket=self.bucket.id,
            index_document={"suffix": "posts.html"},
            opts=pulumi.ResourceOptions(parent=self.bucket),
        )

    def host(self):
        return self.bucket_website.website_endpoint


def make(name):
    bucket = aws.s3.Bucket(name)

    aws.s3.BucketWebsiteConfiguration(
        f"{name}-website",
        bucket=bucket.id,
        index_document={"suffix": "index.html"},
        opts=pulumi.ResourceOptions(parent=bucket),
    )

    return bucket
