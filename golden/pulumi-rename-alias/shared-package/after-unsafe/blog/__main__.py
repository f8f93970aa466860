from acme.site import Site, SiteArgs

Site("blog", SiteArgs("blog.example.com"))
