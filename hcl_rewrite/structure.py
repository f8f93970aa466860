"""Documents, blocks and attributes. Each is read from the syntax tree when first asked for."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

from tree_sitter import Node as Syntax

from hcl_rewrite.expression_reader import ExpressionReader
from hcl_rewrite.expressions import Expression
from hcl_rewrite.nodes import Node, ParsedText, start_of
from hcl_rewrite.strings import unescape


class Body(Node):
    """What holds attributes and blocks: a document or a block."""

    document: "Document"
    _syntax: Syntax

    @cached_property
    def items(self) -> tuple["Attribute | Block", ...]:
        return tuple(
            Attribute(self, node) if kind == "attribute" else Block(self, node)
            for body in self._syntax.named_children
            if body.type == "body"
            for node in body.named_children
            if (kind := node.type) != "comment"
        )

    @cached_property
    def attributes(self) -> dict[str, "Attribute"]:
        return {item.name: item for item in self.items if isinstance(item, Attribute)}

    def value(self, name: str) -> Expression | None:
        """The expression of an attribute, if it is set."""
        attribute = self.attributes.get(name)
        return attribute.value if attribute else None

    def blocks(self, type: str | None = None, *labels: str) -> list["Block"]:
        """The blocks directly inside: of one type, and whose labels start so, if given."""
        return [
            item
            for item in self.items
            if isinstance(item, Block)
            and type in (None, item.type)
            and item.labels[: len(labels)] == labels
        ]

    def block(self, type: str, *labels: str) -> "Block | None":
        return next(iter(self.blocks(type, *labels)), None)

    def walk(self) -> Iterator["Attribute | Block"]:
        """The attributes and blocks at every depth, in the order written."""
        for item in self.items:
            yield item
            if isinstance(item, Block):
                yield from item.walk()


class Item(Node):
    """An attribute or a block."""

    document: "Document"
    parent: Body

    @property
    def comments_above(self) -> list[Node]:
        """The comments on the lines right above, but for a section's banner or a licence."""
        document = self.document
        above: list[Node] = []
        start = self.start
        for at in range(bisect_left(document.comments, start, key=start_of) - 1, -1, -1):
            comment = document.comments[at]
            between = document.content[comment.end : start]
            if between.strip() or between.count("\n") > 1 or not document.starts_line(comment):
                break
            above.insert(0, comment)
            start = comment.start
        if self.parent is document and above and _is_heading(above):
            return []
        return above

    @property
    def comment_beside(self) -> Node | None:
        """The comment that follows on the last line."""
        content, comments = self.document.content, self.document.comments
        at = bisect_left(comments, self.end, key=start_of)
        if at < len(comments) and not content[self.end : comments[at].start].strip(" \t"):
            return comments[at]
        return None

    @property
    def with_comments(self) -> Node:
        """The item from its first comment to its last."""
        first, last = [*self.comments_above, self][0], self.comment_beside or self
        return Node(self.document, first.start, last.end)


class Attribute(Item):
    def __init__(self, parent: Body, syntax: Syntax) -> None:
        super().__init__(parent.document, *parent.document.span(syntax))
        self.parent = parent
        self._syntax = syntax
        self.name = self.document.text_of(syntax.children[0])

    @cached_property
    def value(self) -> Expression:
        syntax = next(child for child in self._syntax.children if child.type == "expression")
        return ExpressionReader(self.document, syntax).read()


class Block(Body, Item):
    def __init__(self, parent: Body, syntax: Syntax) -> None:
        super().__init__(parent.document, *parent.document.span(syntax))
        self.parent = parent
        self._syntax = syntax
        document = self.document
        words = []
        for child in syntax.children:
            if (kind := child.type) == "block_start":
                self.body_start = document.span(child)[1]  # just after `{`
                break
            if kind != "comment":
                word = document.text_of(child)
                words.append(unescape(word[1:-1]) if kind == "string_lit" else word)
        self.type = words[0]
        self.labels = tuple(words[1:])


class Document(Body, ParsedText):
    def __init__(self, content: str, path: str) -> None:
        Body.__init__(self, self, 0, len(content))
        ParsedText.__init__(self, content, path)


def parse(text: str, path: str = "<text>") -> Document:
    """Read HCL. `path` names it in edits and errors. Raises ParseError."""
    return Document(text, path)


def _is_heading(comments: list[Node]) -> bool:
    last = comments[-1].text.strip()
    if len(last) >= 8 and not any(character.isalnum() for character in last):
        return True
    words = " ".join(comment.text for comment in comments).lower()
    return comments[0].line == 1 and any(word in words for word in ("copyright", "licen"))
