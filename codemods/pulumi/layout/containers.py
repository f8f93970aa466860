"""Calls, lists, tuples, sets and dicts, seen alike: items between brackets, with comments."""

from collections.abc import Sequence
from dataclasses import dataclass

import libcst as cst

from codemods.pulumi.python.syntax import Syntax

Bracketed = cst.Call | cst.List | cst.Tuple | cst.Set | cst.Dict


@dataclass(frozen=True)
class Container:
    syntax: Syntax
    items: Sequence[cst.CSTNode]
    opening: int
    """The offset just after the opening bracket."""
    closing: int
    """The offset of the closing bracket."""

    @classmethod
    def of(cls, syntax: Syntax, node: Bracketed) -> "Container":
        if isinstance(node, cst.Call):
            outside = syntax.start(node.rpar[0]) if node.rpar else syntax.end(node)
            opening = _find(syntax, "(", syntax.end(node.func), outside)
            last = syntax.end(node.args[-1]) if node.args else opening
            return cls(syntax, node.args, opening + 1, _find(syntax, ")", last, outside))
        brackets: tuple[cst.CSTNode, cst.CSTNode]
        if isinstance(node, cst.Tuple):
            brackets = node.lpar[-1], node.rpar[0]
        elif isinstance(node, cst.List):
            brackets = node.lbracket, node.rbracket
        else:
            brackets = node.lbrace, node.rbrace
        return cls(syntax, node.elements, syntax.end(brackets[0]), syntax.start(brackets[1]))

    def comma_after(self, item: cst.CSTNode) -> int | None:
        """The offset just after the comma that follows the item."""
        comma = getattr(item, "comma", None)
        return self.syntax.end(comma) if isinstance(comma, cst.Comma) else None

    @property
    def has_trailing_comma(self) -> bool:
        return bool(self.items) and self.comma_after(self.items[-1]) is not None

    def gap(self, index: int) -> tuple[int, int]:
        """The range between item `index` and the one before; past the last, up to the bracket."""
        start = self.syntax.end(self.items[index - 1]) if index else self.opening
        is_item = index < len(self.items)
        return start, self.syntax.start(self.items[index]) if is_item else self.closing

    def comments_above(self, index: int) -> list[tuple[int, str]]:
        comments = self.syntax.comments(*self.gap(index))
        return [comment for comment in comments if self.syntax.starts_line(comment[0])]

    def comments_beside(self, index: int) -> list[tuple[int, str]]:
        """The comment that ends the item's last line; for -1, the opening bracket's line."""
        comments = self.syntax.comments(*self.gap(index + 1))
        return [comment for comment in comments if not self.syntax.starts_line(comment[0])]

    def has_own_lines(self, index: int) -> bool:
        """Whether nothing but its comma and a comment shares the item's lines."""
        syntax, item = self.syntax, self.items[index]
        line_end = syntax.line_end(syntax.end(item))
        return (
            syntax.starts_line(syntax.start(item))
            and (self.comma_after(item) or 0) <= line_end < self.gap(index + 1)[1]
        )


def is_bracketed(node: cst.CSTNode | None) -> bool:
    return isinstance(node, Bracketed) and not (isinstance(node, cst.Tuple) and not node.lpar)


def _find(syntax: Syntax, bracket: str, start: int, end: int) -> int:
    for offset, comment in syntax.comments(start, end):
        if bracket in syntax.text[start:offset]:
            break
        start = offset + len(comment)
    return syntax.text.index(bracket, start)
