"""A finding for each move, with its `moved` block or why there can be none."""

import shlex
from collections.abc import Iterator
from dataclasses import replace

import hcl_rewrite as hcl
from codemods.engine.findings import Edit, Finding, Fix, Note
from codemods.renames import wording
from codemods.renames.ranking import MAX_PAIRS
from codemods.terraform import state_blocks
from codemods.terraform.addresses import Address, keyless, spell, spell_key, whole, with_key
from codemods.terraform.changes.allowed import is_allowed
from codemods.terraform.changes.comparison import Move
from codemods.terraform.changes.declared import DeclaredMove
from codemods.terraform.changes.forecast import block_at
from codemods.terraform.changes.moves import Merged, Moves
from codemods.terraform.changes.shifts import Shift
from codemods.terraform.changes.views import called
from codemods.terraform.findings import finding
from codemods.terraform.module import Module
from codemods.terraform.versions import versions

_SINCE = "1.1"
_RAISE_THE_FLOOR = (
    f"Terraform before {_SINCE} refuses a moved block, and required_version admits it. "
    f"Raise the floor to {_SINCE}."
)


def findings_of(module: Module, moves: Moves) -> Iterator[Finding | Note]:
    cure = _Cure(module, moves)
    needed = [x for x in moves.moves if not is_allowed(module, x.move.old.address, x.deployments)]
    found = []
    for stray in moves.strays:
        meant = [each for each in needed if _is_within(each.move.source, stray)]
        needed = [each for each in needed if not _is_within(each.move.source, stray)]
        if not is_allowed(module, stray.source):
            found.append(cure.of_stray(stray, meant))
    found += map(cure.of_move, needed)
    yield from found
    # A module that has such a block already is run by no older engine.
    is_new_to_it = any(each.fix.edits for each in found) and not module.blocks("moved")
    if is_new_to_it and versions(module, "terraform").admits("0", _SINCE):
        yield Note(_RAISE_THE_FLOOR)
    for unpaired, old, target in moves.doubts:
        if not is_allowed(module, old.address):
            reason = wording.unpaired_reason(unpaired, "a moved block")
            doubt = _at(module, target, wording.unpaired_message(unpaired), Fix.declined(reason))
            yield doubt._replace(cause=f"{module.folder} {unpaired.problem} {target[0].name}")
    for shift in moves.shifts:
        if not all(
            is_allowed(module, with_key(shift.old.address, x))
            for x in (*shift.indexes, *shift.dropped)
        ):
            yield _shifted(module, shift)
    for was, now in moves.rekeyed:
        if not is_allowed(module, was.address):
            name = spell(now.address)
            message = (
                f"The keys of {name} are made in another way than before: deploying deletes each "
                "instance whose key changes"
            )
            yield _at(module, now.address, message, Fix.declined(_by_hand(module, was.today)))
    yield from _limits(module, moves)


def _at(module: Module, address: Address, message: str, fix: Fix) -> Finding:
    """At the block of this module that an address is, or is inside. Any edit may give it a key."""
    block = _block_of(module, address)
    found = finding(module, block, message, fix)
    is_keyed = keyless(address) != address or "for_each" in block.attributes
    own = found.path in module.project.changed and not is_keyed
    causes = (
        ()
        if own
        else tuple(x for x in module.project.files(module.folder) if x in module.project.changed)
    )
    return found._replace(address=spell(address), concerns=causes)


def _block_of(module: Module, address: Address) -> hcl.Block:
    block = block_at(module, address[0])
    assert block is not None
    return block


def _is_within(source: Address, stray: DeclaredMove) -> bool:
    head = source[: len(stray.source)]
    return stray.source in (head, whole(head) if stray.of_whole_block else head)


def _listed(deployments: list[str]) -> str:
    return wording.listed(list(map(called, deployments)))


def _by_hand(module: Module, block: Address) -> str:
    inside = ", with the call's address in front" * bool(module.callers)
    return (
        "The keys can't be read from the code. Write a moved block for each instance "
        f"that `terraform state list {shlex.quote(spell(whole(block)))}` shows{inside}."
    )


def _message(move: Move) -> str:
    rename = move.rename
    if not move.has_unread_keys:
        old, new = spell(move.source), spell(move.target)
        labelled = replace(rename, old=replace(rename.old, label=old))
        return wording.rename_message(replace(labelled, new=replace(rename.new, label=new)))
    if whole(move.source) != whole(move.target):
        return wording.rename_message(rename)
    was, now = (m.declaration.repetition.by or "a single instance" for m in (move.old, move.new))
    return f"{spell(whole(move.source))} went from {was} to {now}: {wording.loss(rename.old)}"


def _shifted(module: Module, shift: Shift) -> Finding:
    name = spell(shift.new.address)
    steps = [f"{spell_key(old)} to {spell_key(new)}" for old, new in shift.indexes.items()]
    dropped = wording.listed([f"{name}{spell_key(x)}" for x in shift.dropped] or [""])
    message = (
        f"Items of {name} that are still in the list go from {wording.listed(steps)}: deploying "
        "deletes or overwrites each at its old index"
    ) + (f", as well as {dropped}, which left the list" if dropped else "")
    reason = (
        "A moved block can't free an index and reuse it at once. Put the list back and change to "
        "for_each, for which stackmend writes the moves. Once that is deployed, edit the list."
    )
    found = _at(module, with_key(shift.new.address, 0), message, Fix.declined(reason))
    return found._replace(address=name)


