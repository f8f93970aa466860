"""Writes the blocks that act on the state: `moved`, `removed` and `import`."""

import hcl_rewrite as hcl
from codemods.engine.findings import Edit
from codemods.terraform.addresses import Address, spell
from codemods.terraform.module import Module

IMPORT_FAILS = "An import block fails where the object doesn't exist yet, as in a new workspace."

_TYPES = frozenset({"moved", "removed", "import"})


def moved(source: Address, target: Address) -> hcl.NewBlock:
    ends = [hcl.NewAttribute("from", spell(source)), hcl.NewAttribute("to", spell(target))]
    return hcl.NewBlock("moved", items=ends)


def removed(block: Address) -> hcl.NewBlock:
    keeping = hcl.NewBlock("lifecycle", items=[hcl.NewAttribute("destroy", "false")])
    return hcl.NewBlock("removed", items=[hcl.NewAttribute("from", spell(block)), keeping])


def imported(target: Address, identifier: str) -> hcl.NewBlock:
    items = [hcl.NewAttribute("to", spell(target)), hcl.NewAttribute("id", identifier)]
    return hcl.NewBlock("import", items=items)


def add(module: Module, near: hcl.Block | hcl.Document, *blocks: hcl.NewBlock) -> list[Edit]:
    """To the file that the module keeps for such blocks, or else after `near`, or at its end."""
    home = module.memo(_own_file) or near
    return hcl.add_after(home, *blocks) if isinstance(home, hcl.Block) else hcl.add(home, *blocks)


def _own_file(module: Module) -> hcl.Document | None:
    homes = dict.fromkeys(block.document for block in module.blocks("moved"))
    patchable = (x for x in reversed(homes) if x.path not in module.side_sources)
    return next((x for x in patchable if _TYPES.issuperset(b.type for b in x.blocks())), None)
