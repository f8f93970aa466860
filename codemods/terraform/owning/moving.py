"""The cure that gives each entry of an owner a resource of its own."""

import shlex
from collections.abc import Iterator
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.catalogue.owners import ANY, Move, Piece, Role, fields_of, slug
from codemods.catalogue.shapes import Kind, without_counterpart
from codemods.engine.findings import Declined, Edit, Fix
from codemods.terraform import lifecycle, state_blocks
from codemods.terraform.addresses import Segment
from codemods.terraform.deployments import is_library, runs_as_it_stands
from codemods.terraform.extraction.code import bare, literal, read, roots
from codemods.terraform.extraction.comments import Comments
from codemods.terraform.extraction.conditions import ALWAYS, NEVER, Condition, both, either
from codemods.terraform.extraction.presence import is_set, may_be_empty, shows_null
from codemods.terraform.extraction.repeats import indexed
from codemods.terraform.instances import repetition
from codemods.terraform.module import Module, address, items_setting
from codemods.terraform.names import Names, names_in, unused
from codemods.terraform.owning.fanning import Fan, Loop, fan_out, in_string, swapped
from codemods.terraform.owning.inlines import Inline, inline_blocks, or_empty, whole
from codemods.terraform.owning.retiring import require_plain, retire
from codemods.terraform.postponement import addition_caveat
from codemods.terraform.upgrading.extracting import users_of
from codemods.terraform.versions import versions

_NOTHING = ("null", '""', "[]", "false")
_KINDS = {"text": Kind.TEXT, "list": Kind.MAP, "flag": Kind.FLAG}
_META = ("provider", "depends_on")


class _Draft(NamedTuple):
    piece: Piece
    inline: Inline
    arguments: dict[str, str]
    loops: tuple[Loop, ...]
    exists: Condition
    item: hcl.Expression | None = None  # of a list, where it is written there


class _New(NamedTuple):
    block: hcl.NewBlock
    fan: Fan
    import_id: str | None

    @property
    def address(self) -> str:
        return ".".join(self.block.labels)


def move(module: Module, owner: hcl.Block, role: Role, cure: Move) -> Fix:
    """Raises Declined."""
    return _Mover(module, owner, role, cure).fix()


