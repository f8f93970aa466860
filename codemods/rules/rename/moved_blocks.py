"""A finding for each move, with its `moved` block or why there can be none."""

import shlex
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import hcl_rewrite as hcl
from codemods.engine.findings import Edit, Finding, Fix, Note
from codemods.renames import wording
from codemods.terraform.addresses import Address, Every, spell, whole
from codemods.terraform.changes.comparison import Comparison, Move
from codemods.terraform.changes.declared import DeclaredMoves
from codemods.terraform.changes.edited import Edited
from codemods.terraform.findings import finding
from codemods.terraform.module import Module
from codemods.terraform.versions import versions

_SINCE = "1.1"
_RAISE_THE_FLOOR = (
    f"Terraform before {_SINCE} refuses a moved block, and required_version admits it. "
    f"Raise the floor to {_SINCE}."
)


def findings_of(changes: Edited) -> Iterator[Finding | Note]:
    comparison = Comparison(changes)
    cure = _Cure(changes.new, comparison.declared)

    def at(address: Address, message: str, fix: Fix) -> Finding:
        return finding(changes.new, cure.block_of(address), message, fix)._replace(
            address=spell(address)
        )

    for move in comparison.moves():
        target = whole(move.target) if _keys_unknown(move) else move.target
        yield at(target, _message(move), fix := cure.fix(move))
        if fix.edits and versions(changes.new, "terraform").admits("0", _SINCE):
            yield Note(_RAISE_THE_FLOOR)
    for unpaired in comparison.unpaired:
        key = unpaired.candidates[0].key
        place = comparison.after.addresses[key]
        reason = wording.unpaired_reason(unpaired, "a moved block")
        address = whole(place) if comparison.after.members[key].many else place
        yield at(address, wording.unpaired_message(unpaired), Fix.declined(reason))


def _message(move: Move) -> str:
    rename = move.rename
    if not _keys_unknown(move):
        old, new = spell(move.source), spell(move.target)
        labelled = replace(rename, old=replace(rename.old, label=old))
        return wording.rename_message(replace(labelled, new=replace(rename.new, label=new)))
    if whole(move.source) != whole(move.target):
        return wording.rename_message(rename)
    was, now = (m.declaration.repetition.by or "a single instance" for m in (move.old, move.new))
    return f"{spell(whole(move.source))} went from {was} to {now}: {wording.loss(rename.old)}"


class _Cure:
    def __init__(self, module: Module, declared: DeclaredMoves) -> None:
        self._module = module
        self._declared = declared

    def block_of(self, address: Address) -> hcl.Block:
        """The block of this module that an address is, or is inside."""
        first, name = address[0].name.split(".", 1)
        labels = (first, name) if first == "module" else ("resource", first, name)
        return self._module.blocks(*labels)[0]

    def fix(self, move: Move) -> Fix:
        if _keys_unknown(move):
            return Fix.declined(
                "The keys can't be read from the code. Write a moved block for each instance "
                f"that `terraform state list {shlex.quote(spell(whole(move.source)))}` shows."
            )
        engine = versions(self._module, "terraform")
        if not engine.admits(_SINCE):
            return Fix.declined(self._by_command(move))
        # A low floor does no harm: at worst an old engine refuses the file before it plans.
        is_stuck = engine.newest_in("0", _SINCE) or engine.overridden
        too_old = engine.caveat(_SINCE) if is_stuck else None
        return Fix.of(self._edits(move), move.rename.caveat, _doubt_about_keys(move), too_old)

    def _by_command(self, move: Move) -> str:
        command = shlex.join(["terraform", "state", "mv", spell(move.source), spell(move.target)])
        inside = ", with the call's address before both" if self._module.callers else ""
        steps = f"Terraform has no moved blocks before {_SINCE}. Run `{command}` on each state"
        return " ".join(filter(None, [move.rename.caveat, f"{steps}{inside}."]))

    def _new_block(self, move: Move) -> list[Edit]:
        ends = (("from", move.source), ("to", move.target))
        block = hcl.NewBlock("moved", items=[hcl.NewAttribute(n, spell(end)) for n, end in ends])
        if self._file_of_moves:
            return hcl.add(self._file_of_moves, block)
        return hcl.add_after(self.block_of(move.target), block)

    def _edits(self, move: Move) -> list[Edit]:
        """Terraform refuses a cycle, and two moves to one address."""
        back = self._declared.by_source.get(move.target)
        if back and back.block:
            edits = hcl.set_attribute(back.block, "from", spell(move.source))
            edits += hcl.set_attribute(back.block, "to", spell(move.target))
        else:
            edits = self._new_block(move)
        # Renaming by search and replace also rewrites the earlier move's `to`.
        rival = self._declared.by_target.get(move.target)
        if rival and rival.block and rival is not back:
            edits += hcl.set_attribute(rival.block, "to", spell(move.source))
        return edits

    @cached_property
    def _file_of_moves(self) -> hcl.Document | None:
        """The last file that the module keeps for its `moved` blocks, if it has such."""
        homes = dict.fromkeys(block.document for block in self._module.blocks("moved"))
        for document in (x for x in reversed(homes) if x.path not in self._module.side_sources):
            types = {block.type for block in document.blocks()}
            if types <= {"moved", "removed", "import"}:
                return document
        return None


def _keys_unknown(move: Move) -> bool:
    keys = move.source[-1].key, move.target[-1].key
    many = move.old.many or move.new.many
    return Every.KEY in keys or (many and any(isinstance(key, str) for key in keys))


def _doubt_about_keys(move: Move) -> str | None:
    if move.source[-1].key is None and move.target[-1].key is None:
        return None
    if move.old.many:
        return "Only the first instance is moved, and any others are deleted. Check which to keep."
    if move.new.many and move.new.declaration.uses_index:
        return "The arguments depend on count.index. Check that the first instance is the old one."
    sides = (member for member in (move.old, move.new) if not member.many)
    if any(member.declaration.repetition.from_defaults for member in sides):
        return "The keys come from a variable. Check that no deployment gives it another value."
    return None
