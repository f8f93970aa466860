"""A finding for each live object under a new type or in another root, and its cure."""

from collections.abc import Iterable, Iterator
from string import Formatter

import hcl_rewrite as hcl
from codemods.catalogue.states import states
from codemods.engine.findings import Declined, Edit, Finding, Fix
from codemods.gathering import grouped
from codemods.renames.wording import listed
from codemods.terraform import state_blocks
from codemods.terraform.addresses import Address, Every, keyless, read_address, spell
from codemods.terraform.changes.allowed import is_allowed
from codemods.terraform.changes.declared import declared
from codemods.terraform.changes.differences import difference
from codemods.terraform.changes.forecast import block_at
from codemods.terraform.changes.handovers import Handover
from codemods.terraform.deployments import deployments, is_library
from codemods.terraform.findings import finding
from codemods.terraform.graph import mentioned
from codemods.terraform.lifecycle import ignored_changes
from codemods.terraform.module import Module
from codemods.terraform.values import text_or_none
from codemods.terraform.versions import versions


def findings_of(module: Module, handovers: Iterable[Handover]) -> Iterator[Finding]:
    """One for each pair of top-level blocks, where the object arrives."""
    arriving = (
        ((each.source.module.folder, each.old.address[0].name, each.new.address[0].name), each)
        for each in handovers
        if each.target.module.folder == module.folder
        and not is_allowed(each.source.module, each.old.address)
    )
    for found in grouped(arriving).values():
        leaving = [x for x in found if not x.source_is_gone and not x.source.forgets(x.old.address)]
        # Where the author took it out of the old state, a create may be what they want.
        entering = [x for x in found if _needs_import(module, x)]
        if leaving or any(each.is_certain for each in entering):
            yield _finding(module, found, leaving, entering)


def _needs_import(module: Module, handover: Handover) -> bool:
    new = handover.new
    if new.block.type == "resource" and states().overwrites(new.block.labels[0]):
        return False
    targets = (x.value("to") for each in module.with_callers() for x in each.blocks("import"))
    return not any(_is_target(to, new.address) for to in targets if isinstance(to, hcl.Traversal))


def _is_target(to: hcl.Traversal, address: Address) -> bool:
    """A caller's import has the calls in front. A key that can't be read may be any."""
    literal = read_address(to)
    if literal and all(step.key is not Every.KEY for step in address):
        return literal[-len(address) :] == address
    names = ".".join([to.root, *(step.name for step in to.steps if step.name)])
    return f".{names}".endswith(f".{spell(keyless(address))}")


def _finding(
    module: Module, found: list[Handover], leaving: list[Handover], entering: list[Handover]
) -> Finding:
    first = max(found, key=lambda each: each.is_certain)
    source = first.source.module
    is_one = len({keyless(each.old.address) for each in found}) == 1
    old, new = (
        spell(keyless(x.address if is_one else x.address[:1])) for x in (first.old, first.new)
    )
    origin = f" in {source.folder or 'the root folder'}" * (source.folder != module.folder)
    harm = (
        "deploying deletes the live object"
        if leaving
        else "deploying creates it a second time, or fails"
    )
    verb = "was" if first.is_certain else "seems to have been"
    change = (
        f"moved here{f' as {new}' * (new != old)}" if origin else f"given another type as {new}"
    )
    message = f"{old}{origin} {verb} {change}: {harm}"
    block = block_at(module, first.new.address[0])
    assert block is not None
    try:
        fix = _fix(module, block, found, leaving, entering)
    except Declined as why:
        steps = [f"a removed block for {old}{origin} with `destroy = false`"] * bool(leaving)
        steps += [f"an import block for {new}"] * bool(entering)
        fix = Fix.declined(f"{why} Write {listed(steps)}.")
    concerns = first.old.scope.module.paths + source.paths
    cause = f"{source.folder} to {module.folder} {origin or first.new.block.labels[0]}"
    return finding(module, block, message, fix)._replace(concerns=tuple(concerns), cause=cause)


