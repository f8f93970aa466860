"""The statement that makes a resource: names the resource, and puts lines around it."""

from collections.abc import Sequence

from codemods.engine.findings import Edit
from codemods.pulumi.adapter.files import per_file
from codemods.pulumi.spelling import camel
from codemods.tracing.placing import first_free, name_from, no_room
from codemods.typescript.reading.annotations import expanded, type_name
from codemods.typescript.reading.effects import effects, may_be_skipped
from codemods.typescript.reading.file import TypeScriptFile
from codemods.typescript.reading.located import Located
from codemods.typescript.reading.syntax import FUNCTIONS, LOOPS, Node
from codemods.typescript.sdk.calls import SdkCall
from codemods.typescript.writing.directives import is_directive
from codemods.typescript.writing.margins import flush, flush_comment, indented
from codemods.typescript.writing.statements import (
    comments_with,
    has_own_lines,
    insert_after,
    insert_before,
    text_of,
    top_of,
)
from codemods.typescript.writing.style import style_of

_DECLARATIONS = ("lexical_declaration", "variable_declaration")
_SIMPLE = ("expression_statement", "return_statement", "export_statement", *_DECLARATIONS)
_HEADS = ("if_statement", "else_clause", "arrow_function", *LOOPS)
_RESERVED = ("class", "default", "export", "function", "import", "interface", "package")


class Site:
    """Raises Declined where no statement can be put after the resource."""

    def __init__(self, resource: SdkCall, kind: str) -> None:
        self.resource, self.kind = resource, kind
        self.call = call = Located(resource.call.file, resource.call.node)
        self.statement = statement = statement_with(call)
        """Or the expression that is the body of an arrow function."""
        self._body = _cramped(statement)
        self.is_enclosed = self._body is not None
        """Whether it gets a block of its own, and no other code is in that."""
        if not (_is_result(statement) or statement.kind in _SIMPLE):
            raise no_room(kind)
        value = _with_alternative(call)
        self.target = None if _is_result(statement) else self._target_of(value)
        self.is_optional = bool(self.target) and value != call.outer
        has_room = _can_be_a_block(self._body) if self._body else has_own_lines(statement)
        if not (has_room and (self.target or self._can_run_first())):
            raise no_room(kind)
        self.holder = self.target.code if self.target else self.variable(self._wish())
        """The code that refers to the resource from the next statement on."""

    def variable(self, wish: str) -> str:
        """A free name beside the resource. The same wish, in snake case, gets the same one."""
        file, owner, scope = self.call.file, (self.call.node, wish), self.call.function.node
        service = self.resource.type.split(".")[-2:][0]
        wishes = (wish, f"{service}_{wish}" if wish == self.kind else wish)
        own = self.target.dotted.rpartition(".")[2].strip("_") if self.target else ""
        is_snake = "_" in own and own.islower()

        def is_ours(name: str) -> bool:
            is_free = name not in _RESERVED and file.scopes.is_free(name, self.statement.node)
            return is_free and _new_variables(file).setdefault((scope, name), owner) == owner

        return first_free([x if is_snake else camel(x) for x in wishes], "", is_ours)

    def edits(
        self,
        changes: Sequence[Edit] = (),
        before: Sequence[str] = (),
        after: Sequence[str] = (),
        keyword: str = "const ",
    ) -> list[Edit]:
        """Make the changes, name the resource if need be, and put lines around its statement."""
        call, statement, file = self.call, self.statement, self.call.file
        end, gap = style_of(file).semicolon, [""] * bool(after)
        head, changes, lifted = f"{keyword}{self.holder} = ", list(changes), []
        if self.target:
            pass
        elif statement == call or (call.parent == statement and statement.kind in _SIMPLE[:2]):
            changes.append(file.edit(statement.start, call.start, head))
            if statement.kind == "return_statement" or _is_used(statement):
                after = [*after, *gap, f"return {self.holder}{end}"]
        else:
            inner = [each for each in changes if call.start <= each.start < call.end]
            changes = [*(x for x in changes if x not in inner), call.replaced(self.holder)]
            lifted = [*before, f"{head}{flush(call, inner)}{end}", *after, *gap]
            before = after = ()
        if self._body:
            return self._as_block(self._body, changes, [*before, *lifted], after)
        above = [*insert_before(statement, before), *self._just_above(lifted)]
        return [*above, *changes, *insert_after(statement, after)]

    def _just_above(self, lines: Sequence[str]) -> list[Edit]:
        """Under the statement's comments, but a linter's stays with its line."""
        statement, file = self.statement, self.statement.file
        own = [(at, text) for at, text in comments_with(statement) if at < statement.start]
        theirs = (at for at, text in own if is_directive(text) and "stackmend:" not in text)
        offset = max(top_of(statement), file.line_start(next(theirs, statement.start)))
        return [file.edit(offset, offset, text_of(statement, lines))] if lines else []

    def _as_block(
        self, body: Located, changes: Sequence[Edit], before: Sequence[str], after: Sequence[str]
    ) -> list[Edit]:
        statement, file, style = self.statement, body.file, style_of(body.file)
        shown = statement.children[0] if statement.kind == "parenthesized_expression" else statement
        inner = [each for each in changes if statement.start <= each.start < statement.end]
        code = flush(shown, inner)
        if _is_result(statement):
            is_returned = statement != self.call and (_is_used(statement) or code.startswith("{"))
            code = f"{'return ' * is_returned}{code}{style.semicolon}"
        notes = [flush_comment(text) for _, text in file.comments(_head_end(body), body.start)]
        block = "\n".join(style.compound("", [*before, *notes, code, *after]))
        text = indented(block, file.indentation(body.parent.start))
        return [*(x for x in changes if x not in inner), file.edit(_head_end(body), body.end, text)]

    def _target_of(self, value: Located) -> Located | None:
        """The variable or property that the statement gives it, if that has the resource's type."""
        holder = value.parent
        if holder.kind not in ("variable_declarator", "assignment_expression"):
            return None
        target, around = holder.children[0], holder.outer.parent
        is_direct = around.kind in ("expression_statement", "variable_declarator", *_DECLARATIONS)
        notes = (expanded(each.annotation) for each in target.definitions if each.annotation)
        names = [type_name(each) for typed in notes for each in typed.options]
        is_wider = any(each.startswith("pulumi.") for each in names)
        is_plain = target.dotted == target.code and target != value
        return target if is_direct and is_plain and not is_wider else None

    def _can_run_first(self) -> bool:
        """Whether the call can be taken out of its statement, and put above it."""
        call, statement = self.call, self.statement
        path = [x for x in (call, *call.ancestors) if statement.holds(x) and x != statement]
        is_later = any(x.parent.kind in _DECLARATIONS and x != x.parent.children[0] for x in path)
        is_first = all(each.end > call.start for each in effects(statement))
        return is_first and not is_later and not any(map(may_be_skipped, path))

    def _wish(self) -> str:
        """For a resource that has no variable, from its logical name if that is spelled out."""
        given = self.resource.name
        parts = given.within("string_fragment") if given else []
        is_template = given is not None and given.kind in ("template_string", "binary_expression")
        text = (given and given.string) or " ".join(x.code for x in parts if is_template)
        return name_from(text, self.kind)


