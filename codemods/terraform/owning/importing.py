"""Brings a live rule or route under its new resource, which could not create it again."""

import shlex
from collections.abc import Sequence
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.catalogue.owners import fields_of
from codemods.terraform import state_blocks
from codemods.terraform.addresses import Segment
from codemods.terraform.deployments import is_library, runs_as_it_stands
from codemods.terraform.extraction.code import read
from codemods.terraform.module import Module, address
from codemods.terraform.owning.drafting import Draft
from codemods.terraform.owning.fanning import Fan, in_string, swapped
from codemods.terraform.versions import versions


class Adopted(NamedTuple):
    address: str
    repeat: hcl.NewAttribute | None
    identifier: str  # its code


def adopted(draft: Draft, new: str, fan: Fan) -> Adopted:
    template = draft.piece.import_id + "@{region}" * ("region" in draft.arguments)
    parts = {name: in_string(draft.code(name)) for name in fields_of(template)}
    if "$" not in parts.get("protocol", "$"):
        parts["protocol"] = parts["protocol"].lower()
    return Adopted(new, fan.argument, fan.code(f'"{template.format_map(parts)}"'))


def imports(
    module: Module, owner: hcl.Block, wanted: Sequence[Adopted], finder: str
) -> tuple[dict[str, hcl.NewBlock], list[str | None]]:
    """The blocks by their targets, and the caveats. Only a root module can import."""
    floor = "1.7" if any(each.repeat for each in wanted) else "1.6"
    engine = versions(module, "terraform")
    is_root = not module.callers and (runs_as_it_stands(module) or not is_library(module))
    if is_root and engine.admits(floor):
        caveat = f"{state_blocks.IMPORT_FAILS} Delete the blocks once applied."
        return {each.address: _block(each) for each in wanted}, [caveat, engine.caveat(floor)]
    return {}, [
        "What the new resources stand for is live already, so creating them fails. Before you "
        f"apply, run {', '.join(map(_command, wanted))} in each deployment, with any module in the "
        f"address. ID is that of {address(owner)}, which `{finder}` lists."
    ]


def _block(new: Adopted) -> hcl.NewBlock:
    if new.repeat is None:
        return state_blocks.imported((Segment(new.address),), new.identifier)
    identifier = swapped(read(new.identifier), {("count", "index"): "each.key"})
    block = state_blocks.imported((Segment(f"{new.address}[each.key]"),), identifier)
    over = f"range({new.repeat.value})" if new.repeat.name == "count" else new.repeat.value
    return block._replace(items=[hcl.NewAttribute("for_each", over), "", *block.items])


def _command(new: Adopted) -> str:
    _, *rest = (part for part in getattr(read(new.identifier), "parts", ()) if part != "")
    spelled = "ID" + "".join(x if isinstance(x, str) else f"<{x.text}>" for x in rest)
    target = new.address + "[KEY]" * bool(new.repeat)
    return f"`terraform import {shlex.quote(target)} {shlex.quote(spelled)}`"