class _Mover:
    def __init__(self, module: Module, owner: hcl.Block, role: Role, cure: Move) -> None:
        self._module, self._owner, self._role, self._cure = module, owner, role, cure
        self._argument = role.party.inline or ""
        self._names, self._comments = Names(module), Comments(())

    def fix(self) -> Fix:
        module, owner = self._module, self._owner
        drafts = [
            draft
            for inline in self._inlines()
            for piece in self._cure.pieces
            for draft in self._drafts(piece, inline)
        ]
        made = [self._resource(draft, is_alone=len(drafts) == 1) for draft in drafts]
        added, blocks = [each.address for each in made], [each.block for each in made]
        caveats = [each.fan.caveat for each in made]
        if self._cure.link is None:
            require_plain(owner)
            fix = retire(module, owner, added, blocks, self._comments.rest(owner))
            waiting = [x.argument for x in module.references_to(*owner.labels)]
            caveats += [fix.reason, addition_caveat(module, waiting)]
            return Fix.of(fix.edits, *caveats)._replace(claims=fix.claims)
        blocks = self._with_imports(made, caveats)
        edits = [*self._removal(), *(hcl.add_after(owner, *blocks) if blocks else ())]
        users = self._users() if added else []
        edits += [edit for user in users for edit in lifecycle.depend_on(user, added)]
        caveats.append(addition_caveat(module, users) if added else None)
        claims = frozenset({address(owner), *added, *map(address, users)})
        return Fix.of(edits, *caveats)._replace(claims=claims)

    def _inlines(self) -> list[Inline]:
        module, owner, argument = self._module, self._owner, self._argument
        if argument and lifecycle.ignores_part(owner, argument):
            raise Declined(f"`ignore_changes` names a part of `{argument}`. Move it by hand.")
        if not self._cure.from_blocks:
            return [whole(module, owner)]
        pieces = self._cure.pieces
        known = {old: None for x in pieces for old in (*x.fields.values(), *(x.each or ())[1:])}
        current = [name for name in known if name not in self._cure.dropped]
        found = list(inline_blocks(module, owner, argument, current))
        for name, code in (field for inline in found for field in inline.fields.items()):
            if name not in known and code not in _NOTHING:
                raise Declined(without_counterpart(name))
        return found

    def _drafts(self, piece: Piece, inline: Inline) -> Iterator[_Draft]:
        given = {new: inline.fields.get(old, "null") for new, old in piece.fields.items()}
        given = {new: code for new, code in given.items() if code not in _NOTHING}
        arguments = {name: literal(value) for name, value in piece.constants.items()}
        order = list(inline.fields)
        arguments |= sorted(given.items(), key=lambda x: order.index(piece.fields[x[0]]))
        exists = both(inline.exists, self._has_needed(piece, inline, given))
        if exists == NEVER:
            return
        if missing := next((x for x in piece.key if x in piece.fields and x not in given), None):
            raise Declined(f"A block has no `{piece.fields[missing]}`. Move it by hand.")
        if piece.holds == "flag":
            arguments |= dict.fromkeys(piece.needs, "true")
        if piece.each is None:
            yield _Draft(piece, inline, arguments, inline.loops, exists)
            return
        new, old = piece.each
        listed, written = read(inline.fields.get(old, "null")).unwrapped, inline.attributes.get(old)
        places = {item.text: item for item in written.value.children} if written else {}
        if isinstance(listed, hcl.TupleExpr):
            for code in dict.fromkeys(item.text for item in listed.items):
                term = inline.scope.term(code)
                is_optional = shows_null(term) or may_be_empty(term)
                there = both(exists, is_set(term, Kind.TEXT) if is_optional else ALWAYS)
                if there != NEVER:
                    own = {**arguments, new: code}
                    yield _Draft(piece, inline, own, inline.loops, there, places.get(code))
        elif listed.text != "null":
            item = unused(new, names_in([self._owner]))
            loop = Loop((item,), or_empty(inline.scope, bare(listed)), is_of_text=True)
            yield _Draft(piece, inline, {**arguments, new: item}, (*inline.loops, loop), exists)

    def _has_needed(self, piece: Piece, inline: Inline, given: dict[str, str]) -> Condition:
        """An inline block with no source at all is an error, so a lone one is taken to be set."""
        terms = [inline.scope.term(given[name]) for name in piece.needs if name in given]
        others = (x.each[1] if x.each else x.needs[0] for x in self._cure.pieces if x is not piece)
        has_others = any(inline.fields.get(name, "null") not in _NOTHING for name in others)
        is_optional = has_others or (len(terms) == 1 and shows_null(terms[0]))
        if not piece.needs or (terms and not is_optional and piece.holds != "flag"):
            return ALWAYS
        return either(*(is_set(term, _KINDS[piece.holds]) for term in terms))

    def _resource(self, draft: _Draft, is_alone: bool) -> _New:
        owner, piece, inline = self._owner, draft.piece, draft.inline
        kept = self._kept(draft)
        arguments = self._link() | self._ordered(draft, kept)
        identifier = self._import_id(draft._replace(arguments=arguments))
        blocks = owner.blocks() if self._cure.link is None else []
        body = [*arguments.values(), *(x.text for each in blocks for x in hcl.references(each))]
        fan = fan_out(self._module, owner, draft.loops, draft.exists, _key(draft), body)
        items: list[hcl.NewItem] = [fan.argument] if fan.argument else []
        meta = {
            x: self._attribute(x, value.text, owner.attributes[x])
            for x in _META
            if (value := owner.value(x))
        }
        items += [meta["provider"], ""] if "provider" in meta else [""]
        sources = piece.fields | dict([piece.each] if piece.each else []) | {x: x for x in kept}
        for name, code in arguments.items():
            source = inline.attributes.get(sources.get(name, ""))
            written = self._attribute(name, fan.code(code), source)
            if draft.item and source and piece.each and name == piece.each[0]:
                above, beside = self._comments.around(draft.item, source.value)
                written = written._replace(
                    comments=[*written.comments, *above], beside=beside or written.beside
                )
            items.append(written)
        for block in blocks:
            self._comments.copied(block, block.text)
            items += ["", *self._comments.above([block]), fan.block(block)]
        if self._cure.link is None and "depends_on" in meta:
            items += ["", meta["depends_on"]]
        kind = piece.type.replace("*", self._role.of)
        name = self._names.fresh(kind, *self._wishes(draft, is_alone))
        is_own = inline.item is not owner or self._cure.link is None
        above = self._comments.above([inline.item]) if is_own else []
        beside = (
            self._comments.after_brace(inline.item)
            if is_own and isinstance(inline.item, hcl.Block)
            else None
        )
        new = hcl.NewBlock("resource", (kind, name), items, above, beside)
        return _New(new, fan, identifier and fan.code(identifier))

    def _attribute(self, name: str, code: str, source: hcl.Attribute | None) -> hcl.NewAttribute:
        if source is None or (name in _META and self._cure.link):
            return hcl.NewAttribute(name, code)
        self._comments.copied(source.value, code)
        above, beside = self._comments.above([source]), self._comments.beside([source])
        return hcl.NewAttribute(name, code, above, beside)

    def _kept(self, draft: _Draft) -> dict[str, str]:
        """The owner's own arguments that the new resource has too."""
        own = {name: each.value.text for name, each in self._owner.attributes.items()}
        if self._cure.link:
            return {name: code for name, code in own.items() if name == "region"}
        gone = (*self._role.party.entries, *self._cure.dropped, *_META, "count", "for_each")
        return {name: code for name, code in own.items() if name not in gone}

    def _ordered(self, draft: _Draft, kept: dict[str, str]) -> dict[str, str]:
        """An item takes the place of its list."""
        arguments, written = kept | draft.arguments, list(self._owner.attributes)
        if self._cure.link or not (each := draft.piece.each):
            return arguments
        return dict(
            sorted(
                arguments.items(), key=lambda x: written.index(each[1] if x[0] == each[0] else x[0])
            )
        )

    def _link(self) -> dict[str, str]:
        if self._cure.link is None:
            return {}
        own, (argument, attribute) = repetition(self._module, self._owner), self._cure.link
        key = {"count": "count.index", "for_each": "each.key"}.get(own.by) if own else None
        return {argument: f"{indexed(address(self._owner), key)}.{attribute}"}

    def _wishes(self, draft: _Draft, is_alone: bool) -> list[str]:
        own, piece = self._owner.labels[1], draft.piece
        template = piece.word or (f"{{{piece.each[0]}}}" if piece.each else "")
        codes = draft.arguments | {
            ANY: next((draft.arguments[x] for x in piece.needs if x in draft.arguments), "null")
        }
        words = {name: _word(codes.get(name, "null")) for name in fields_of(template)}
        ending = slug(template, words)
        longer = f"{own}_{ending}".rstrip("_")
        return [own, longer] if is_alone and not self._cure.link else [longer]

    def _import_id(self, draft: _Draft) -> str | None:
        template = draft.piece.import_id + "@{region}" * ("region" in draft.arguments)
        if not draft.piece.import_id:
            return None
        codes = draft.arguments | {ANY: _any(draft)}
        parts = {name: in_string(codes[name]) for name in fields_of(template)}
        if "protocol" in parts and "$" not in parts["protocol"]:
            parts["protocol"] = parts["protocol"].lower()
        return f'"{template.format_map(parts)}"'

    def _with_imports(self, made: list[_New], caveats: list[str | None]) -> list[hcl.NewBlock]:
        """Only a root module can import."""
        module, blocks = self._module, [each.block for each in made]
        if not any(each.import_id for each in made):
            return blocks
        floor = "1.7" if any(each.fan.argument for each in made) else "1.6"
        engine = versions(module, "terraform")
        is_root = not module.callers and (runs_as_it_stands(module) or not is_library(module))
        if not is_root or not engine.admits(floor):
            caveats.insert(0, self._import_by_hand(made))
            return blocks
        caveats[:0] = [
            f"{state_blocks.IMPORT_FAILS} Delete the blocks once applied.",
            engine.caveat(floor),
        ]
        return [block for each in made for block in (each.block, _import(each))]

    def _import_by_hand(self, made: list[_New]) -> str:
        owner, commands = address(self._owner), []
        for each in made:
            parts = getattr(read(each.import_id or '""'), "parts", ())
            spelled = "".join(
                x
                if isinstance(x, str)
                else "ID"
                if x.text.startswith(owner) and not at
                else f"<{x.text}>"
                for at, x in enumerate(part for part in parts if part != "")
            )
            target = each.address + "[KEY]" * bool(each.fan.argument)
            commands.append(f"`terraform import {shlex.quote(target)} {shlex.quote(spelled)}`")
        return (
            "What the new resources stand for is live already, so creating them fails. Before you "
            f"apply, run {', '.join(commands)} in each deployment, with any module in the address. "
            f"ID is that of {owner}, which `{self._cure.finder}` lists."
        )

    def _removal(self) -> Iterator[Edit]:
        """The comments that went to no resource stay."""
        for item in items_setting(self._owner, self._argument):
            left = "".join(f"{text}\n" for text in self._comments.rest(item))
            yield from (edit._replace(text=left) for edit in hcl.remove(item))

    def _users(self) -> list[hcl.Block]:
        """Those that need what is moved as soon as they are created."""
        kinds = dict.fromkeys(self._cure.awaited_by, "")
        return list(users_of(self._module, self._owner, kinds))