def _fix(
    module: Module,
    block: hcl.Block,
    found: list[Handover],
    leaving: list[Handover],
    entering: list[Handover],
) -> Fix:
    source = found[0].source.module
    is_across = source.folder != module.folder
    removals = [state_blocks.removed(x) for x in dict.fromkeys(map(_removable, leaving))]
    by_target = grouped((each.new.address, each) for each in entering)
    imports = [state_blocks.imported(x, _import_id(module, each)) for x, each in by_target.items()]
    needs = [(source, "1.7")] * bool(removals)
    needs += [(module, "1.5" if _is_literal(each) else "1.6") for each in imports]
    for home, floor in needs:
        if not versions(home, "terraform").admits(floor):
            raise Declined(
                f"The blocks for it need Terraform {floor}. Raise required_version first."
            )
    edits: list[Edit] = []
    if removals and is_across:
        path = found[0].old.step(0)[1].document.path
        home_file = next((x for x in source.sources if x.path == path), source.sources[0])
        edits += state_blocks.add(source, source.document(home_file), *removals)
    if blocks := imports if is_across else removals + imports:
        edits += state_blocks.add(module, block, *blocks)
    order = (
        f"Check that both roots reach one account, and deploy {source.folder or 'the root'} first."
    )
    return Fix.of(
        edits,
        order if is_across else _edited(found),
        state_blocks.IMPORT_FAILS if imports else None,
        *(versions(home, "terraform").caveat(floor) for home, floor in needs),
    )


def _is_literal(block: hcl.NewBlock) -> bool:
    identifier = hcl.parse(f"{block}\n").blocks()[0].value("id")
    return bool(identifier and identifier.string)


def _removable(handover: Handover) -> Address:
    if handover.leaving is None:
        raise Declined(
            "Its old block stays, so it takes `terraform state rm` or a moved block first."
        )
    if any(declared(handover.source.module).removals(handover.leaving)):
        raise Declined("The removed block that is there destroys it.")
    return handover.leaving


def _import_id(module: Module, found: list[Handover]) -> str:
    """The same text in every deployment, or else the code that gives it."""
    new = found[0].new
    template = (
        states().import_ids.get(new.block.labels[0]) if new.block.type == "resource" else None
    )
    if template is None:
        raise Declined("The id to import it by can't be read from the code.")
    if module.callers or is_library(module):
        raise Declined("Only a root module can import it.")
    is_everywhere = len({x.target.view.name for x in found}) >= len(deployments(module))
    if not is_everywhere or any(step.key is Every.KEY for step in new.address):
        raise Declined("An import block holds for every deployment, and its instances differ.")
    parts = [(text, name) for text, name, _, _ in Formatter().parse(template)]
    ids = {
        tuple(text_or_none(each.new.argument(name)) for _, name in parts if name) for each in found
    }
    if len(ids) == 1 and None not in (known := ids.pop()):
        return hcl.quote("".join(f"{text}{x}" for (text, _), x in zip(parts, known, strict=True)))
    code = new.block.value(parts[0][1] or "") if template.startswith("{") else None
    is_plain = code and all(
        x.root in ("var", "local", "terraform") for x in mentioned(module, code)
    )
    if code and is_plain and len(new.address) == 1:
        return code.text
    raise Declined("The id to import it by can't be read from the code.")


def _has_unseen_contents(block: hcl.Block) -> bool:
    given = block.attributes.keys()
    return any(name in given and given.isdisjoint(x) for name, x in states().hashed_by.items())


def _edited(found: list[Handover]) -> str | None:
    """The new resource writes its own arguments over the live object."""
    if not all(each.is_certain for each in found):
        return "No argument names the live object. Check that it is the same one."
    blocks = [side.block for each in found for side in (each.old, each.new)]
    if any(ignored_changes(x) or _has_unseen_contents(x) for x in blocks):
        return (
            "Creating it writes over the live object, which may differ from the code. Check that."
        )
    changed = {
        name: None
        for old, new, forecast, *_ in found
        for name in (*old.block.attributes, *new.block.attributes)
        if difference(old.argument(name), new.argument(name), forecast)
    }
    nested = [[x.text.split() for x in side.block.blocks()] for side in found[0][:2]]
    names = [*changed, *["its blocks"] * (nested[0] != nested[1])]
    return f"It differs in {listed(names)}, which deploying changes too." if names else None
