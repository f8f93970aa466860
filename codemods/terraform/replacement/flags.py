"""What a resource's `lifecycle` block says about replacing it."""

import hcl_rewrite as hcl
from codemods.terraform.lifecycle import lifecycle_value

FLAG = "create_before_destroy"


def flag_of(resource: hcl.Block, name: str = FLAG) -> bool | None:
    """None if the resource doesn't say."""
    value = lifecycle_value(resource, name)
    return None if value is None else (value.string or value.text) == "true"


def is_protected(resource: hcl.Block) -> bool:
    return bool(flag_of(resource, "prevent_destroy"))