def _limits(module: Module, moves: Moves) -> Iterator[Note]:
    where = module.folder or "the root folder"
    for comparison in moves.comparisons:
        if kinds := sorted({old.kind for old in comparison.uncompared}):
            yield Note(
                f"In {where}, what is gone and what is new of {wording.listed(kinds)} makes more "
                f"than {MAX_PAIRS:,} pairs. One that was edited as well as renamed may be missed."
            )
        for block in sorted(map(spell, comparison.moved_by_hand)):
            yield Note(
                f"In {where}, the keys of {block} can't be read. Check that its moved blocks cover "
                "every instance."
            )
    for address in moves.past_a_limit():
        yield Note(
            f"In {where}, the instances of {spell(address)} are too many, or their keys too far to "
            "follow. A rename among them may be missed."
        )


class _Cure:
    def __init__(self, module: Module, moves: Moves) -> None:
        self._module = module
        self._moves = moves

    def of_move(self, merged: Merged) -> Finding:
        move = merged.move
        target = whole(move.target) if move.has_unread_keys else move.target
        where = f" ({_listed(merged.deployments)})" if merged.deployments else ""
        message = _message(move) + where
        found = _at(self._module, target, message, self._fix(merged, self._edits(move)))
        source = move.old.declaration.block.document.path
        # The instances of one block, or all that goes into one call or comes out of it.
        shared = move.source if len(move.source) > len(move.target) else move.target
        return found._replace(
            cause=f"{self._module.folder} {shared[0].name}",
            concerns=(*found.concerns, *merged.deployments, source),
        )

    def of_stray(self, stray: DeclaredMove, meant: list[Merged]) -> Finding:
        assert stray.block is not None
        source, target = spell(stray.source), spell(stray.target)
        message = (
            f"This block moves {source} to {target}, where no instance is free for it: deploying "
            "deletes what it moves"
        )
        if not meant:
            reason = (
                f"Nothing new matches {source}. Point `to` at the instance that takes its place."
            )
            return finding(self._module, stray.block, message, Fix.declined(reason))._replace(
                address=source
            )
        first, *others = (each.move for each in meant)
        edits = _rewritten(stray.block, first)
        if blocks := [state_blocks.moved(each.source, each.target) for each in others]:
            edits += hcl.add_after(stray.block, *blocks)
        fixes = [self._fix(each, edits) for each in meant]
        declined = (fix for fix in fixes if fix.safety == "none")
        fix = next(declined, Fix.of(edits, *(each.reason for each in fixes)))
        return finding(self._module, stray.block, message, fix)._replace(address=source)

    def _fix(self, merged: Merged, edits: list[Edit]) -> Fix:
        move = merged.move
        if move.has_unread_keys:
            return Fix.declined(_by_hand(self._module, move.source))
        if crossing := self._moves.crossing(move):
            return Fix.declined(
                f"Terraform refuses to move the call while {spell(crossing.source)} has a moved "
                "block. Once that is deployed everywhere, delete it and its like, and run again."
            )
        if merged.conflict:
            why = f"A moved block holds everywhere, and would be wrong in {called(merged.conflict)}"
            return Fix.declined(
                self._by_command(move, why, f"on the state of {_listed(merged.deployments)}")
            )
        engine = versions(self._module, "terraform")
        if not engine.admits(_SINCE):
            why = f"Terraform has no moved blocks before {_SINCE}"
            return Fix.declined(self._by_command(move, why, "on each state"))
        # A low floor does no harm: at worst an old engine refuses the file before it plans.
        is_stuck = engine.newest_in("0", _SINCE) or engine.overridden
        too_old = engine.caveat(_SINCE) if is_stuck else None
        unread = (
            merged.unread
            and f"The keys in {called(merged.unread)} can't be read. Check it there too."
        )
        return Fix.of(edits, move.rename.caveat, move.doubt_about_keys, unread, too_old)

    def _by_command(self, move: Move, why: str, where: str) -> str:
        command = shlex.join(["terraform", "state", "mv", spell(move.source), spell(move.target)])
        inside = ", with the call's address before both" if self._module.callers else ""
        return " ".join(
            filter(None, [move.rename.caveat, f"{why}. Run `{command}` {where}{inside}."])
        )

    def _edits(self, move: Move) -> list[Edit]:
        """Terraform refuses a cycle, and two moves to one address."""
        declared = self._moves.declared
        back, rival = declared.by_source.get(move.target), declared.by_target.get(move.target)
        if rival and rival.block and rival in self._moves.unused and not back:
            return _rewritten(rival.block, move)
        if back and back.block:
            edits = _rewritten(back.block, move)
        else:
            block = state_blocks.moved(move.source, move.target)
            edits = state_blocks.add(self._module, _block_of(self._module, move.target), block)
        # Renaming by search and replace also rewrites the earlier move's `to`.
        if rival and rival.block and rival is not back:
            edits += hcl.set_attribute(rival.block, "to", spell(move.source))
        return edits


def _rewritten(block: hcl.Block, move: Move) -> list[Edit]:
    ends = (("from", move.source), ("to", move.target))
    return [edit for name, end in ends for edit in hcl.set_attribute(block, name, spell(end))]
