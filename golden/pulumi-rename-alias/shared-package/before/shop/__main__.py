from acme import Site
from acme.site import SiteArgs

Site("storefront", SiteArgs(domain="shop.example.com"))
