import pulumi
import pulumi_aws as aws

import docs
from docs import Blog, manual

site = aws.s3.Bucket("site", website={"index_document": "index.html"})
pulumi.export(
    "url", pulumi.Output.concat("http://", site.website_endpoint, "/welcome/")
)
pulumi.export("domain", site.website_domain)
pulumi.export("manual", manual.website_endpoint)
pulumi.export("manual-domain", docs.manual.website_domain)
pulumi.export("blog", Blog("blog").bucket.website_endpoint)
pulumi.export("returned", docs.make("returned").website_endpoint)

watched = aws.s3.Bucket("watched", versioning={"enabled": True})
pulumi.export("versioning", watched.versioning)
