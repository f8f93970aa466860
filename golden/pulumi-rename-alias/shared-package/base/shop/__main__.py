from acme import Site
from acme.site import SiteArgs

Site("web", SiteArgs(domain="shop.example.com"))
