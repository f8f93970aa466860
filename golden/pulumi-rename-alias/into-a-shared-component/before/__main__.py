import pulumi

from store import Store, StoreConfig

env = pulumi.get_stack()
Store("media", StoreConfig(bucket_name=f"media-{env}"))

Store("logs", StoreConfig(bucket_name=f"logs-{env}", is_versioned=True))
