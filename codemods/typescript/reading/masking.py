"""Hides valid syntax that the grammar lacks, and that means nothing at run time."""

from collections.abc import Iterator

from tree_sitter import Node, Parser, Tree

_OF_A_PROMISE = (b"then", b"catch", b"finally")
_BLANKS = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))


def parsed(parser: Parser, data: bytes) -> tuple[Tree, bytes]:
    """With the bytes that the grammar was shown, in which all else keeps its offset and line."""
    tree = parser.parse(data)
    while tree.root_node.has_error:
        shown = bytearray(data)
        for start, end, head, tail in _masks(parser, tree, data):
            middle = data[start + len(head) : end - len(tail)]
            shown[start:end] = head + middle.translate(_BLANKS) + tail
        if shown == data:
            break
        tree = parser.parse(data := bytes(shown))
    return tree, data


def _masks(parser: Parser, tree: Tree, data: bytes) -> Iterator[tuple[int, int, bytes, bytes]]:
    """Each range to blank, with what it then starts and ends with."""
    tokens = list(_tokens(tree))
    texts = [each.text or b"" for each in tokens]
    for at, token in enumerate(tokens):
        before, around = texts[at - 1] if at else b"", token.parent or token
        match texts[at : at + 6]:
            # A type's `import("fs")`, which becomes a name.
            case [b"import", b"(", _, b")", *rest] if tokens[at + 2].type == "string":
                is_member = rest[:1] == [b"."] and rest[-1] not in _OF_A_PROMISE
                if before != b"." and (is_member or before == b"typeof"):
                    yield token.start_byte, tokens[at + 3].end_byte, b"_" * len("import"), b""
            # The types that the tag of a template is given.
            case [b">", b"`", *_] if around.type == "type_arguments":
                yield around.start_byte, around.end_byte, b"", b""
            # An export's attributes, if they would do for an import.
            case [b"from", _, b"with" | b"assert", b"{", *_] if b"}" in texts[at:]:
                last = texts.index(b"}", at)
                start, end = tokens[at + 2].start_byte, tokens[last].end_byte
                is_valid = not parser.parse(b'import "" ' + data[start:end]).root_node.has_error
                if is_valid and around.type != "import_statement":
                    yield start, end, b"", b"" if texts[last + 1 : last + 2] == [b";"] else b";"


def _tokens(tree: Tree) -> Iterator[Node]:
    pending = [tree.root_node]
    while pending:
        node = pending.pop()
        if node.children and node.type != "string":
            pending += node.children[::-1]
        elif node.type != "comment" and not node.is_missing:
            yield node
