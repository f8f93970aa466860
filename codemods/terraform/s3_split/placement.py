"""Where a bucket's new resources go, and what is left where its settings were."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

import hcl_rewrite as hcl
from codemods.catalogue.s3.settings import SETTINGS, Setting
from codemods.engine.findings import Edit
from codemods.terraform.s3_split.comments import bucket_comments, introduction

_RANKS = {setting.resource: rank for rank, setting in enumerate(SETTINGS)}
_LIST_WIDTH = 80


def anchor(bucket: hcl.Block, attached: list[hcl.Block], resource_type: str) -> hcl.Block:
    """The block to add after: the bucket's resources follow it, in the order of the settings."""
    last = bucket
    for previous, block in pairwise(_blocks_from(bucket)):
        if block in attached:
            if _RANKS.get(block.labels[0], -1) > _RANKS[resource_type]:
                break
            last = block
        elif block.type == "import" and previous is last:
            last = block
        elif block.type not in ("data", "locals"):
            break
    return last


def _blocks_from(first: hcl.Block) -> Iterator[hcl.Block]:
    items = first.document.items
    start = bisect_left(items, first.start, key=lambda item: item.start)
    return (x for at in range(start, len(items)) if isinstance(x := items[at], hcl.Block))


def extend_wrapping(existing: hcl.TupleExpr, values: list[str]) -> list[Edit]:
    """Adds to a list, which gets a line for each item once it has outgrown one."""
    items = [*(item.text for item in existing.items), *values]
    plain = "\n" not in existing.text and not existing.document.comments_in(existing)
    if plain and len(hcl.list_of(items)) > _LIST_WIDTH:
        return hcl.replace(existing, hcl.list_of(items, one_per_line=True))
    return hcl.extend_list(existing, *values)


def removal(item: hcl.Item, setting: Setting, keep_comments: bool) -> list[Edit]:
    """Removes a setting. Where no resource takes its comments, they stay."""
    document = item.document
    kept = document.comments_in(item.with_comments) if keep_comments else bucket_comments(item)
    (edit,) = hcl.remove(item)
    edit = edit._replace(text="".join(f"{comment.text}\n" for comment in kept))
    if not keep_comments and (moved := introduction(item, setting)):
        edit = edit._replace(start=document.line_start(moved[0].start))
    return [edit._replace(end=_past_spare_lines(item, edit.end))]


def _past_spare_lines(item: hcl.Item, end: int) -> int:
    """Blank lines below a setting go with it, but for one that parts what is left."""
    rest = item.document.content[end : item.parent.end]
    following = rest.lstrip()
    blank_lines = rest[: len(rest) - len(following)].splitlines(keepends=True)
    blank_lines = [line for line in blank_lines if line.endswith("\n")]
    return end + sum(map(len, blank_lines if following == "}" else blank_lines[:-1]))
