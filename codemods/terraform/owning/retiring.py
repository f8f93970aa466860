"""Takes a resource out of the code and the state, and leaves what it made as it is."""

from collections.abc import Sequence

import hcl_rewrite as hcl
from codemods.engine.findings import Declined, Fix
from codemods.terraform import state_blocks
from codemods.terraform.addresses import Segment
from codemods.terraform.findings import place
from codemods.terraform.module import Module, address
from codemods.terraform.renaming import in_tests
from codemods.terraform.versions import versions

_FLOOR = "1.7"  # for `removed`


def retire(
    module: Module,
    block: hcl.Block,
    heirs: Sequence[str],
    new: Sequence[hcl.NewItem] = (),
    comments: Sequence[str] = (),
) -> Fix:
    """What waited for it waits for its `heirs`. `new` goes in its place. Raises Declined."""
    name, engine = address(block), versions(module, "terraform")
    if not engine.admits(_FLOOR):
        raise Declined(
            f"Deleting {name} would delete what it set, and a `removed` block needs Terraform "
            f"{_FLOOR}. Raise `required_version`, or change it by hand after `terraform state rm`."
        )
    if block.block("provisioner"):
        raise Declined(f"{name} has a provisioner. Move that first.")
    edits = []
    for argument, reference in module.references_to(*block.labels):
        listed = argument.value
        if argument.name != "depends_on" or reference not in listed.children:
            raise Declined(f"{place(reference)} uses {name}, which has to go. Change that first.")
        holder = address(argument.parent) if isinstance(argument.parent, hcl.Block) else ""
        had = [entry.text for entry in listed.children if entry is not reference]
        rest = [x for x in heirs if x not in had and x != holder]
        if rest[1:] and "\n" not in listed.text and not argument.document.comments_in(listed):
            edits += hcl.replace(listed, hcl.list_of([*had, *rest], one_per_line=True))
        elif rest:
            edits += hcl.replace(reference, (",\n" if "\n" in listed.text else ", ").join(rest))
        elif had and not argument.document.comments_in(listed):
            edits += hcl.replace(listed, hcl.list_of(had, one_per_line="\n" in listed.text))
        elif not had and not argument.document.comments_in(argument.with_comments):
            edits += hcl.remove(argument)
        else:
            raise Declined(f"{place(reference)} waits for {name}. Take that out first.")
    if module.mentions((hcl.quote(name),)):
        raise Declined(f"{name} is named in quotes somewhere in the module. Change that first.")
    removed = state_blocks.removed((Segment(name),))._replace(comments=comments)
    edits += [*hcl.remove(block), *hcl.add_after(block, *new, removed)]
    fix = Fix.of(edits, engine.caveat(_FLOOR), *in_tests(module, name))
    return fix._replace(claims=frozenset({name, *heirs}))
