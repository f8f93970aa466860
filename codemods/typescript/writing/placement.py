"""`pulumi.editing.Placement`, for TypeScript."""

from collections.abc import Callable, Iterator, Sequence

from codemods.engine.findings import Declined, Edit
from codemods.pulumi import new_code as new
from codemods.pulumi.editing import Reference
from codemods.pulumi.expressions import Expression
from codemods.pulumi.layout.lines import Comment, spliced
from codemods.pulumi.new_code import ALWAYS, Condition, NewCode, Verbatim
from codemods.pulumi.resources import Resource
from codemods.pulumi.spelling import snake
from codemods.tracing.placing import Placing
from codemods.typescript.dialect import DIALECT
from codemods.typescript.reading.effects import is_portable, may_be_skipped, names_read
from codemods.typescript.reading.literals import key_of
from codemods.typescript.reading.located import Located
from codemods.typescript.reading.mappings import entry_of, is_spread
from codemods.typescript.reading.narrowing import EXITS
from codemods.typescript.reading.spreads import optional_around, rival_of
from codemods.typescript.reading.syntax import CLASSES, FUNCTIONS
from codemods.typescript.reading.usage import has_one_reader
from codemods.typescript.sdk.expressions import typescript
from codemods.typescript.sdk.resources import typescript_resource
from codemods.typescript.writing import routes
from codemods.typescript.writing.directives import is_directive
from codemods.typescript.writing.imports import Imports
from codemods.typescript.writing.items import Brackets, comments_of
from codemods.typescript.writing.margins import flush, flush_comment, indented
from codemods.typescript.writing.rendering import Renderer, key
from codemods.typescript.writing.site import Site
from codemods.typescript.writing.statements import (
    bottom_of,
    comments_with,
    insert_after,
    insert_before,
    text_of,
)
from codemods.typescript.writing.style import style_of


