"""Where a bucket's new resources go, and what is left where its settings were."""

from itertools import pairwise

import hcl_rewrite as hcl
from codemods.engine.findings import Edit
from codemods.s3.settings import SETTINGS
from codemods.terraform.s3_split.comments import bucket_comments

_RANKS = {setting.resource: rank for rank, setting in enumerate(SETTINGS)}
_LIST_WIDTH = 80


def anchor(bucket: hcl.Block, attached: list[hcl.Block], resource_type: str) -> hcl.Block:
    """The block to add after: the bucket's resources follow it, in the order of the settings."""
    last = bucket
    blocks = bucket.document.blocks()
    for previous, block in pairwise(blocks[blocks.index(bucket) :]):
        if block in attached:
            if _RANKS.get(block.labels[0], -1) > _RANKS[resource_type]:
                break
            last = block
        elif block.type == "import" and previous is last:
            last = block
        elif block.type not in ("data", "locals"):
            break
    return last


def extend_wrapping(existing: hcl.TupleExpr, values: list[str]) -> list[Edit]:
    """Adds to a list, which gets a line for each item once it has outgrown one."""
    items = [*(item.text for item in existing.items), *values]
    plain = "\n" not in existing.text and not existing.document.comments_in(existing)
    if plain and len(hcl.list_of(items)) > _LIST_WIDTH:
        return hcl.replace(existing, hcl.list_of(items, one_per_line=True))
    return hcl.extend_list(existing, *values)


def removal(item: hcl.Item, keep_comments: bool) -> list[Edit]:
    """Removes a setting. Where no resource takes its comments, they stay."""
    kept = item.document.comments_in(item.with_comments) if keep_comments else bucket_comments(item)
    text = "".join(f"{comment.text}\n" for comment in kept)
    return [edit._replace(text=text) for edit in hcl.remove(item)]
