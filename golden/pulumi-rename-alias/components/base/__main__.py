from parts import Cache, Site, Store, Worker

Site("web", "shop.example.com")

Store("main")
Store("backup")

Worker("mail")
Worker("report")

Cache("cache")