class TypeScriptPlacement(Placing[Located]):
    dialect = DIALECT
    _names_in = staticmethod(names_read)
    _insert_after = staticmethod(insert_after)

    def __init__(
        self, imports: Callable[[Expression], Imports], resource: Resource, kind: str
    ) -> None:
        self._site = Site(typescript_resource(resource).syntax, kind)
        super().__init__(self._site)
        self._imports = imports(resource.call)
        self._renderer = Renderer(self._imports)
        self._branches: dict[str, Located] = {}  # for a variable, what it is declared above
        self._fields: set[str] = set()
        self._tested: set[Located] = set()  # the arguments whose condition the new code tests

    def variable(self, word: str, *, is_public: bool = False) -> Verbatim:
        stem = snake(self._site.holder.rpartition(".")[2].strip("#_$"))
        return Verbatim(self._site.variable(f"{stem or self._site.kind}_{word}"))

    def condition_of(self, argument: Expression) -> Condition:
        value = self._unwrap(argument)
        optional = optional_around(entry_of(value.outer).parent)
        if not optional or not is_portable(optional.test, self._site.call):
            return ALWAYS
        self._tested.add(value)
        test = Condition.of(Verbatim.of(typescript(argument).anywhere(optional.test.bare)))
        return test if optional.truth else ~test

    def reference_to(self, other: Resource) -> Reference | None:
        syntax = typescript_resource(other).syntax
        return self._taken(routes.route_to(syntax, self._site, self._anchor, self._imports))

    def reference_from(
        self, at: Expression, via: Expression | None, variable: Verbatim
    ) -> Reference | None:
        name, ends = variable.text, (self._unwrap(at), self._unwrap(via) if via else None)
        if route := routes.route_from(*ends, self._site, name, self._anchor):
            if route.above:
                self._renderer.declared.add(name)
                outermost = self._branches.get(name, route.above)
                self._branches[name] = outermost if outermost.holds(route.above) else route.above
            self._fields |= {name} if route.is_field else set()
            self._renderer.exported |= {name} if route.is_exported else set()
        return self._taken(route)

    def write(self, statements: Sequence[NewCode]) -> None:
        lines, site = ["", *self._renderer.lines(statements)], self._site
        if site.call.parent.kind == "expression_statement" and not site.is_enclosed:
            self._edits += insert_after(site.statement, lines)  # so it needs no variable
        else:
            self._below += lines

    def _unwrap(self, value: Expression) -> Located:
        code = typescript(value)
        return Located(code.file, code.node)

    def _taken(self, route: routes.Route | None) -> Reference | None:
        self._edits += [each for each in route.edits if each not in self._edits] if route else ()
        return Reference(Verbatim(route.code), route.may_be_null) if route else None

    def _neighbour_with(self, other: Resource) -> Located | None:
        site, call = self._site, self._unwrap(other.call)
        return None if site.is_enclosed else routes.part_of(site.statement.parent, call)

    def _can_wait_for(self, later: Located, names: set[str]) -> bool:
        low, high, function = self._site.statement.end, later.end, later.function
        exits = (x for x in later.parent.within(*EXITS) if x.kind != "throw_statement")
        may_leave = any(low <= each.end <= high and each.function == function for each in exits)
        is_changed = any(
            low < change.end <= high
            for name in names
            for each in later.lookup(name)
            for change in (each.place, *each.mutations)
        )
        is_deferred = (later.get("declaration") or later).kind in (*FUNCTIONS, *CLASSES)
        return not (may_leave or is_changed or is_deferred)

    def _own_item(self, value: Located) -> Located | None:
        call, item = self._site.call, entry_of(value.outer)
        if (around := item.parent).kind != "object" or not (args := self._site.resource.args):
            return None
        if rival := rival_of(item, args):
            raise Declined(
                f"`{rival.excerpt}` may set `{key_of(item.node)}` too, and the later of the two "
                "wins. Take it out of that, or out of its type."
            )
        if (optional := optional_around(around)) and value in self._tested:
            is_all = optional.is_alone and around.members == [item]
            item, around = optional.spread if is_all else item, optional.spread.parent
        if call.holds(around):
            path = (each for each in (around, *around.ancestors) if call.holds(each.parent))
            return None if any(map(may_be_skipped, path)) else item
        given = [args, *_spread_into(args)]
        variable = next((x for x in given if x.resolved().node is around.node), None)
        is_alone = variable and value.file is call.file and has_one_reader(variable)
        return item if is_alone and is_portable(value, call) else None

    def _flag(self, item: Located, name: str) -> str:
        flag = style_of(item.file).entry(key(name), "true")
        if not is_spread(item):
            return flag
        entry = next(x for x in item.within("object") if x.members and optional_around(x)).members[
            0
        ]
        return spliced(item.file.text, item.start, item.end, [entry.replaced(flag)])

    def _in_place_of(self, old: Located, code: NewCode) -> str:
        return indented(self._renderer.code(code), old.file.indentation(old.start))

    def _lines(
        self, statements: Sequence[NewCode], comments: Sequence[tuple[bool, str]] = ()
    ) -> list[str]:
        self._renderer.directives = [each for each in comments if is_directive(each[1])]
        lines = list(self._renderer.lines(statements))
        for name, type_ in _made_by(statements):
            if branch := self._branches.get(name):
                declared = routes.declaration(name, type_, self._imports)
                self._edits += insert_before(branch, [declared])
            if name in self._fields:
                lines.append(f"this.{name} = {name}{style_of(self._anchor.file).semicolon}")
                is_optional = new.Assignment(Verbatim(name), new.NULL) in statements
                self._declare_field(name, type_, is_optional or name in self._branches)
        return lines

    def _declare_field(self, name: str, type_: str, is_optional: bool) -> None:
        site = self._site
        if site.call.file.is_typed and (field := routes.field_of(site)):
            is_optional = is_optional or not routes.is_always_set(site)
            line = routes.field_like(field, name, self._imports.name(type_), is_optional)
            offset = bottom_of(field)
            self._edits.append(field.file.edit(offset, offset, text_of(field, [line])))

    def _comments(self, source: Located) -> list[Comment]:
        if source.statement == source:
            found = comments_with(source)
        else:
            found = sorted(comments_of(source) + source.file.comments(source.start, source.end))
        return [(offset, flush_comment(text)) for offset, text in found]

    def _times_in(self, code: str, comment: str) -> int:
        """Wherever its lines were moved to."""
        text, wanted = ("\n".join(map(str.strip, x.split("\n"))) for x in (code, comment))
        return f"{text}\n".count(wanted + "\n" * comment.startswith("//"))

    def _note(self, comments: Sequence[str]) -> None:
        if self._site.is_enclosed:
            self._above += comments
        else:
            self._edits += insert_before(self._site.statement, comments)

    def _without(self, items: Sequence[Located], staying: Sequence[str]) -> list[Edit]:
        around, call = items[0].parent, self._site.call
        edits, (name, *rest) = Brackets(around).remove(items, staying), call.members
        file, listed = call.file, call["arguments"]
        gaps = (listed.start + 1, name.start), (name.end, around.start), (around.end, call.end)
        is_bare = rest == [around] and not any(file.comments(*gap) for gap in gaps)
        if not is_bare or flush(around, edits) != "{}" or self._site.resource.is_own_class:
            return edits
        # The bracket is part of the edit, so that a fix which adds options waits a pass.
        opening = [file.edit(*gaps[0])] if name.start > listed.start + 1 else []
        return [*opening, file.edit(name.end, call.end, ")")]


def _spread_into(arguments: Located) -> list[Located]:
    members = arguments.bare.members if arguments.bare.kind == "object" else []
    return [each.children[0] for each in members if is_spread(each)]


def _made_by(statements: Sequence[NewCode]) -> Iterator[tuple[str, str]]:
    """Each variable that they give a new resource, with its type."""
    for each in statements:
        if isinstance(each, new.Guarded):
            yield from _made_by(each.body)
        elif isinstance(each, new.Assignment) and isinstance(each.value, new.NewResource):
            yield each.variable.text, each.value.type
