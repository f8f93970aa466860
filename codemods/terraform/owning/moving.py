"""The cure that gives each entry of an owner a resource of its own."""

from collections.abc import Iterator

import hcl_rewrite as hcl
from codemods.catalogue.owners import ANY, Move, Role
from codemods.engine.findings import Declined, Edit, Fix
from codemods.terraform import lifecycle
from codemods.terraform.deployments import is_library
from codemods.terraform.extraction.code import read
from codemods.terraform.extraction.comments import Comments
from codemods.terraform.extraction.repeats import indexed
from codemods.terraform.findings import place
from codemods.terraform.graph import onward, uses_of
from codemods.terraform.instances import repetition
from codemods.terraform.module import Module, address, items_setting, mentions_in
from codemods.terraform.names import Names
from codemods.terraform.owning.drafting import Draft, drafts_of
from codemods.terraform.owning.fanning import Fan, fan_out
from codemods.terraform.owning.importing import Adopted, adopted, imports
from codemods.terraform.owning.naming import named
from codemods.terraform.owning.retiring import retire
from codemods.terraform.postponement import addition_caveat
from codemods.terraform.scope import open_scope
from codemods.terraform.values import Value, form_of

_META = ("provider", "depends_on", "count", "for_each")


def move(module: Module, owner: hcl.Block, role: Role, cure: Move) -> Fix:
    """Raises Declined."""
    return _Mover(module, owner, role, cure).fix()