def _import(new: _New) -> hcl.NewBlock:
    repeat, identifier = new.fan.argument, new.import_id or ""
    if repeat is None:
        return state_blocks.imported((Segment(new.address),), identifier)
    identifier = swapped(read(identifier), {("count", "index"): "each.key"})
    block = state_blocks.imported((Segment(f"{new.address}[each.key]"),), identifier)
    over = f"range({repeat.value})" if repeat.name == "count" else repeat.value
    return block._replace(items=[hcl.NewAttribute("for_each", over), "", *block.items])


def _key(draft: _Draft) -> list[str]:
    """Those parts of its identity that differ between the turns."""
    piece, variables = draft.piece, {x for loop in draft.loops for x in loop.variables}
    names = [*piece.key, *(piece.each or ())[:1]] if variables else []
    codes = (_any(draft) if name == ANY else draft.arguments[name] for name in names)
    key = [code for code in dict.fromkeys(codes) if not roots(code).isdisjoint(variables)]
    return key or [loop.variables[0] for loop in draft.loops]


def _any(draft: _Draft) -> str:
    """The code for the text of all that is set among the piece's needs."""
    codes = [draft.arguments[name] for name in draft.piece.needs if name in draft.arguments]
    if draft.piece.holds != "list":
        return f"coalesce({', '.join(codes)})" if codes[1:] else next(iter(codes), "null")
    lists = [read(code).unwrapped for code in codes]
    if all(isinstance(each, hcl.TupleExpr) for each in lists):
        return '"' + "_".join(in_string(x.text) for each in lists for x in each.children) + '"'
    if len(codes) == 1:
        return f'join("_", {codes[0]})'
    return f'join("_", flatten({hcl.list_of(or_empty(draft.inline.scope, x) for x in codes)}))'


def _word(code: str) -> str:
    """What a person would call the value."""
    match expression := read(code).unwrapped:
        case hcl.Traversal(root="var" | "local" | "module", names=(_, name, *_)):
            return name
        case hcl.Traversal(root="data", names=(_, _, name, *_)):
            return name
        case hcl.Traversal(root=root, names=(_, name, *_)) if "_" in root:
            return name
        case hcl.Template(parts=(*_, str(text))):
            return text
    return (
        str(expression.value)
        if isinstance(expression, hcl.Literal) and expression.value is not None
        else ""
    )
