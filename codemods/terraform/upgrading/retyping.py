"""The cure that gives a resource or a data source another type, and keeps its object."""

import hcl_rewrite as hcl
from codemods.catalogue.upgrades import cures
from codemods.engine.findings import Declined, Fix
from codemods.terraform import state_blocks
from codemods.terraform.addresses import Address, Segment
from codemods.terraform.findings import place
from codemods.terraform.graph import uses_from
from codemods.terraform.lifecycle import ignored_changes
from codemods.terraform.module import address
from codemods.terraform.postponement import addition_caveat, harmed_by_unknown
from codemods.terraform.renaming import rename_type
from codemods.terraform.upgrading.sites import Subject
from codemods.terraform.versions import versions

_FLOORS = {"removed": "1.7", "moved": "1.8"}  # a move to another type came later than `moved`


def retype(subject: Subject, cure: cures.Retype) -> Fix:
    module, block = subject.module, subject.block
    old_type = address(block).rpartition(".")[0]
    new = (cure.to if isinstance(cure.to, str) else cure.to[old_type]).rpartition(".")[2]
    if block.type not in ("resource", "data"):
        raise Declined("Only a resource or a data source can be given another type.")
    fix = rename_type(module, block, new)
    if fix.safety == "none":
        raise Declined(fix.reason)
    if block.type == "data":
        return fix
    engine, floor = versions(module, "terraform"), _FLOORS[cure.state]
    if not engine.admits(floor):
        raise Declined(f"A `{cure.state}` block for it needs Terraform {floor}: raise that first.")
    old: Address = (Segment(address(block)),)
    caveats = [fix.reason, engine.caveat(floor)]
    if cure.state == "moved":
        keeping = state_blocks.moved(old, (Segment(f"{new}.{block.labels[1]}"),))
    else:
        keeping = state_blocks.removed(old)
        caveats += _of_creating(subject, cure)
    edits = [*fix.edits, *state_blocks.add(module, block, keeping)]
    return Fix.of(edits, *caveats)._replace(claims=fix.claims)


def _of_creating(subject: Subject, cure: cures.Retype) -> list[str | None]:
    """The new resource is created over the live object, so the first plan knows little of it."""
    block = subject.block
    caveats = [addition_caveat(subject.module, {block})]
    if ignored := [x for x in ignored_changes(block) if not x.startswith("tags")]:
        caveats.append(
            f"It ignores changes to `{ignored[0]}`, which its first apply writes again. Import it."
        )
    for read in subject.reads.named:
        if read.attribute in cure.rewritten:
            caveats.append(f"Its first apply changes the `{read.attribute}` at {place(read.name)}.")
        elif read.attribute not in block.attributes:
            uses = harmed_by_unknown(uses_from(read.module, [read.argument]))
            caveats += (
                f"Its `{read.attribute}` is unknown in the first plan, which may replace or block "
                f"{address(use.block)} ({place(use.item)}). Check that plan."
                for use in uses
            )
    triggers = (x.argument for x in subject.module.references_to(*block.labels))
    caveats += (_triggering(x) for x in triggers if x.name == "replace_triggered_by")
    return caveats


def _triggering(argument: hcl.Attribute) -> str:
    return f"Creating it sets off `replace_triggered_by` at {place(argument)}."
