"""`import` blocks, with which the first plan after a split has nothing to create."""

import hcl_rewrite as hcl
from codemods.terraform.extraction.code import bare, read, renamed
from codemods.terraform.extraction.conditions import choose, holds
from codemods.terraform.extraction.presence import is_switch
from codemods.terraform.extraction.repeats import Repeat, indexed
from codemods.terraform.module import address


def import_block(
    bucket: hcl.Block, resource: str, instances: Repeat, acl: str | None
) -> tuple[hcl.NewBlock, str]:
    """The block, and the first version of Terraform that takes it."""
    repeat, key = instances.argument, instances.key
    items: list[hcl.NewItem] = []
    if repeat:
        items = [hcl.NewAttribute("for_each", _collection(repeat)), ""]
        key = "each.key" if key == "count.index" else key
    elif instances.enabled:
        once = choose(holds(read(instances.enabled)), "[0]", "[]")
        items = [hcl.NewAttribute("for_each", once), ""]
    name = bucket.value("bucket")
    literal = name.string if name else None
    parts = [name.text if name and literal else f"{indexed(address(bucket), key)}.id"]
    if acl:
        parts += ['","', renamed(read(acl), {"count": {"index": "each.key"}})]
    if region := bucket.value("region"):
        parts += ['"@"', renamed(region, {"count": {"index": "each.key"}})]
    identifier = _joined(parts)
    target = indexed(resource, "each.key" if repeat else None)
    attributes = hcl.NewAttribute("to", target), hcl.NewAttribute("id", identifier)
    floor = "1.7" if items else "1.5" if read(identifier).string else "1.6"
    return hcl.NewBlock("import", (), [*items, *attributes]), floor


def _collection(repeat: hcl.NewAttribute) -> str:
    if repeat.name == "for_each":
        return repeat.value
    switch = is_switch(read(repeat.value))
    return f"range({bare(read(repeat.value))})" if switch is None else choose(switch, "[0]", "[]")


def _joined(parts: list[str]) -> str:
    if len(parts) == 1:
        return parts[0]
    texts = ((read(part).string, bare(read(part))) for part in parts)
    return '"' + "".join(hcl.quote(x)[1:-1] if x else f"${{{code}}}" for x, code in texts) + '"'
