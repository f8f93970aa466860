from parts import Memo, Site, Store, Worker

Site("storefront", "shop.example.com")

Store("main")
Store("backup")

Worker("mail")
Worker("report")

Memo("memo")
