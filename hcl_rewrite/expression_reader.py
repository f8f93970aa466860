"""From tree-sitter's nodes to expressions."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, TypeVar

from tree_sitter import Node as Syntax

from hcl_rewrite import expressions as e
from hcl_rewrite.nodes import ParsedText
from hcl_rewrite.strings import unescape

E = TypeVar("E", bound=e.Expression)

_LEVELS = (("||",), ("&&",), ("==", "!="), ("<", "<=", ">", ">="), ("+", "-"), ("*", "/", "%"))
_PRECEDENCE = {operator: level for level, group in enumerate(_LEVELS) for operator in group}
# The grammar's nesting of these doesn't follow HCL's precedence, so they are read flat.
_FLATTENED = frozenset(
    {"expression", "operation", "binary_operation", "unary_operation", "conditional"}
    | {"splat", "attr_splat", "full_splat", "index", "literal_value", "collection_value"}
    | {"template_expr", "for_expr"}
)
_STEPS = frozenset({"get_attr", "new_index", "legacy_index", ".*", "[*]"})


class ExpressionReader:
    def __init__(self, document: ParsedText, syntax: Syntax) -> None:
        self._document = document
        self._tokens: list[Syntax] = []  # the next one is last
        pending = [syntax]
        while pending:
            node = pending.pop()
            if node.type in _FLATTENED:
                pending += node.children
            elif node.type != "comment":
                self._tokens.append(node)

    def read(self) -> e.Expression:
        condition = self._binary(0)
        if self._next() != "?":
            return condition
        self._tokens.pop()
        if_true = self.read()
        self._tokens.pop()
        if_false = self.read()
        span = condition.start, if_false.end
        return self._make(
            e.Conditional, span, condition=condition, if_true=if_true, if_false=if_false
        )

    def _next(self) -> str:
        return self._tokens[-1].type if self._tokens else ""

    def _binary(self, lowest: int) -> e.Expression:
        left = self._operand()
        while (level := _PRECEDENCE.get(self._next(), -1)) >= lowest:
            operator = self._tokens.pop().type
            right = self._binary(level + 1)
            span = left.start, right.end
            left = self._make(e.Operation, span, operator=operator, operands=(left, right))
        return left

    def _operand(self) -> e.Expression:
        token = self._tokens.pop()
        start, end = self._document.span(token)
        if token.type in ("-", "!"):
            operand = self._operand()
            span = start, operand.end
            return self._make(e.Operation, span, operator=token.type, operands=(operand,))
        if token.type == "variable_expr":
            root, steps = self._document.content[start:end], self._steps()
            span = start, steps[-1].end if steps else end
            return self._make(e.Traversal, span, root=root, steps=steps)
        target: e.Expression
        if token.type == "(":
            inner = self.read()
            _, end = self._document.span(self._tokens.pop())
            target = self._make(e.Parens, (start, end), inner=inner)
        else:
            target = self._term(token, (start, end))
        if steps := self._steps():
            return self._make(e.Access, (start, steps[-1].end), target=target, steps=steps)
        return target

    def _steps(self) -> tuple[e.Step, ...]:
        steps = []
        while self._next() in _STEPS:
            token = self._tokens.pop()
            start, end = self._document.span(token)
            name, key = None, None
            if token.type == "get_attr":
                name = self._names(token)[0]
            elif token.type == "new_index":
                key = self._inside(token)[0]
            elif token.type == "legacy_index":
                number = int(self._document.content[start + 1 : end])
                key = self._make(e.Literal, (start + 1, end), value=number)
            steps.append(e.Step(name, key, start, end))
        return tuple(steps)

    def _term(self, token: Syntax, span: tuple[int, int]) -> e.Expression:
        match token.type:
            case "function_call":
                lists = _of_type(token, "function_arguments")
                return self._make(
                    e.Call,
                    span,
                    name=self._names(token)[0],
                    arguments=self._inside(lists[0]) if lists else (),
                    expands=bool(lists and _of_type(lists[0], "ellipsis")),
                )
            case "tuple":
                return self._make(e.TupleExpr, span, items=self._inside(token))
            case "object":
                pairs = (self._inside(item) for item in _of_type(token, "object_elem"))
                items = tuple((self._key(key), value) for key, value in pairs)
                return self._make(e.ObjectExpr, span, items=items)
            case "for_tuple_expr" | "for_object_expr":
                return self._for(token, span)
            case "quoted_template" | "heredoc_template":
                return self._template(token, span)
        text = self._document.content[span[0] : span[1]]
        return self._make(e.Literal, span, value=_value(token.type, text))

    def _key(self, key: e.Expression) -> e.Expression:
        if isinstance(key, e.Traversal) and not key.steps:
            return self._make(e.Literal, (key.start, key.end), value=key.root)
        return key

    def _for(self, token: Syntax, span: tuple[int, int]) -> e.ForExpr:
        (intro,), conditions = _of_type(token, "for_intro"), _of_type(token, "for_cond")
        *key, value = self._inside(token)
        return self._make(
            e.ForExpr,
            span,
            variables=self._names(intro),
            collection=self._inside(intro)[0],
            key=key[0] if key else None,
            value=value,
            condition=self._inside(conditions[0])[0] if conditions else None,
            groups=bool(_of_type(token, "ellipsis")),
        )

    def _template(self, token: Syntax, span: tuple[int, int]) -> e.Template:
        heredoc = token.type == "heredoc_template"
        start, end, margin = span[0] + 1, span[1] - 1, None
        if heredoc:
            content = self._document.content
            start, end = content.index("\n", span[0]) + 1, self._document.line_start(span[1])
            lines = content[start:end].split("\n") if content.startswith("<<-", span[0]) else []
            margin = min((len(x) - len(x.lstrip()) for x in lines if x.strip()), default=0)
        parts = self._parts(token.children, start, end, margin)
        return self._make(e.Template, span, heredoc=heredoc, parts=parts)

    def _parts(
        self, nodes: Iterable[Syntax], start: int, end: int, margin: int | None
    ) -> tuple[str | e.Expression, ...]:
        """`margin` is the indentation that a heredoc drops, and None in a quoted string."""
        parts: list[str | e.Expression] = []
        for node in nodes:
            if node.type in ("template_interpolation", "template_directive"):
                _, node_end = self._document.span(node)
                parts.append(self._literal_part(start, self._opening(node), margin))
                if node.type == "template_directive":
                    parts.append(self._directive(node.children[0], margin))
                else:
                    parts += self._inside(node)
                start = node_end
        parts.append(self._literal_part(start, end, margin))
        return tuple(part for part in parts if part != "")

    def _opening(self, node: Syntax) -> int:
        """Where `${` or `%{` is: the grammar counts white space before it as part of it."""
        start, _ = self._document.span(node)
        return self._document.content.index("{", start) - 1

    def _literal_part(self, start: int, end: int, margin: int | None) -> str:
        content = self._document.content
        lines = content[start:end].split("\n")
        if margin:
            first = 0 if content[start - 1] == "\n" else 1
            for at in range(first, len(lines)):
                if lines[at].strip() or at == len(lines) - 1:  # a blank line keeps its spaces
                    lines[at] = lines[at][margin:]
        return unescape("\n".join(lines), heredoc=margin is not None)

    def _directive(self, node: Syntax, margin: int | None) -> e.Directive:
        children = node.children
        tags = [at for at, child in enumerate(children) if child.type.endswith(_TAGS)]
        branches = [
            self._parts(
                children[opening + 1 : closing],
                self._document.span(children[opening])[1],
                self._opening(children[closing]),
                margin,
            )
            for opening, closing in pairwise(tags)
        ]
        return self._make(
            e.Directive,
            (self._opening(node), self._document.span(node)[1]),
            variables=self._names(children[0]),
            subject=self._inside(children[0])[0],
            parts=branches[0],
            otherwise=branches[1] if len(branches) > 1 else (),
        )

    def _inside(self, node: Syntax) -> tuple[e.Expression, ...]:
        found = _of_type(node, "expression")
        return tuple([ExpressionReader(self._document, child).read() for child in found])

    def _names(self, node: Syntax) -> tuple[str, ...]:
        return tuple([self._document.text_of(name) for name in _of_type(node, "identifier")])

    def _make(self, kind: type[E], span: tuple[int, int], **fields: Any) -> E:
        """`fields` are given in the order written."""
        expression = kind(self._document, *span)
        for name, value in fields.items():
            setattr(expression, name, value)
        expression.children = tuple(_expressions_in(fields.values(), []))
        return expression


def _expressions_in(values: Iterable[object], found: list[e.Expression]) -> list[e.Expression]:
    for value in values:
        if isinstance(value, e.Expression):
            found.append(value)
        elif isinstance(value, tuple):
            _expressions_in(value, found)
    return found


_TAGS = ("for_start", "for_end", "if_intro", "else_intro", "if_end")


def _of_type(node: Syntax, kind: str) -> Sequence[Syntax]:
    return [child for child in node.children if child.type == kind]


def _value(kind: str, text: str) -> str | int | float | bool | None:
    if kind == "string_lit":
        return unescape(text[1:-1])
    if kind == "numeric_lit":
        return int(text, 16) if "x" in text else int(text) if text.isdigit() else float(text)
    return text == "true" if kind == "bool_lit" else None
