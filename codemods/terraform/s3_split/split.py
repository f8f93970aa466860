"""Turns each move into a fix that is right by itself, whichever others are applied."""

from collections.abc import Iterator
from itertools import groupby

import hcl_rewrite as hcl
from codemods.catalogue.s3 import reasons
from codemods.catalogue.s3.dependents import NEEDS
from codemods.catalogue.s3.settings import SETTINGS, Setting
from codemods.catalogue.s3.shapes import LOCK_FLAG
from codemods.engine.findings import Edit, Finding, Fix
from codemods.engine.markers import silenced
from codemods.terraform import lifecycle
from codemods.terraform.buckets import hidden_standalone, inline, standalone
from codemods.terraform.flow import Flow
from codemods.terraform.module import Module, address, finding
from codemods.terraform.names import Names
from codemods.terraform.s3_split import acl, order, placement
from codemods.terraform.s3_split.code import CannotMove
from codemods.terraform.s3_split.conditions import NEVER, choose, given
from codemods.terraform.s3_split.imports import import_block
from codemods.terraform.s3_split.instances import bucket_exists
from codemods.terraform.s3_split.move import Move, is_locked, translate
from codemods.terraform.s3_split.outputs import Outputs
from codemods.terraform.s3_split.reads import Readers

FIRST_STANDALONE = "3.75"
LOCK_FLAG_SINCE = "4.5"
TRY_SINCE = "0.12.20"
OBJECT_LOCK = "object_lock_configuration"
REPLICATION = "replication_configuration"

ON_V3 = (
    "On AWS provider 3 the bucket removes a setting that it doesn't declare, so the fix adds it to "
    "ignore_changes. To do without that, first upgrade to 4.9 or later and raise the floor to it."
)
REPLICATION_STAYS = (
    "Replication stays inline, and a new bucket would set it up before versioning, which S3 "
    "refuses. Move replication first."
)


class Patch:
    """The edits of one fix as they are gathered."""

    def __init__(self) -> None:
        self.edits: list[Edit] = []
        self.caveats: list[str | None] = []
        self.claims: set[str] = set()
        self.waiting: dict[hcl.Block, list[str]] = {}  # what each block must now depend on


