import pulumi

from acme import Site
from acme.site import SiteArgs

Site(
    "storefront",
    SiteArgs(domain="shop.example.com"),
    opts=pulumi.ResourceOptions(
        aliases=[pulumi.Alias(name="web"), pulumi.Alias(name="events-web")]
    ),
)
