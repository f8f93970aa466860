import pulumi

from parts import Memo, Site, Store, Worker

Site(
    "storefront",
    "shop.example.com",
    opts=pulumi.ResourceOptions(aliases=[pulumi.Alias(name="web")]),
)

Store("main")
Store("backup")

Worker("mail")
Worker("report")

Memo(
    "memo",
    opts=pulumi.ResourceOptions(
        aliases=[pulumi.Alias(name="cache", type_="shop:index:Cache")]
    ),
)
