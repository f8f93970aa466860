"""Turns each move into a fix that is right by itself, whichever others are applied."""

from collections.abc import Iterator
from itertools import groupby

import hcl_rewrite as hcl
from codemods import catalogue
from codemods.catalogue.s3 import caveats
from codemods.catalogue.s3.settings import BUCKET, BY_ARGUMENT, SETTINGS, Setting
from codemods.catalogue.s3.shapes import LOCK_FLAG, LOCKED
from codemods.engine.findings import Declined, Edit, Finding, Fix, Note
from codemods.engine.markers import silenced
from codemods.rules.s3_split.terraform import acl, order
from codemods.rules.s3_split.terraform.imports import import_block
from codemods.rules.s3_split.terraform.settings import AWS_SINCE, extracted
from codemods.terraform import lifecycle
from codemods.terraform.extraction.conditions import NEVER, choose, given
from codemods.terraform.extraction.extract import Extraction
from codemods.terraform.extraction.redirection import Redirection
from codemods.terraform.extraction.repeats import owner_exists
from codemods.terraform.findings import declared_aside, finding, place
from codemods.terraform.graph import onward, uses_of
from codemods.terraform.links import attached
from codemods.terraform.module import Module, address, items_setting
from codemods.terraform.names import Names
from codemods.terraform.postponement import addition_caveat, harmed_by_unknown
from codemods.terraform.versions import versions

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


class _Parts:
    """The edits of one fix as they are gathered."""

    def __init__(self) -> None:
        self.edits: list[Edit] = []
        self.caveats: list[str | None] = []
        self.claims: set[str] = set()
        self.waiting: dict[hcl.Block, list[str]] = {}  # what each block must now depend on


