"""Reads and rewrites TypeScript and JavaScript with the bare parser, apart from the adapter."""

from collections import Counter

import tree_sitter_typescript
from tree_sitter import Language, Parser

SCRIPTS = (".ts", ".mts", ".cts", ".js", ".mjs", ".cjs")
_PARSER = Parser(Language(tree_sitter_typescript.language_typescript()))
_SHORTHANDS = ("shorthand_property_identifier", "shorthand_property_identifier_pattern")
_TEXTS = ("template_string", "string", "comment")


def _root(data):
    return _PARSER.parse(data).root_node


def _walk(node, closed=()):
    yield node
    if node.type not in closed:
        for child in node.children:
            yield from _walk(child, closed)


def _tokens(data):
    return [n for n in _walk(_root(data), _TEXTS) if n.type in _TEXTS or not n.children]


def _spliced(data, edits):
    for start, end, text in sorted(edits, reverse=True):
        data = data[:start] + text + data[end:]
    return data


def comments_in(data):
    """Line by line, as a block comment that moves may be indented anew."""
    found = (node for node in _walk(_root(data)) if node.type == "comment")
    return Counter(line.strip() for node in found for line in node.text.decode().splitlines())


def _layout(data, rng):
    """Other quotes and indentation, and some literals on one line."""
    quote, unit = rng.choice([b"'", b'"']), rng.choice([b"\t", b" ", b"   "])
    joined = [
        node
        for node in _walk(_root(data), _TEXTS)
        if node.type in ("object", "array")
        and not any(each.type in ("comment", "statement_block") for each in _walk(node))
        and rng.random() < 0.4
    ]
    edits, end = [], None
    for token in _tokens(data):
        start = token.start_byte
        if end is not None and b"\n" in data[end:start]:
            line_start = data.rindex(b"\n", end, start) + 1
            if any(node.start_byte < start < node.end_byte for node in joined):
                edits.append((end, start, b" "))
            else:
                edits.append((line_start, start, unit * ((start - line_start + 1) // 2)))
        if token.type == "string" and not set(token.text[1:-1]) & set(b"'\""):
            edits.append((start, token.end_byte, quote + token.text[1:-1] + quote))
        end = token.end_byte
    return _spliced(data, edits)


def _comments(data, rng):
    tokens = _tokens(data)
    remarks = [b" // note %d, { parent: (", b" /* note %d }); */"]
    edits = [
        (token.end_byte, token.end_byte, rng.choice(remarks) % token.end_point.row)
        for token in tokens
        if token.type not in ("comment", "hash_bang_line")
        and token.text
        and data[token.end_byte : token.end_byte + 1] in (b"\n", b"\r")
        and rng.random() < 0.4
    ]
    return _spliced(data, edits)


def _order(data, rng):
    """The entries of each object that a constructor is given, unless a spread makes it matter."""

    def text(node):
        places = others = node.children
        if node.type == "object" and node.parent.parent.type == "new_expression":
            entries = [each for each in places if each.type in ("pair", *_SHORTHANDS)]
            if len(entries) == len(node.named_children):
                shuffled = iter(rng.sample(entries, len(entries)))
                others = [next(shuffled) if each in entries else each for each in places]
        start = node.start_byte
        edits = [
            (old.start_byte - start, old.end_byte - start, text(new))
            for old, new in zip(places, others, strict=True)
        ]
        return _spliced(node.text, edits)

    root = _root(data)
    return _spliced(data, [(root.start_byte, root.end_byte, text(root))])


def _names(data, rng):
    """The variables that are not exported, and the names of whole imported modules."""
    nodes = list(_walk(_root(data)))
    declared = {
        name.text
        for node in nodes
        if node.type in ("variable_declarator", "namespace_import")
        and (name := node.named_children[0]).type == "identifier"
    }
    exports = {node.child_by_field_name("declaration") for node in nodes}
    public = {
        name.text
        for node in nodes
        if node.type in ("import_specifier", "export_specifier")
        or (node in exports and node.type != "lexical_declaration")
        or (node.type == "variable_declarator" and node.parent in exports)
        or (node.type == "required_parameter" and node.children[0].type != "identifier")
        or node.type == "optional_parameter"
        for name in node.named_children
        if name.type in ("identifier", "type_identifier")
    }
    edits = [
        (node.end_byte, node.end_byte, b"2" if node.type == "identifier" else b": %s2" % node.text)
        for node in nodes
        if node.type in ("identifier", *_SHORTHANDS)
        and node.text in declared - public
        and node.text + b"2" not in data
        and not _names_a_type(node)
    ]
    return _spliced(data, edits)


def _names_a_type(node):
    """As the `s3` of `aws.s3.BucketArgs`, which the grammar takes for a variable."""
    return node.parent.type == "nested_identifier" and node.prev_sibling is not None


REWRITES = {"layout": _layout, "comments": _comments, "order": _order, "names": _names}
