"""What has to follow an argument that changes: its reads, and `ignore_changes`."""

from collections.abc import Iterator, Sequence

import hcl_rewrite as hcl
from codemods.catalogue.shapes import Kind
from codemods.catalogue.upgrades import cures
from codemods.engine.findings import Declined, Edit
from codemods.terraform.extraction.code import literal
from codemods.terraform.findings import place
from codemods.terraform.lifecycle import entry_path, with_entries
from codemods.terraform.reads import Read, first_taken_by, ignores_order, parents_in, steps_after
from codemods.terraform.renaming import respelled, rival_reason
from codemods.terraform.upgrading.sites import Step, Subject


def mended_reads(subject: Subject, step: Step) -> Iterator[Edit]:
    for read in step.reads:
        if reason := rival_reason(subject.module, subject.block, step.path, read):
            raise Declined(reason)
        yield from _mended(step, read)


def mended_ignores(subject: Subject, steps: Sequence[Step]) -> list[Edit]:
    new = {entry: _entries_for(step, entry) for step in steps for entry in step.ignored}
    return with_entries(subject.block, new) if new else []


def _mended(step: Step, read: Read) -> list[Edit]:
    cure, after, code = step.cure, steps_after(read), read.trail[-1]
    path = read.name.document.path
    is_whole = _is_a_step(read) and not after and not _splats(read)
    match cure:
        case cures.Rename() if not cure.converts and not cure.adding:
            return respelled(read, cures.new_name(cure, step.name))
        case cures.Rename() if cure.is_flag and is_whole and cure.values["true"] is not None:
            new = code.text_with(respelled(read, cures.new_name(cure, step.name)))
            test = f"{new} == {literal(cure.values['true'])}"
            return hcl.replace(code, f"({test})" if code in parents_in(read.argument) else test)
        case cures.Drop(read_as=value) if value is not None and is_whole:
            return hcl.replace(code, literal(value))
        case cures.Nest() if (way := _way_to(cure, step.name)) and _takes_an_index(read):
            return hcl.replace(read.name, f".{way}")
        case cures.Flatten(whole=True) if len(after) > 1 and after[0].key and after[1].name:
            return [Edit(path, read.name.start, after[0].end, "")]
        case cures.Read(was="object") if after:
            return [Edit(path, after[0].start, after[0].end, "")]
        case cures.Read(was="object"):
            if is_whole:
                call = first_taken_by(read)
                return hcl.replace(call, code.text) if call else hcl.replace(code, f"[{code.text}]")
        case cures.Read(was="text"):
            if is_whole and isinstance(code, hcl.Expression):
                return _with_suffix(read, code, cure.suffix)
        case cures.Read(was=was) if _is_a_step(read) and not _splats(read):
            if ignores_order(read):
                return []
            end = read.name.end
            return [Edit(path, code.start, code.start, f"to{was}("), Edit(path, end, end, ")")]
        case cures.Read(was="set") if _is_a_step(read) and not after:
            if (splat := _splats(read)[-1]).end == read.name.start:
                each = f"[*] : toset(item.{step.name})]"
                opening = Edit(path, code.start, code.start, "[for item in ")
                return [opening, Edit(path, splat.start, read.name.end, each)]
    raise Declined(f"{place(read.name)} reads `{step.name}` in a way that has no counterpart.")


def _with_suffix(read: Read, code: hcl.Expression, suffix: str) -> list[Edit]:
    text, around = hcl.quote(suffix)[1:-1], parents_in(read.argument).get(code)
    if isinstance(around, hcl.Template) and text == suffix:
        end = code.document.content.index("}", code.end) + 1
        return [Edit(code.document.path, end, end, text)]
    return hcl.replace(code, f'"${{{code.text}}}{text}"')


def _is_a_step(read: Read) -> bool:
    """Not a key that `lookup` is given, or that a type names."""
    return isinstance(read.trail[-1], hcl.Traversal | hcl.Access) and read.name.text.startswith(".")


def _splats(read: Read) -> list[hcl.Step]:
    steps = getattr(read.trail[-1], "steps", ())
    return [step for step in steps if step.is_splat and step.end <= read.name.start]


def _takes_an_index(read: Read) -> bool:
    """After the older splat, `.*`, an index picks from the whole list."""
    content = read.name.document.content
    return _is_a_step(read) and all(content[step.start] == "[" for step in _splats(read))


def _way_to(cure: cures.Nest, old: str) -> str | None:
    """Where the same value is afterwards, if that is one place."""
    if cure.converts or cure.repeated or cure.exists is Kind.FLAG or not isinstance(cure.into, str):
        return None
    return "[0].".join([*cure.into.split("."), cures.new_name(cure, old)])


def _entries_for(step: Step, entry: hcl.Expression) -> list[str]:
    cure = step.cure
    before, after = entry_path(entry, step.path)
    match cure:
        case cures.Drop():
            return []
        case cures.Rename() | cures.Split() | cures.Blocks() if not after or not cure.converts:
            return [before + name + after for name in cures.names_written(cure, step.name)]
        case cures.Nest(into=str(into)) if into:
            return [before + (_way_to(cure, step.name) or into.partition(".")[0])]
        case cures.Flatten(whole=True) if after:
            return [before + after.partition(".")[2].removeprefix("0.")]
        case cures.Flatten(whole=True) if step.items:
            bodies = [x.block("content") or x for place in step.places for x in place.blocks]
            return [before + name for body in bodies for name in body.attributes]
    raise Declined(f"`ignore_changes` names `{entry.text}`, which has no counterpart.")