class Splitter:
    def __init__(self, module: Module) -> None:
        self._module = module
        self._attached = attached(module, BUCKET, "bucket")
        self._names = Names(module)
        self._order = order.Order(module, self._attached)
        self._on_v3 = versions(module, "aws").admits("0", AWS_SINCE.s3_inline_refused)
        self._uses_try = module.mentions(("try(",))

    def findings(self) -> Iterator[Finding | Note]:
        # What waits goes first: the fix of what it waits for then adds the `depends_on`.
        last = []
        for bucket in self._attached:
            moves = self._moves(bucket)
            outputs = Redirection(self._module, bucket)
            for settings, move in moves:
                fix = self._fix(move, [other for _, other in moves], outputs)
                default = isinstance(move, Extraction) and move.resource is None
                if isinstance(move, Extraction) and move.resource and fix.edits:
                    yield from self._notes(move)
                found = [self._finding(bucket, setting, fix, default) for setting in settings]
                if self._order.dependents(bucket, settings[0]).inline:
                    last += found
                else:
                    yield from found
        yield from last

    def _notes(self, move: Extraction) -> Iterator[Note]:
        yield Note(caveats.REVERTING)
        if note := caveats.release_note(move.resource_type, versions(self._module, "aws")):
            yield Note(note)
        if "acl" in move.written and move.repeat.condition and not self._keeps_private(move.owner):
            yield Note(caveats.BACK_TO_PRIVATE)

    def _keeps_private(self, bucket: hcl.Block) -> bool:
        return acl.keeps_private_acl(self._module, bucket, self._attached[bucket])

    def _finding(self, bucket: hcl.Block, setting: Setting, fix: Fix, default: bool) -> Finding:
        message = caveats.inline(setting, setting.argument, setting.resource)
        if default and setting.argument != OBJECT_LOCK:
            message = f"Inline `{setting.argument}` is deprecated, and only states the default."
        elif default:
            message = f"Inline `{OBJECT_LOCK}` is deprecated: set the bucket's `{LOCK_FLAG}`."
        at = items_setting(bucket, setting.argument)[0]
        # Such a resource that only one engine loads may be this bucket's.
        twins = (x for x in declared_aside(self._module) if x.startswith(f"{setting.resource}."))
        hidden = [name for name in twins if not self._module.block("resource", *name.split("."))]
        found = finding(self._module, bucket, message, fix, at, rests_on=hidden)
        refusing = AWS_SINCE.s3_inline_refused, AWS_SINCE.s3_inline_deprecated
        is_refused = versions(self._module, "aws").newest_in(*refusing)
        return found._replace(severity="error") if is_refused else found

    def _moves(self, bucket: hcl.Block) -> list[tuple[list[Setting], Extraction | Declined]]:
        moves: list[tuple[list[Setting], Extraction | Declined]] = []
        present = (setting for setting in SETTINGS if self._to_remove(bucket, setting.argument))
        keeps_private = self._keeps_private(bucket)
        for _, group in groupby(present, lambda setting: setting.resource):
            settings = list(group)
            try:
                move = extracted(self._module, bucket, settings, self._names, keeps_private)
                if reason := self._objection(move):
                    raise Declined(reason)
                moves.append((settings, move))
            except Declined as refusal:
                moves.append((settings, refusal))
        return moves

    def _to_remove(self, bucket: hcl.Block, argument: str) -> list[hcl.Attribute | hcl.Block]:
        items = items_setting(bucket, argument)
        if argument != OBJECT_LOCK or not self._on_v3:
            return items
        # Provider 3 replaces a bucket that loses the block, so only its rule goes.
        blocks = [item.block("content") or item for item in items if isinstance(item, hcl.Block)]
        return [rule for block in blocks for rule in items_setting(block, "rule")]

    def _objection(self, move: Extraction) -> str | None:
        bucket, setting = move.owner, _setting(move)
        shared = [x.argument for x in SETTINGS if x.resource == setting.resource]
        for argument in shared if move.resource else move.arguments:
            if lifecycle.ignores_part(bucket, argument):
                return caveats.ignored(argument)
        others = [each.resource for each in self._attached[bucket]]
        for use in uses_of(self._module, *bucket.labels):
            others += [x.block for x in onward(use) if x.argument == "bucket"]
        for other in others:
            if other.type == "resource" and other.labels[0] == setting.resource:
                return caveats.already_standalone(setting, address(other))
        return None

    def _fix(
        self,
        move: Extraction | Declined,
        all_moves: list[Extraction | Declined],
        outputs: Redirection,
    ) -> Fix:
        if isinstance(move, Declined):
            return Fix.declined(str(move))
        moves = [move]
        if (
            move.resource
            and move.arguments == ["versioning"]
            and items_setting(move.owner, REPLICATION)
        ):
            moves += [
                x for x in all_moves if isinstance(x, Extraction) and x.arguments == [REPLICATION]
            ]
            if len(moves) == 1 or self._is_silenced(moves[-1]):
                return Fix.declined(REPLICATION_STAYS)
        patch = _Parts()
        for each in moves:
            patch.claims |= {f"{address(move.owner)}.{name}" for name in each.arguments}
            stale = outputs.of(each.arguments)
            patch.caveats += each.caveats
            patch.caveats += [caveats.stale_read(x.attribute, place(x.name)) for x in stale]
            self._take_out(each, patch)
            if each.resource:
                earlier = [move.address] if each is not move else []
                self._put_in(each, earlier, outputs, patch)
        for block, addresses in patch.waiting.items():
            patch.edits += lifecycle.depend_on(block, addresses)
            patch.claims.add(address(block))
        if self._on_v3:
            self._ignore_on_v3(moves, patch)
        floor = versions(self._module, "aws").caveat(AWS_SINCE.s3_standalone)
        if any("try(" in x.text for x in patch.edits) and not self._uses_try:
            patch.caveats.append(versions(self._module, "terraform").caveat(TRY_SINCE))
        fix = Fix.of(patch.edits, floor, *patch.caveats)
        return fix._replace(claims=frozenset(patch.claims))

    def _is_silenced(self, move: Extraction) -> bool:
        first = move.items[0]
        return silenced(self._module.project.source(first.document.path), first.line, "tf-s3-split")

    def _take_out(self, move: Extraction, patch: _Parts) -> None:
        bucket = move.owner
        for argument in move.arguments:
            patch.edits += move.removal(argument, self._to_remove(bucket, argument))
        if OBJECT_LOCK in move.arguments and not self._on_v3 and LOCK_FLAG not in bucket.attributes:
            # Null, not false: false would replace a bucket that was locked by other means.
            locked = given(move.holds(LOCKED), owner_exists(self._module, bucket))
            if locked != NEVER:
                patch.edits += hcl.set_attribute(bucket, LOCK_FLAG, choose(locked, "true", "null"))
                # Before 4.9 an inline rule is refused, so code that has one doesn't run there.
                provider = versions(self._module, "aws")
                if move.resource is None or not provider.newest_in(AWS_SINCE.s3_lock_flag):
                    patch.caveats.append(provider.caveat(AWS_SINCE.s3_lock_flag))

    def _put_in(
        self, move: Extraction, earlier: list[str], outputs: Redirection, patch: _Parts
    ) -> None:
        bucket, module = move.owner, self._module
        waiting = self._make_dependents_wait(move, patch)
        prerequisites = []
        for block in self._order.prerequisites(bucket, _setting(move)):
            if not self._order.waits_for_any(block, waiting):
                prerequisites.append(block)
                reached = self._order.reachable(block)
                # Two fixes that are each free of cycles could close one together.
                needy = (x for x in reached if catalogue.resource(x.labels[0]).needs)
                patch.claims |= set(map(address, needy))
        blocks = move.blocks([*earlier, *map(address, prerequisites)])
        for lookup in (block for block in move.support if block.type == "data"):
            patch.claims |= acl.lookup_claims(lookup)
        imported = module.settings.import_blocks and not module.callers
        if imported:
            canned = next((term.expression.text for term in move.written.get("acl", ())), None)
            importing, floor = import_block(bucket, move.address, move.repeat, canned)
            blocks.append(importing)
            patch.caveats.append(versions(module, "terraform").caveat(floor))
        others = self._attached[bucket]
        anchor = order.anchor(bucket, [x.resource for x in others], move.resource_type)
        patch.edits += hcl.add_after(anchor, *blocks)
        if move.resource_type == BY_ARGUMENT["acl"].resource:
            gates = [x for x in others if x.resource in prerequisites]
            patch.caveats.append(acl.acl_caveat(module, bucket, gates, move.written))
            patch.caveats.append(None if imported else acl.cloudfront_caveat(waiting))
        if moved := _setting(move).outputs:
            self._redirect(move, moved, outputs, imported, patch)
        if not imported:
            readers = (x for use in outputs.uses(moved) for x in (use.block, use.item))
            inputs = (x for call in waiting if call.type == "module" for x in call.items)
            patch.caveats.append(addition_caveat(module, {*waiting, *inputs, *readers}))

    def _redirect(
        self,
        move: Extraction,
        moved: tuple[str, ...],
        outputs: Redirection,
        imported: bool,
        patch: _Parts,
    ) -> None:
        edits, left = outputs.edits(moved, move)
        patch.edits += edits
        patch.caveats += [caveats.stale_read(read.attribute, place(read.name)) for read in left]
        for escape in outputs.reads.escapes[:1]:
            patch.caveats.append(
                f"At {place(escape.code)} the whole bucket goes into {escape.into}, and its "
                f"`{moved[0]}` goes stale once the setting moves. Check that nothing reads that."
            )
        if not imported and (use := next(harmed_by_unknown(outputs.uses(moved)), None)):
            patch.caveats.append(
                f"The website's endpoint is unknown in the first plan, which may replace or "
                f"block {address(use.block)} ({place(use.item)}). Check that plan, or pass "
                "--import-blocks."
            )

    def _make_dependents_wait(self, move: Extraction, patch: _Parts) -> list[hcl.Block]:
        dependents = self._order.dependents(move.owner, _setting(move))
        patch.claims |= {f"{address(bucket)}.{argument}" for bucket, argument in dependents.inline}
        below = self._order.reachable(move.owner)
        blocks = [block for block in dependents.blocks if block not in below]
        for block in blocks:
            patch.waiting.setdefault(block, []).append(move.address)
        for call in dependents.calls:
            is_optional = bool(move.repeat.condition)
            edits = [] if is_optional else order.pass_through(call, move.owner, move.address)
            patch.edits += edits
            patch.caveats.append(None if edits else order.cannot_wait(call, move.address))
        return blocks + [call.block for call in dependents.calls]

    def _ignore_on_v3(self, moves: list[Extraction], patch: _Parts) -> None:
        bucket = moves[0].owner
        added = {move.resource_type for move in moves if move.resource}
        arguments = [name for move in moves for name in move.arguments]
        arguments += [x.argument for x in SETTINGS if x.undone_on_v3 and x.resource in added]
        patch.edits += lifecycle.ignore_changes(bucket, arguments)
        patch.claims.add(address(bucket))
        patch.caveats.append(ON_V3)


def _setting(move: Extraction) -> Setting:
    return BY_ARGUMENT[move.arguments[0]]
