"""Where `ruff format` may break an expression. What it can't model stays as it was written."""

from collections.abc import Iterator

import libcst as cst

from codemods.pulumi.layout.containers import Bracketed, Container, is_bracketed
from codemods.pulumi.layout.printer import (
    HARD,
    SOFT,
    SPACE,
    Doc,
    EndOfLine,
    Group,
    IfBroken,
    Indent,
    joined,
)
from codemods.pulumi.layout.style import Style
from codemods.pulumi.python.scopes import COMPREHENSIONS
from codemods.pulumi.python.syntax import Syntax

Operation = cst.BinaryOperation | cst.BooleanOperation
_SAME_PRECEDENCE = ({"+", "-"}, {"*", "/", "//", "%", "@"})


class Expressions:
    def __init__(self, syntax: Syntax, style: Style) -> None:
        self._syntax = syntax
        self._style = style
        self._comments_placed = 0

    def doc(self, node: cst.CSTNode, *, parentheses: bool = True) -> Doc:
        syntax = self._syntax
        placed_before = self._comments_placed
        doc = self._bare(node)
        own = isinstance(node, cst.Tuple | cst.GeneratorExp)
        if doc is not None and parentheses and getattr(node, "lpar", None) and not own:
            doc = bracketed("(", doc, ")")
        comments = len(syntax.comments(syntax.start(node), syntax.end(node)))
        if doc is None or self._comments_placed - placed_before != comments:
            is_bare = not parentheses and not comments and not own and getattr(node, "lpar", None)
            doc = self._unparenthesized(node) if is_bare else self._verbatim(node)
        self._comments_placed = placed_before + comments
        return doc

    def _bare(self, node: cst.CSTNode) -> Doc | None:
        doc = self.doc
        match node:
            case cst.Call() if _calls_in_chain(node) < 3:
                return [doc(node.func), self._container(node)]
            case cst.List() | cst.Tuple() | cst.Set() | cst.Dict() if is_bracketed(node):
                return self._container(node)
            case cst.Attribute():
                return [doc(node.value), f".{node.attr.value}"]
            case cst.Subscript(slice=[cst.SubscriptElement(slice=cst.Index(star=None) as index)]):
                return [doc(node.value), bracketed("[", doc(index.value), "]")]
            case cst.Arg():
                return [f"{node.keyword.value}=" if node.keyword else node.star, doc(node.value)]
            case cst.Element():
                return doc(node.value)
            case cst.StarredElement():
                return ["*", doc(node.value)]
            case cst.StarredDictElement():
                return ["**", doc(node.value)]
            case cst.DictElement():
                return Group([doc(node.key), ": ", doc(node.value)])
            case cst.IfExp():
                return Group(self._conditional(node))
            case cst.BinaryOperation() | cst.BooleanOperation():
                return Group(self._operation(node))
            case cst.Comparison():
                tests: list[Doc] = [
                    [SPACE, self._syntax.code(test.operator), " ", doc(test.comparator)]
                    for test in node.comparisons
                ]
                return Group([doc(node.left), tests])
            case cst.UnaryOperation():
                is_word = isinstance(node.operator, cst.Not)
                return [self._syntax.code(node.operator) + " " * is_word, doc(node.expression)]
            case cst.Lambda():
                parameters = f" {self._syntax.code(node.params)}".rstrip()
                return [f"lambda{parameters}: ", doc(node.body)]
            case cst.ConcatenatedString():
                return [doc(node.left), HARD, doc(node.right)]
            case cst.SimpleString() | cst.FormattedString() | cst.Name() if node.lpar:
                start, end = self._inside_parentheses(node)
                return (
                    self._syntax.text[start:end]
                    if "\n" not in self._syntax.text[start:end]
                    else None
                )
            case _ if isinstance(node, COMPREHENSIONS):
                return self._comprehension(node)
        return None

    def _container(self, node: Bracketed) -> Doc:
        container = Container.of(self._syntax, node)
        text, items = self._syntax.text, container.items
        opening, closing = text[container.opening - 1], text[container.closing]
        if not items:
            return opening + closing
        if isinstance(node, cst.Call) and self._hugs_string(container):
            return [opening, self.doc(items[0]), closing]
        is_single = isinstance(node, cst.Tuple) and len(items) == 1
        magic = container.has_trailing_comma and self._style.settings.magic_trailing_comma
        last_comma: Doc = "," if is_single else IfBroken("," * (magic or len(items) > 1))
        lines: list[Doc] = [
            [
                [[comment, HARD] for comment in self._above(container, index)],
                self.doc(item),
                "," if index < len(items) - 1 else last_comma,
                self._beside(container, index),
            ]
            for index, item in enumerate(items)
        ]
        below: list[Doc] = [[HARD, comment] for comment in self._above(container, len(items))]
        content: Doc = [joined(SPACE, lines), below]
        broken = magic and not is_single
        if isinstance(node, cst.Call):
            content = Group(content, broken)
        head = [opening, self._beside(container, -1)]
        return Group([head, Indent([SOFT, content]), SOFT, closing], broken)

    def _above(self, container: Container, index: int) -> list[str]:
        comments = [text for _, text in container.comments_above(index)]
        self._comments_placed += len(comments)
        return comments

    def _beside(self, container: Container, index: int) -> Doc:
        comments = container.comments_beside(index)
        self._comments_placed += len(comments)
        return [EndOfLine(text) for _, text in comments]

    def _hugs_string(self, container: Container) -> bool:
        only, *others = container.items
        return (
            not others
            and not container.has_trailing_comma
            and isinstance(only, cst.Arg)
            and isinstance(only.value, cst.SimpleString | cst.FormattedString)
            and self._syntax.start(only.value) == container.opening
            and "\n" in self._syntax.code(only)
        )

    def _conditional(self, node: cst.IfExp) -> Doc:
        rest = node.orelse
        head: Doc = [self.doc(node.body), SPACE, "if ", self.doc(node.test), SPACE, "else "]
        if isinstance(rest, cst.IfExp) and not rest.lpar:
            return [head, self._conditional(rest)]
        return [head, self.doc(rest)]

    def _operation(self, node: Operation) -> Doc:
        operator, left = self._syntax.code(node.operator), node.left
        tail: Doc = [SPACE, f"{operator} ", self.doc(node.right)]
        if isinstance(left, Operation) and not left.lpar:
            pair = {operator, self._syntax.code(left.operator)}
            if len(pair) == 1 or any(pair <= level for level in _SAME_PRECEDENCE):
                return [self._operation(left), tail]
        return [self.doc(left), tail]

    def _comprehension(self, node: cst.BaseComp) -> Doc:
        if isinstance(node, cst.DictComp):
            head: Doc = [Group(self.doc(node.key)), ": ", self.doc(node.value)]
        else:
            assert isinstance(node, cst.BaseSimpleComp)
            head = Group(self.doc(node.elt))
        content = Group(joined(SPACE, [head, *self._clauses(node.for_in)]))
        if isinstance(node, cst.GeneratorExp):
            return bracketed("(", content, ")") if node.lpar else content
        opening, closing = ("[", "]") if isinstance(node, cst.ListComp) else ("{", "}")
        return bracketed(opening, content, closing)

    def _clauses(self, clause: cst.CompFor | None) -> Iterator[Doc]:
        while clause:
            keyword = "async for" if clause.asynchronous else "for"
            yield [f"{keyword} ", self.doc(clause.target), " in ", self.doc(clause.iter)]
            yield from (["if ", self.doc(condition.test)] for condition in clause.ifs)
            clause = clause.inner_for_in

    def _inside_parentheses(self, node: cst.BaseExpression) -> tuple[int, int]:
        syntax = self._syntax
        if not node.lpar:
            return syntax.start(node), syntax.end(node)
        start, end = syntax.end(node.lpar[-1]), syntax.start(node.rpar[0])
        code = syntax.text[start:end]
        return end - len(code.lstrip()), start + len(code.rstrip())

    def _unparenthesized(self, node: cst.CSTNode) -> Doc:
        assert isinstance(node, cst.BaseExpression)
        code = self._syntax.text[slice(*self._inside_parentheses(node))]
        return self._verbatim(node) if "\n" in code else code

    def _verbatim(self, node: cst.CSTNode) -> Doc:
        """The node's own lines, moved as a block. Lines inside a string never move."""
        syntax = self._syntax
        start, end = syntax.start(node), syntax.end(node)
        if "\n" not in syntax.code(node):
            return syntax.code(node)
        strings = [
            self._inside_parentheses(string)
            for kind in (cst.SimpleString, cst.FormattedString, cst.TemplatedString)
            for string in syntax.within(node, kind)
        ]
        breaks = [
            offset
            for offset in range(start, end)
            if syntax.text[offset] == "\n" and not any(a < offset < b for a, b in strings)
        ]
        starts, ends = [start, *(offset + 1 for offset in breaks)], [*breaks, end]
        first, *rest = (syntax.text[a:b] for a, b in zip(starts, ends, strict=True))
        margin = min((len(line) - len(line.lstrip()) for line in rest if line.strip()), default=0)
        return joined(HARD, [first, *(line[margin:] for line in rest)])


def bracketed(opening: Doc, content: Doc, closing: Doc) -> Doc:
    return Group([opening, Indent([SOFT, content]), SOFT, closing])


def _calls_in_chain(node: cst.BaseExpression) -> int:
    """From three on, as in `a().b().c()`, ruff breaks before the dots instead."""
    calls = 1
    while isinstance(node, cst.Call | cst.Attribute | cst.Subscript):
        inner = node.func if isinstance(node, cst.Call) else node.value
        calls += isinstance(node, cst.Attribute) and isinstance(inner, cst.Call | cst.Subscript)
        node = inner
    return calls
