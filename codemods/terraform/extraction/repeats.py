"""Gives a new resource one instance for each of its owner's that has the setting."""

from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.terraform.extraction.code import Renames, bare, branch, read, renamed, roots
from codemods.terraform.extraction.conditions import (
    ALWAYS,
    Condition,
    as_code,
    both,
    choose,
    given,
    holds,
    may_fail_without,
)
from codemods.terraform.extraction.presence import is_switch
from codemods.terraform.instances import repetition
from codemods.terraform.module import Module, address
from codemods.terraform.names import names_in, unused
from hcl_rewrite.new_code import keyword


class Repeat(NamedTuple):
    argument: hcl.NewAttribute | None  # `count` or `for_each`
    key: str | None  # of the owner's instance, in the new resource
    condition: Condition = ALWAYS  # what the owner's own repetition doesn't test
    renames: Renames | None = None
    enabled: str | None = None  # the owner's, for the new resource's `lifecycle`


def repeat_like(module: Module, owner: hcl.Block, exists: Condition) -> Repeat:
    match repetition(module, owner):
        case "for_each", code:
            return _keyed(code, exists)
        case "count", code:
            return _counted(owner, code, given(exists, owner_exists(module, owner)))
        case "enabled", code if ALWAYS in (exists, given(exists, holds(code))):
            return Repeat(None, None, enabled=code.text)
    count = choose(both(owner_exists(module, owner), exists), "1", "0")
    return Repeat(hcl.NewAttribute("count", count) if exists else None, None, exists)


def owner_exists(module: Module, owner: hcl.Block) -> Condition:
    match repetition(module, owner):
        case "count", code:
            return is_switch(code) or ALWAYS
        case "enabled", code:
            return holds(code)
    return ALWAYS


def indexed(resource: str, key: str | None) -> str:
    return f"{resource}[{key}]" if key else resource


def _counted(owner: hcl.Block, count: hcl.Expression, exists: Condition) -> Repeat:
    switch = is_switch(count)
    key = "count.index" if switch is None else "0"
    if exists == ALWAYS:
        return Repeat(hcl.NewAttribute("count", count.text), key)
    if switch is not None:
        first = tuple(renamed(read(term), {"count": {"index": "0"}}) for term in exists)
        return Repeat(hcl.NewAttribute("count", choose(both(switch, first), "1", "0")), key, exists)
    test = read(as_code(exists))
    if "count" in roots(test.text):
        # Indices with gaps need keys.
        index = unused("index", names_in([test]))
        kept = renamed(test, {"count": {"index": index}})
        only = keyword("if", branch(kept))
        code = f"{{ for {index} in range({bare(count)}) : {index} => {index} {only} }}"
        renames = {"count": {"index": "each.value"}}
        return Repeat(hcl.NewAttribute("for_each", code), "each.value", exists, renames)
    code = choose(exists, bare(count), "0")
    if any(may_fail_without(term, (bare(count),)) for term in exists):
        code = choose((f"length({address(owner)}) > 0",), code, "0")
    return Repeat(hcl.NewAttribute("count", code), key, exists)


def _keyed(for_each: hcl.Expression, exists: Condition) -> Repeat:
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
            over, only = keyword("in", branch(bare(for_each))), keyword("if", kept)
            loop = f"for {key}, {value} {over} : {key} => {value} {only}"
            code = f"{{\n{loop}\n}}" if len(loop) > 90 else f"{{ {loop} }}"
    return Repeat(hcl.NewAttribute("for_each", code), "each.key", exists)