class Splitter:
    def __init__(self, module: Module) -> None:
        self._module = module
        self._attached = standalone(module)
        self._names = Names(module)
        self._flow = Flow()
        self._order = order.Order(module, self._attached, self._flow)
        self._on_v3 = module.versions("aws").admits("0", "4")
        self._uses_try = module.mentions(("try(",))

    def findings(self) -> Iterator[Finding]:
        # What waits goes first: the fix of what it waits for then adds the `depends_on`.
        last = []
        readers = Readers(self._module)
        for bucket in self._attached:
            moves = self._moves(bucket)
            outputs = Outputs(readers, bucket, self._flow)
            for settings, move in moves:
                fix = self._fix(move, [other for _, other in moves], outputs)
                default = isinstance(move, Move) and move.resource is None
                found = [self._finding(bucket, setting, fix, default) for setting in settings]
                if self._order.dependents(bucket, settings[0]).inline:
                    last += found
                else:
                    yield from found
        yield from last

    def _finding(self, bucket: hcl.Block, setting: Setting, fix: Fix, default: bool) -> Finding:
        message = reasons.inline(setting, setting.argument, setting.resource)
        if default and setting.argument != OBJECT_LOCK:
            message = f"Inline `{setting.argument}` is deprecated, and only states the default."
        elif default:
            message = f"Inline `{OBJECT_LOCK}` is deprecated: set the bucket's `{LOCK_FLAG}`."
        return finding(bucket, message, fix, at=inline(bucket, setting.argument)[0])

    def _moves(self, bucket: hcl.Block) -> list[tuple[list[Setting], Move | CannotMove]]:
        moves: list[tuple[list[Setting], Move | CannotMove]] = []
        present = (setting for setting in SETTINGS if self._to_remove(bucket, setting.argument))
        for _, group in groupby(present, lambda setting: setting.resource):
            settings = list(group)
            try:
                move = translate(self._module, bucket, settings, self._names)
                if reason := self._objection(move):
                    raise CannotMove(reason)
                moves.append((settings, move))
            except CannotMove as refusal:
                moves.append((settings, refusal))
        return moves

    def _to_remove(self, bucket: hcl.Block, argument: str) -> list[hcl.Attribute | hcl.Block]:
        items = inline(bucket, argument)
        if argument != OBJECT_LOCK or not self._on_v3:
            return items
        # Provider 3 replaces a bucket that loses the block, so only its rule goes.
        blocks = [item.block("content") or item for item in items if isinstance(item, hcl.Block)]
        return [rule for block in blocks for rule in inline(block, "rule")]

    def _objection(self, move: Move) -> str | None:
        bucket, setting = move.bucket, move.settings[0]
        shared = [x.argument for x in SETTINGS if x.resource == setting.resource]
        for argument in shared if move.resource else move.arguments:
            if lifecycle.ignores_part(bucket, argument):
                return reasons.ignored(argument)
        others = [attached.resource for attached in self._attached[bucket]]
        for use in self._flow.uses(self._module, bucket.labels):
            others += [x.block for x in self._flow.onward(use) if x.argument == "bucket"]
        for other in others:
            if other.type == "resource" and other.labels[0] == setting.resource:
                return reasons.already_standalone(setting, address(other))
        return hidden_standalone(self._module, bucket, setting.resource)

    def _fix(
        self, move: Move | CannotMove, all_moves: list[Move | CannotMove], outputs: Outputs
    ) -> Fix:
        if isinstance(move, CannotMove):
            return Fix.declined(str(move))
        moves = [move]
        if move.resource and move.arguments == ["versioning"] and inline(move.bucket, REPLICATION):
            moves += [x for x in all_moves if isinstance(x, Move) and x.arguments == [REPLICATION]]
            if len(moves) == 1 or self._is_silenced(moves[-1]):
                return Fix.declined(REPLICATION_STAYS)
        patch = Patch()
        for each in moves:
            patch.claims |= {f"{address(move.bucket)}.{name}" for name in each.arguments}
            patch.caveats += [*each.caveats, *outputs.stale(each.arguments)]
            self._take_out(each, patch)
            if each.resource:
                earlier = [move.address] if each is not move else []
                self._put_in(each, each.resource, earlier, outputs, patch)
        for block, addresses in patch.waiting.items():
            patch.edits += order.depend_on(block, addresses)
            patch.claims.add(address(block))
        if self._on_v3:
            self._ignore_on_v3(moves, patch)
        floor = self._module.versions("aws").caveat(FIRST_STANDALONE)
        if any("try(" in x.text for x in patch.edits) and not self._uses_try:
            patch.caveats.append(self._module.versions("terraform").caveat(TRY_SINCE))
        fix = Fix.of(patch.edits, floor, *patch.caveats)
        return fix._replace(claims=frozenset(patch.claims))

    def _is_silenced(self, move: Move) -> bool:
        first = move.items[0]
        return silenced(self._module.project.source(first.document.path), first.line, "tf-s3-split")

    def _take_out(self, move: Move, patch: Patch) -> None:
        bucket = move.bucket
        for setting in move.settings:
            for item in self._to_remove(bucket, setting.argument):
                patch.edits += placement.removal(item, setting, move.resource is None)
        if OBJECT_LOCK in move.arguments and not self._on_v3 and LOCK_FLAG not in bucket.attributes:
            # Null, not false: false would replace a bucket that was locked by other means.
            locked = given(is_locked(self._module, bucket), bucket_exists(bucket))
            if locked != NEVER:
                patch.edits += hcl.set_attribute(bucket, LOCK_FLAG, choose(locked, "true", "null"))
                # Before 4.9 an inline rule is refused, so code that has one doesn't run there.
                versions = self._module.versions("aws")
                if move.resource is None or not versions.newest_in(LOCK_FLAG_SINCE):
                    patch.caveats.append(versions.caveat(LOCK_FLAG_SINCE))

    def _put_in(
        self, move: Move, resource: hcl.NewBlock, earlier: list[str], outputs: Outputs, patch: Patch
    ) -> None:
        bucket, module = move.bucket, self._module
        waiting = self._make_dependents_wait(move, patch)
        prerequisites = []
        for block in self._order.prerequisites(bucket, move.settings[0]):
            if not self._order.waits_for_any(block, waiting):
                prerequisites.append(block)
                reached = self._order.reachable(block)
                # Two fixes that are each free of cycles could close one together.
                patch.claims |= {address(x) for x in reached if x.labels[0] in NEEDS}
        if addresses := [*earlier, *map(address, prerequisites)]:
            resource = resource._replace(items=[*resource.items, "", order.depends_on(addresses)])
        blocks = [*move.support, resource]
        for lookup in (block for block in move.support if block.type == "data"):
            patch.claims |= acl.lookup_claims(lookup)
        imported = module.settings.import_blocks and not module.callers
        if imported:
            canned = next((term.expression.text for term in move.written.get("acl", ())), None)
            importing, floor = import_block(bucket, move.address, move.instances, canned)
            blocks.append(importing)
            patch.caveats.append(module.versions("terraform").caveat(floor))
        attached = self._attached[bucket]
        anchor = placement.anchor(bucket, [x.resource for x in attached], resource.labels[0])
        patch.edits += hcl.add_after(anchor, *blocks)
        if resource.labels[0] == "aws_s3_bucket_acl":
            gates = [x for x in attached if x.resource in prerequisites]
            patch.caveats.append(acl.acl_caveat(module, bucket, gates, move.written))
            patch.caveats.append(None if imported else acl.cloudfront_caveat(waiting))
        if "website" in move.arguments:
            edits, caveats = outputs.website_edits(move.address, not move.instances.condition)
            patch.edits += edits
            patch.caveats += [*caveats, None if imported else outputs.unknown_website_caveat()]

    def _make_dependents_wait(self, move: Move, patch: Patch) -> list[hcl.Block]:
        dependents = self._order.dependents(move.bucket, move.settings[0])
        patch.claims |= {f"{address(bucket)}.{argument}" for bucket, argument in dependents.inline}
        below = self._order.reachable(move.bucket)
        blocks = [block for block in dependents.blocks if block not in below]
        for block in blocks:
            patch.waiting.setdefault(block, []).append(move.address)
        for call in dependents.calls:
            edits = (
                []
                if move.instances.condition
                else order.pass_through(call, move.bucket, move.address)
            )
            patch.edits += edits
            patch.caveats.append(None if edits else order.cannot_wait(call, move.address))
        return blocks + [call.block for call in dependents.calls]

    def _ignore_on_v3(self, moves: list[Move], patch: Patch) -> None:
        bucket = moves[0].bucket
        added = {move.settings[0].resource for move in moves if move.resource}
        arguments = [name for move in moves for name in move.arguments]
        arguments += [x.argument for x in SETTINGS if x.undone_on_v3 and x.resource in added]
        existing = lifecycle.lifecycle_value(bucket, "ignore_changes")
        if isinstance(existing, hcl.TupleExpr):
            missing = [x for x in dict.fromkeys(arguments) if not lifecycle.ignores(bucket, x)]
            patch.edits += placement.extend_wrapping(existing, missing)
        else:
            patch.edits += lifecycle.ignore_changes(bucket, arguments)
        patch.claims.add(address(bucket))
        patch.caveats.append(ON_V3)
