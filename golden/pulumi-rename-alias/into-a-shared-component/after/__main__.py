import pulumi

from store import Store, StoreConfig

env = pulumi.get_stack()
Store("media", StoreConfig(bucket_name=f"media-{env}"))

Store(
    "logs",
    StoreConfig(bucket_name=f"logs-{env}", is_versioned=True),
    opts=pulumi.ResourceOptions(
        aliases=[
            pulumi.Alias(name=f"logs-{env}", parent=pulumi.ROOT_STACK_RESOURCE),
            pulumi.Alias(name="logs-versions", parent=pulumi.ROOT_STACK_RESOURCE),
        ]
    ),
)
