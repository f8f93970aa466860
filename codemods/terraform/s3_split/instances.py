"""Gives a new resource one instance for each of the bucket's that has the setting."""

from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.terraform.module import address
from codemods.terraform.s3_split.code import (
    Renames,
    bare,
    branch,
    names_in,
    read,
    renamed,
    roots,
    unused,
)
from codemods.terraform.s3_split.conditions import (
    ALWAYS,
    Condition,
    as_code,
    both,
    choose,
    given,
    may_fail_without,
)
from codemods.terraform.s3_split.presence import is_switch


class Instances(NamedTuple):
    repeat: hcl.NewAttribute | None  # `count` or `for_each`
    key: str | None  # of the bucket's instance, in the new resource
    condition: Condition = ALWAYS  # what the bucket's own `count` or `for_each` doesn't test
    renames: Renames | None = None


def instances(bucket: hcl.Block, exists: Condition) -> Instances:
    if for_each := bucket.value("for_each"):
        return _keyed(for_each, exists)
    if count := bucket.value("count"):
        return _counted(bucket, count, given(exists, bucket_exists(bucket)))
    repeat = hcl.NewAttribute("count", choose(exists, "1", "0")) if exists else None
    return Instances(repeat, None, exists)


def bucket_exists(bucket: hcl.Block) -> Condition:
    count = bucket.value("count")
    return (is_switch(count) if count else None) or ALWAYS


def indexed(resource: str, key: str | None) -> str:
    return f"{resource}[{key}]" if key else resource


def _counted(bucket: hcl.Block, count: hcl.Expression, exists: Condition) -> Instances:
    switch = is_switch(count)
    key = "count.index" if switch is None else "0"
    if exists == ALWAYS:
        return Instances(hcl.NewAttribute("count", count.text), key)
    if switch is not None:
        first = tuple(renamed(read(term), {"count": {"index": "0"}}) for term in exists)
        return Instances(
            hcl.NewAttribute("count", choose(both(switch, first), "1", "0")), key, exists
        )
    test = read(as_code(exists))
    if "count" in roots(test.text):
        # Indices with gaps need keys.
        index = unused("index", names_in([test]))
        kept = renamed(test, {"count": {"index": index}})
        code = f"{{ for {index} in range({bare(count)}) : {index} => {index} if {branch(kept)} }}"
        renames = {"count": {"index": "each.value"}}
        return Instances(hcl.NewAttribute("for_each", code), "each.value", exists, renames)
    code = choose(exists, bare(count), "0")
    if any(may_fail_without(term, (bare(count),)) for term in exists):
        code = choose((f"length({address(bucket)}) > 0",), code, "0")
    return Instances(hcl.NewAttribute("count", code), key, exists)


def _keyed(for_each: hcl.Expression, exists: Condition) -> Instances:
    code = for_each.text
    if exists != ALWAYS:
        test = read(as_code(exists))
        key, value = (unused(name, names_in([test])) for name in ("key", "value"))
        kept = renamed(test, {"each": {"key": key, "value": value}})
        collection = for_each.unwrapped
        is_set = isinstance(collection, hcl.Call) and collection.name == "toset"
        if is_set and kept == test.text:
            code = choose(exists, bare(for_each), "toset([])")
        else:
            loop = f"for {key}, {value} in {branch(bare(for_each))} : {key} => {value} if {kept}"
            code = f"{{\n{loop}\n}}" if len(loop) > 90 else f"{{ {loop} }}"
    return Instances(hcl.NewAttribute("for_each", code), "each.key", exists)
