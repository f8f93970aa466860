"""The cure that moves arguments into standalone resources."""

from collections.abc import Iterator, Sequence

import hcl_rewrite as hcl
from codemods.catalogue.shapes import Kind, Shape, When
from codemods.catalogue.upgrades import cures
from codemods.engine.findings import Declined, Edit, Fix
from codemods.terraform import lifecycle, state_blocks
from codemods.terraform.addresses import Segment
from codemods.terraform.deployments import is_library
from codemods.terraform.extraction.code import bare
from codemods.terraform.extraction.extract import Extraction
from codemods.terraform.extraction.redirection import Redirection
from codemods.terraform.findings import place
from codemods.terraform.graph import uses_of
from codemods.terraform.module import Module, address
from codemods.terraform.names import Names
from codemods.terraform.postponement import addition_caveat, harmed_by_unknown
from codemods.terraform.upgrading.listing import EachBlock
from codemods.terraform.upgrading.sites import Step, Subject
from codemods.terraform.versions import versions

_ALONG = Shape(When({"": Kind.VALUE}), ())  # for an argument that the first one's shape reads


def extract(subject: Subject, cure: cures.Extract, steps: Sequence[Step]) -> Fix:
    module, owner = subject.module, subject.block
    arguments = [step.name for step in steps if step.places]
    if owner.type != "resource" or not arguments:
        raise Declined(f"The code reads `{steps[0].name}` without setting it.")
    if ignored := next((x for x in arguments if lifecycle.ignores_part(owner, x)), None):
        raise Declined(f"`ignore_changes` names `{ignored}`, so something else may manage it.")
    if twin := next(_users(module, owner, {cure.type: cure.link[0]}), None) if cure.shape else None:
        raise Declined(f"{address(twin)} manages it as well. Keep just that one.")
    caveats: list[str | None] = [
        f"{place(read.name)} reads `{step.name}`, which the new resource has now. Read it there."
        for step in steps
        for read in step.reads
        if step.name not in cure.outputs
    ]
    rival = next(_users(module, owner, cure.rivals), None)
    made: Extraction | EachBlock
    if cure.shape:
        first = next(iter(cure.shape.exists.has), arguments[0]).partition(".")[0]
        if first not in arguments:
            raise Declined(
                f"It sets `{arguments[0]}` without `{first}`, so there is nothing to move."
            )
        shapes = {first: cure.shape} | {name: _ALONG for name in arguments if name != first}
        made = Extraction(module, owner, cure.type, shapes, cure.link, Names(module))
        edits = [edit for name in arguments for edit in made.removal(name)]
        blocks = made.blocks()
        edits += _redirected(subject, cure, made, caveats)
        blocks += _imported(module, cure, made, caveats) if cure.import_id and blocks else ()
        caveats += [_removes(rival, cure.type)] if rival and blocks else []
    else:
        made = EachBlock(module, owner, arguments[0], cure, with_exclusive=rival is None)
        edits, blocks = made.removal(), made.blocks
    added = [".".join(block.labels) for block in blocks if block.type == "resource"]
    waiting = list(_users(module, owner, dict.fromkeys(cure.awaited_by, ""))) if added else []
    edits += [edit for block in waiting for edit in lifecycle.depend_on(block, added)]
    edits += hcl.add_after(owner, *blocks) if blocks else []
    caveats += [*made.caveats, addition_caveat(module, waiting) if added else None]
    claims = frozenset([*map(address, waiting), *added])
    return Fix.of(edits, *caveats)._replace(claims=claims)


def _users(module: Module, owner: hcl.Block, arguments: dict[str, str]) -> Iterator[hcl.Block]:
    """The resources of these types that name the owner in that argument, or else in any."""
    uses = uses_of(module, *owner.labels) if arguments else []
    found = (x for x in uses if arguments.get(x.resource_type or "") in ("", x.argument))
    return iter(dict.fromkeys(use.block for use in found if use.argument != "depends_on"))


def _removes(rival: hcl.Block, new_type: str) -> str:
    return (
        f"{address(rival)} adds to the same list, and the new `{new_type}` takes that away, as the "
        "argument did on each apply. List it there too."
    )


def _redirected(
    subject: Subject, cure: cures.Extract, made: Extraction, caveats: list[str | None]
) -> list[Edit]:
    reads = Redirection(subject.module, subject.block)
    edits, left = reads.edits(cure.outputs, made) if made.resource else ([], reads.of(cure.outputs))
    if left:
        raise Declined(f"{place(left[0].name)} reads `{left[0].attribute}`, which can't follow.")
    for use in harmed_by_unknown(reads.uses(cure.outputs)):
        caveats.append(f"{address(use.block)} reads the new resource. Check the plan for it.")
        break
    return edits


def _imported(
    module: Module, cure: cures.Extract, made: Extraction, caveats: list[str | None]
) -> list[hcl.NewBlock]:
    """Only a root module can import, and only what one id names."""
    parts = (made.owner.value(name) for name in cure.import_id)
    texts = (hcl.quote(x.string)[1:-1] if x.string else f"${{{bare(x)}}}" for x in parts if x)
    engine = versions(module, "terraform")
    if module.callers or is_library(module) or made.repeat.argument or not engine.admits("1.6"):
        spelled = "/".join(name.upper() for name in cure.import_id)
        caveats.append(
            f"The object exists already. Before you apply, run `terraform import {made.address} "
            f"{spelled}` in each deployment, with any module and key in the address."
        )
        return []
    caveats += [state_blocks.IMPORT_FAILS, engine.caveat("1.6")]
    return [state_blocks.imported((Segment(made.address),), '"' + "/".join(texts) + '"')]
