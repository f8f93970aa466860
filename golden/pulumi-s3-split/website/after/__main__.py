import pulumi
import pulumi_aws as aws

import docs
from docs import Blog

site = aws.s3.Bucket("site")

site_website = aws.s3.BucketWebsiteConfiguration(
    "site-website",
    bucket=site.id,
    index_document={"suffix": "index.html"},
    opts=pulumi.ResourceOptions(parent=site),
)

pulumi.export(
    "url", pulumi.Output.concat("http://", site_website.website_endpoint, "/welcome/")
)
pulumi.export("domain", site_website.website_domain)
pulumi.export("manual", docs.manual_website.website_endpoint)
pulumi.export("manual-domain", docs.manual_website.website_domain)
pulumi.export("blog", Blog("blog").bucket_website.website_endpoint)
pulumi.export("returned", docs.make("returned").website_endpoint)

watched = aws.s3.Bucket("watched", versioning={"enabled": True})
pulumi.export("versioning", watched.versioning)
