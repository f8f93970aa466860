"""The resources that a change edits or removes, and of which the old side has no instance."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.terraform.addresses import address_in
from codemods.terraform.module import address
from codemods.verify.offline.code import Code
from codemods.verify.offline.origins import Origins

Place = tuple[str, str]  # a resource's folder, and its address there


class Dormant(NamedTuple):
    address: str
    place: Place
    rests_on: list[str]  # for one that is removed, the made-up values that turn it off


def live(root: Code, deployed: Collection[str]) -> set[Place]:
    """`deployed` are the addresses of the blocks that have an instance."""
    blocks = ((code, address(block)) for code in root.all() for block in code.module.resources())
    return {(code.module.folder, name) for code, name in blocks if code.prefix + name in deployed}


def dormant(old: Code, new: Code, origins: Origins, deployed: Collection[str]) -> Iterator[Dormant]:
    modules = {code.prefix: code for code in new.all()}
    sources = (
        code.prefix + source.text.partition("[")[0]
        for code in new.all()
        for block in (*code.blocks("moved"), *code.blocks("removed"))
        if (source := block.value("from"))
    )
    accounted_for = tuple(f"{each}." for each in sources)
    for code in old.all():
        twin = modules.get(code.prefix)
        now = {address(x): x for x in twin.module.resources()} if twin else {}
        for block in code.module.resources():
            name = code.prefix + address(block)
            same = now.get(address(block))
            if (
                name in deployed
                or f"{name}.".startswith(accounted_for)
                or (same and _is_same(block, same))
            ):
                continue
            uses = {} if same else origins.of_keys(address_in(name) or ()).uses
            yield Dormant(name, (code.module.folder, address(block)), sorted(set(uses.values())))


def _is_same(old: hcl.Block, new: hcl.Block) -> bool:
    return old.text == new.text or _bare(old) == _bare(new)


def _bare(block: hcl.Block) -> list[str]:
    comments = (hcl.Edit("", x.start, x.end, "") for x in block.document.comments_in(block))
    return block.text_with(comments).split()
