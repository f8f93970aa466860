"""The standalone resources that an owner's entries come to, before they are laid out."""

from collections.abc import Iterator
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.catalogue.owners import ANY, Move, Piece, fields_of, slug
from codemods.catalogue.shapes import Kind, without_counterpart
from codemods.engine.findings import Declined
from codemods.terraform import lifecycle
from codemods.terraform.extraction.code import bare, literal, read, roots
from codemods.terraform.extraction.conditions import ALWAYS, NEVER, Condition, both, either
from codemods.terraform.extraction.presence import is_set, may_be_empty, shows_null
from codemods.terraform.module import Module
from codemods.terraform.names import names_in, unused
from codemods.terraform.owning.fanning import Loop, in_string
from codemods.terraform.owning.inlines import Inline, inline_blocks, or_empty, whole

_NOTHING = ("null", '""', "[]", "false")
_KINDS = {"text": Kind.TEXT, "list": Kind.MAP, "flag": Kind.FLAG}


class Draft(NamedTuple):
    """Its code is still in the owner's terms, and in those of its loops."""

    piece: Piece
    inline: Inline
    arguments: dict[str, str]
    loops: tuple[Loop, ...]
    exists: Condition
    item: hcl.Expression | None = None  # of a list, where it is written there

    @property
    def key(self) -> list[str]:
        """Those parts of its identity that differ between the turns."""
        variables = {x for loop in self.loops for x in loop.variables}
        names = [*self.piece.key, *(self.piece.each or ())[:1]] if variables else []
        codes = dict.fromkeys(map(self.code, names))
        key = [code for code in codes if not roots(code).isdisjoint(variables)]
        return key or [loop.variables[0] for loop in self.loops]

    @property
    def word(self) -> str:
        """What tells it from its siblings, for its name."""
        piece = self.piece
        template = piece.word or "".join(f"{{{name}}}" for name in (piece.each or ())[:1])
        codes = self.arguments | {ANY: next(iter(self._needed), "null")}
        return slug(template, {x: _word(codes.get(x, "null")) for x in fields_of(template)})

    def code(self, name: str) -> str:
        """Of an argument; or for ANY, of the text of all that is set among the needed ones."""
        if name != ANY:
            return self.arguments[name]
        codes = self._needed
        if self.piece.holds != "list":
            return f"coalesce({', '.join(codes)})" if codes[1:] else codes[0]
        lists = [read(code).unwrapped for code in codes]
        if all(isinstance(each, hcl.TupleExpr) for each in lists):
            return '"' + "_".join(in_string(x.text) for each in lists for x in each.children) + '"'
        filled = hcl.list_of(or_empty(self.inline.scope, code) for code in codes)
        return f'join("_", {f"flatten({filled})" if codes[1:] else codes[0]})'

    @property
    def _needed(self) -> list[str]:
        return [self.arguments[name] for name in self.piece.needs if name in self.arguments]


def drafts_of(module: Module, owner: hcl.Block, argument: str, cure: Move) -> list[Draft]:
    """Raises Declined."""
    if argument and lifecycle.ignores_part(owner, argument):
        raise Declined(f"`ignore_changes` names a part of `{argument}`. Move it by hand.")
    inlines = _blocks(module, owner, argument, cure) if cure.from_blocks else [whole(module, owner)]
    return [x for inline in inlines for piece in cure.pieces for x in _drafts(owner, piece, inline)]


def _blocks(module: Module, owner: hcl.Block, argument: str, cure: Move) -> list[Inline]:
    known = {old: None for x in cure.pieces for old in (*x.fields.values(), *(x.each or ())[1:])}
    current = [name for name in known if name not in cure.dropped]
    found = list(inline_blocks(module, owner, argument, current))
    for name, code in (field for inline in found for field in inline.fields.items()):
        if name not in known and code not in _NOTHING:
            raise Declined(without_counterpart(name))
    return found


def _drafts(owner: hcl.Block, piece: Piece, inline: Inline) -> Iterator[Draft]:
    new_names = {old: new for new, old in piece.fields.items()}
    written = ((new_names.get(old), code) for old, code in inline.fields.items())
    given = {new: code for new, code in written if new and code not in _NOTHING}
    exists = both(inline.exists, _has_needed(piece, inline, given))
    if exists == NEVER:
        return
    required = (x for x in (*piece.key, *fields_of(piece.import_id)) if x in piece.fields)
    if missing := next((x for x in required if x not in given), None):
        raise Declined(f"A block has no `{piece.fields[missing]}`. Move it by hand.")
    arguments = {name: literal(value) for name, value in piece.constants.items()} | given
    if piece.holds == "flag":
        arguments |= dict.fromkeys(piece.needs, "true")
    draft = Draft(piece, inline, arguments, inline.loops, exists)
    yield from _for_each_item(owner, draft, *piece.each) if piece.each else [draft]


def _for_each_item(owner: hcl.Block, draft: Draft, new: str, old: str) -> Iterator[Draft]:
    scope, written = draft.inline.scope, draft.inline.attributes.get(old)
    places = {item.text: item for item in written.value.children} if written else {}
    for listed in _lists_in(read(draft.inline.fields.get(old, "null"))):
        if isinstance(listed, hcl.TupleExpr):
            for code in dict.fromkeys(item.text for item in listed.items):
                term = scope.term(code)
                is_optional = shows_null(term) or may_be_empty(term)
                exists = both(draft.exists, is_set(term, Kind.TEXT) if is_optional else ALWAYS)
                if exists != NEVER:
                    arguments = {**draft.arguments, new: code}
                    yield draft._replace(arguments=arguments, exists=exists, item=places.get(code))
        elif listed.text != "null":
            item = unused(new, names_in([owner]))
            loop = Loop((item,), or_empty(scope, bare(listed)), is_of_text=True)
            yield draft._replace(
                arguments={**draft.arguments, new: item}, loops=(*draft.loops, loop)
            )


def _lists_in(code: hcl.Expression) -> Iterator[hcl.Expression]:
    """What is listed there needn't be known in a plan, as the keys of a loop must."""
    match code := code.unwrapped:
        case hcl.Call(name="concat" | "setunion" | "distinct" | "toset", expands=False) if any(
            isinstance(part, hcl.TupleExpr) for part in code.walk()
        ):
            yield from (each for part in code.arguments for each in _lists_in(part))
        case _:
            yield code


def _has_needed(piece: Piece, inline: Inline, given: dict[str, str]) -> Condition:
    """Of several texts that exclude each other, one is taken to be set."""
    terms = [inline.scope.term(given[name]) for name in piece.needs if name in given]
    is_given = piece.holds == "text" and terms and (terms[1:] or not shows_null(terms[0]))
    if not piece.needs or is_given:
        return ALWAYS
    return either(*(is_set(term, _KINDS[piece.holds]) for term in terms))


def _word(code: str) -> str:
    """What a person would call the value."""
    match read(code).unwrapped:
        case hcl.Traversal(root="data", names=(_, _, name, *_)):
            return name
        case hcl.Traversal(root=root, names=(_, name, *_)):
            return name if root in ("var", "local", "module") or "_" in root else ""
        case hcl.Template(parts=(*_, str(text))):
            return text
        case hcl.Literal(value=value) if value is not None:
            return str(value)
    return ""
