from pulumi import ResourceOptions

PROTECTED = ResourceOptions(protect=True)
KEEP_ORDER = ResourceOptions(delete_before_replace=False)