class _Mover:
    def __init__(self, module: Module, owner: hcl.Block, role: Role, cure: Move) -> None:
        self._module, self._owner, self._role, self._cure = module, owner, role, cure
        self._names, self._comments = Names(module), Comments(())
        self._caveats: list[str | None] = []
        self._adopted: list[Adopted] = []

    def fix(self) -> Fix:
        found = drafts_of(self._module, self._owner, self._role.party.inline or "", self._cure)
        drafts = [each._replace(arguments=self._arguments(each)) for each in found]
        twins = list(map(self._twin, drafts))
        fresh = [draft for draft, twin in zip(drafts, twins, strict=True) if twin is None]
        blocks = [self._resource(draft, is_alone=len(drafts) == 1) for draft in fresh]
        added = [".".join(block.labels) for block in blocks]
        heirs = [*added, *map(address, filter(None, twins))]
        fix = self._beside(blocks, heirs) if self._cure.link else self._instead(blocks, heirs)
        claims = fix.claims | {address(self._owner), *heirs}
        return Fix.of(fix.edits, fix.reason, *self._caveats)._replace(claims=claims)

    def _instead(self, blocks: list[hcl.NewBlock], heirs: list[str]) -> Fix:
        module, owner = self._module, self._owner
        triggers = lifecycle.lifecycle_value(owner, "replace_triggered_by")
        if triggers or lifecycle.ignored_changes(owner) or any(mentions_in(owner, "self")):
            raise Declined("Its `lifecycle` wouldn't mean the same on the new resources.")
        waiting = [x.argument for x in module.references_to(*owner.labels)]
        self._caveats.append(addition_caveat(module, waiting))
        return retire(module, owner, heirs, blocks, self._comments.rest(owner))

    def _beside(self, blocks: list[hcl.NewBlock], heirs: list[str]) -> Fix:
        module, owner = self._module, self._owner
        importing: dict[str, hcl.NewBlock] = {}
        caveats: list[str | None] = []
        if self._adopted:
            importing, caveats = imports(module, owner, self._adopted, self._cure.finder)
        written = [x for each in blocks for x in (each, importing.get(".".join(each.labels))) if x]
        edits = [*self._removal(), *(hcl.add_after(owner, *written) if written else ())]
        users = list(dict.fromkeys(self._users())) if blocks else []
        for user in users:
            fresh = [name for name in heirs if name not in lifecycle.waited_for(user)]
            edits += lifecycle.depend_on(user, fresh) if fresh else []
        caveats.append(addition_caveat(module, users) if blocks else None)
        return Fix.of(edits, *caveats)._replace(claims=frozenset(map(address, users)))

    def _arguments(self, draft: Draft) -> dict[str, str]:
        """With those of the owner's that the new resource has too."""
        owner, cure = self._owner, self._cure
        own = {name: each.value.text for name, each in owner.attributes.items()}
        if cure.link:
            found = repetition(self._module, owner)
            key = {"count": "count.index", "for_each": "each.key"}.get(found.by) if found else None
            link = {cure.link[0]: f"{indexed(address(owner), key)}.{cure.link[1]}"}
            return link | {name: own[name] for name in own.keys() & {"region"}} | draft.arguments
        gone = (*self._role.party.entries, *cure.dropped, *_META)
        arguments: dict[str, str] = {}
        for name, code in own.items():  # an item takes the place of its list
            is_listed = draft.piece.each and name == draft.piece.each[1]
            arguments |= draft.arguments if is_listed else {name: code} if name not in gone else {}
        return arguments

    def _twin(self, draft: Draft) -> hcl.Block | None:
        """A resource that is there for the same entry already. Raises Declined if it differs."""
        module, owner, piece = self._module, self._owner, draft.piece
        if draft.loops or draft.exists or repetition(module, owner):
            return None
        scope = open_scope(module)
        given = {name: scope.evaluate(read(code)) for name, code in draft.arguments.items()}
        naming = {*given} - {*piece.fields} | {*piece.key, *piece.needs * (ANY in piece.key)}
        for other in module.resources(self._kind(draft)):
            if _provider(other) != _provider(owner):
                continue
            is_alike = not (repetition(module, other) or other.blocks() or owner.block("condition"))
            same = {x for x in given if _is_same(given[x], scope.argument(other, x))}
            shared = {
                x
                for x in piece.needs
                if x in given and _overlap(given[x], scope.argument(other, x))
            }
            if is_alike and naming & given.keys() <= same | ({*piece.needs} if shared else set()):
                if same >= given.keys() - {"description"}:
                    return other
                raise Declined(f"{address(other)} ({place(other)}) sets one of them too. Keep one.")
        return None

    def _kind(self, draft: Draft) -> str:
        return draft.piece.type.replace("*", self._role.of)

    def _resource(self, draft: Draft, is_alone: bool) -> hcl.NewBlock:
        owner, takes_over = self._owner, self._cure.link is None
        blocks = owner.blocks() if takes_over else []
        body = [*draft.arguments.values(), *(x.text for y in blocks for x in hcl.references(y))]
        fan = fan_out(self._module, owner, draft.loops, draft.exists, draft.key, body)
        self._caveats.append(fan.caveat)
        items: list[hcl.NewItem] = [*filter(None, [fan.argument]), *self._meta("provider"), ""]
        items += (self._argument(draft, name, fan) for name in draft.arguments)
        for block in blocks:
            self._comments.copied(block, block.text)
            items += ["", *self._comments.above([block]), fan.block(block)]
        items += ["", *self._meta("depends_on")] if takes_over else []
        kind, own = self._kind(draft), owner.labels[1]
        wishes = [own] * (is_alone and takes_over) + [f"{own}_{draft.word}".rstrip("_")]
        name = self._names.fresh(kind, *wishes)
        if draft.piece.import_id:
            self._adopted.append(adopted(draft, f"{kind}.{name}", fan))
        source, above, beside = draft.inline.item, [], None
        if takes_over or source is not owner:
            above = self._comments.above([source])
            beside = self._comments.after_brace(source) if isinstance(source, hcl.Block) else None
        return hcl.NewBlock("resource", (kind, name), items, above, beside)

    def _meta(self, name: str) -> list[hcl.NewAttribute]:
        source = self._owner.attributes.get(name)
        commented = None if self._cure.link else source
        return [self._with_comments(name, source.value.text, commented)] if source else []

    def _argument(self, draft: Draft, name: str, fan: Fan) -> hcl.NewAttribute:
        piece = draft.piece
        old = (piece.fields | dict(filter(None, [piece.each]))).get(name)
        source = draft.inline.attributes.get(old or (name if self._cure.link is None else ""))
        new = self._with_comments(name, fan.code(draft.arguments[name]), source)
        if not (draft.item and source and piece.each and name == piece.each[0]):
            return new
        above, beside = self._comments.around(draft.item, source.value)
        return new._replace(
            comments=[*new.comments, *above], beside=" ".join(filter(None, [beside, new.beside]))
        )

    def _with_comments(
        self, name: str, code: str, source: hcl.Attribute | None
    ) -> hcl.NewAttribute:
        if source is None:
            return hcl.NewAttribute(name, code)
        self._comments.copied(source.value, code)
        above, beside = self._comments.above([source]), self._comments.beside([source])
        return hcl.NewAttribute(name, code, above, beside)

    def _removal(self) -> Iterator[Edit]:
        """The comments that went to no resource stay."""
        for item in items_setting(self._owner, self._role.party.inline or ""):
            left = "".join(f"{text}\n" for text in self._comments.rest(item))
            yield from (edit._replace(text=left) for edit in hcl.remove(item))

    def _users(self) -> Iterator[hcl.Block]:
        """What needs the entries as soon as it is created, and the outputs that may lead there."""
        kinds = self._cure.awaited_by
        for use in uses_of(self._module, *self._owner.labels) if kinds else ():
            afar = next((x for x in onward(use) if x.resource_type in kinds), None)
            is_handed_out = use.block.type == "output" and (afar or is_library(self._module))
            if is_handed_out or (use.resource_type in kinds and use.argument != "depends_on"):
                yield use.block
            elif afar:
                self._caveats.append(
                    f"In a new workspace {address(afar.block)} ({place(afar.block)}) needs the new "
                    "resources first. Have it wait for them."
                )


def _is_same(one: Value, other: Value) -> bool:
    return form_of(one) == form_of(other) or all(_shared(one, other) + _shared(other, one))


def _overlap(one: Value, other: Value) -> bool:
    return any(_shared(one, other))


def _shared(one: Value, other: Value) -> list[bool]:
    """For each thing that `one` names, whether `other` does."""
    theirs = [name for name, _ in named(other)]
    return [any(map(name.is_same, theirs)) for name, _ in named(one)]


def _provider(block: hcl.Block) -> str | None:
    given = block.attributes.get("provider")
    return given.value.text if given else None