def statement_with(code: Located) -> Located:
    """Also one that is a body without braces, and the expression that is an arrow function's."""
    nearest = code.statement
    for each in (code, *code.ancestors):
        if each == nearest or each.kind in FUNCTIONS or _is_bare_body(each):
            return each
    return nearest


def _is_bare_body(code: Located) -> bool:
    is_body = code.node.field in ("body", "consequence") or code.parent.kind == "else_clause"
    return is_body and code.parent.kind in _HEADS and code.kind != "statement_block"


def _is_result(code: Located) -> bool:
    return code.parent.kind == "arrow_function" and _is_bare_body(code)


def _is_used(result: Located) -> bool:
    """Whether it is what an arrow function gives, to a caller that may look."""
    return _is_result(result) and result.parent.outer.parent.parent.method[1] != "forEach"


def _cramped(statement: Located) -> Located | None:
    """The body that it is all of, if that has no braces or shares a line with them."""
    if _is_bare_body(statement):
        return statement
    block = statement.parent
    is_only = block.kind == "statement_block" and len(block.children) == 1
    return block if is_only and not has_own_lines(statement) else None


def _can_be_a_block(body: Located) -> bool:
    """Whether no comment stands where the lines of its braces would."""
    file, inner = body.file, body.children[0] if body.kind == "statement_block" else body
    return not [*file.comments(body.start, inner.start), *file.comments(inner.end, body.end)]


def _head_end(body: Located) -> int:
    """Before the comments that lie between the head and the body."""
    text = body.file.text
    end = len(text[: body.start].rstrip())
    for at, comment in sorted(body.file.comments(body.parent.start, body.start), reverse=True):
        if at + len(comment.rstrip()) == end:
            end = len(text[:at].rstrip())
    return end


def _with_alternative(call: Located) -> Located:
    """`test ? call : undefined` or `test && call` as a whole; else the call."""
    value = call.outer
    around = value.parent
    if around.kind == "ternary_expression" and value in around.sides:
        return around.outer if any(each.is_null for each in around.sides) else value
    return around.outer if around.operator == "&&" and value.node.field == "right" else value


@per_file
def _new_variables(file: TypeScriptFile) -> dict[tuple[Node, str], object]:
    """Who has each. All fixes of a pass share them, as any may be applied together."""
    return {}
