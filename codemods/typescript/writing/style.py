"""How a file is written, so that new code can look the same."""

import posixpath
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

from codemods.errors import FileError
from codemods.pulumi.adapter.files import per_file
from codemods.pulumi.new_code import Verbatim
from codemods.typescript.reading.file import TypeScriptFile
from codemods.typescript.reading.literals import key_of
from codemods.typescript.reading.syntax import Node, Syntax
from codemods.typescript.writing.margins import indented
from codemods.typescript.writing.settings import formatter_settings

T = TypeVar("T")

_ESCAPES = {"\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"}
_STATEMENTS = (
    *("expression_statement", "lexical_declaration", "variable_declaration"),
    *("import_statement", "return_statement"),
)
_WIDTHS = (80, 100, 120)
_HANDS_WIDTH = 100  # where no formatter breaks the lines


class Style(NamedTuple):
    quote: str
    indent: str
    semicolon: str
    padding: str  # inside braces
    comma: str  # after the last item of an object or array that has a line for each
    call_comma: str  # likewise, after the last argument
    hugs: bool  # whether arguments go on after one of several lines, as in `}, {`
    hugs_item: bool  # `[{`
    is_formatted: bool  # whether a tool may have laid it out, and would do so again
    wraps_parameter: bool  # `(x) => x`
    shortens: bool  # `{ x }` for `{ x: x }`
    width: int
    tab_width: int

    def string(self, text: str, quote: str = "") -> str:
        """A literal for any text, in the file's quotes unless the other kind saves escapes."""
        quote = quote or self.quote
        other = "'" if quote == '"' else '"'
        quote = other if text.count(quote) > text.count(other) else quote
        return quote + escaped(text, quote) + quote

    def template(self, parts: Sequence[str | Verbatim]) -> str:
        """A template literal, unless there is one part or no field."""
        fields = [part.text for part in parts if isinstance(part, Verbatim)]
        if not fields or len(parts) == 1:
            return "".join(fields) or self.string("".join(map(str, parts)))
        body, text = "", ""
        for part in parts:
            if isinstance(part, str):
                text += part
            else:
                body, text = f"{body}{escaped(text, '`')}${{{part.text}}}", ""
        return f"`{body}{escaped(text, '`')}`"

    def entry(self, key: str, code: str) -> str:
        if key == code and self.shortens:
            return key
        return f"{key if key.isidentifier() else self.string(key)}: {code}"

    def braces(self, entries: Sequence[str]) -> str:
        """An object on one line."""
        return f"{{{self.padding}{', '.join(entries)}{self.padding}}}" if entries else "{}"

    def arrow(self, parameters: Sequence[str], body: str) -> str:
        head = ", ".join(parameters)
        head = head if head.isidentifier() and not self.wraps_parameter else f"({head})"
        return f"{head} => ({body})" if body.startswith("{") else f"{head} => {body}"

    def compound(self, head: str, body: Sequence[str]) -> list[str]:
        """The lines of a statement such as `if (x)`."""
        return [f"{head} {{", *(x and self.indent + indented(x, self.indent) for x in body), "}"]


def escaped(text: str, quote: str) -> str:
    def one(char: str) -> str:
        if char == quote or char in _ESCAPES:
            return _ESCAPES.get(char, f"\\{char}")
        return char if char.isprintable() else f"\\u{{{ord(char):x}}}"

    body = "".join(map(one, text))
    return body.replace("${", "\\${") if quote == "`" else body


@per_file
def style_of(file: TypeScriptFile) -> Style:
    given = formatter_settings(file.program.project, file.path)
    settings, text = given or {}, file.text
    strings = (text[x.start : x.end] for x in file.nodes("string"))
    quotes = (each[0] for each in strings if not {'"', "'"} <= set(each))
    ends = (text[x.end - 1] == ";" for x in file.nodes(*_STATEMENTS))
    flat = (x for x in file.nodes("object", "named_imports") if x.children and not is_open(file, x))
    commas = settings.get("trailingComma", "all")
    comma = _usual(_commas(file, "object", "array"), commas != "none")
    model = file if any(_indents(file)) else _indented_sibling(file)
    indent = _usual(_indents(model), "    " if given is None else "  ")
    # With no settings, a formatter indents by two spaces.
    is_formatted = given is not None or indent == "  "
    is_by_hand = not is_formatted or _usual(_hugs(model, "array"), given is None)
    calls = list(_hugs(model, "arguments"))
    hugs = _usual(calls, is_by_hand) or (any(calls) and not is_formatted)
    is_padded = _usual(
        (text[x.start + 1] == " " for x in flat), settings.get("bracketSpacing") is not False
    )
    arrows = (x for x in file.nodes("arrow_function") if _has_plain_parameter(x))
    named = (key_of(x) == x.children[-1].text for x in file.nodes("pair"))
    width, tab = settings.get("printWidth"), settings.get("tabWidth")
    return Style(
        quote=_usual(quotes, "'" if settings.get("singleQuote") else '"'),
        indent=indent,
        semicolon=";" * _usual(ends, settings.get("semi") is not False),
        padding=" " * is_padded,
        comma="," * comma,
        call_comma="," * _usual(_commas(file, "arguments"), comma and commas == "all"),
        hugs=hugs,
        is_formatted=is_formatted and not hugs,
        hugs_item=_usual(_hugs(file, "array"), hugs),
        wraps_parameter=_usual(
            (not x.get("parameter") for x in arrows), settings.get("arrowParens") != "avoid"
        ),
        shortens=sum(named) <= len(file.nodes("shorthand_property_identifier")),
        width=width if isinstance(width, int) else _width(file, _HANDS_WIDTH if hugs else 0),
        tab_width=tab if isinstance(tab, int) and 0 <= tab <= _HANDS_WIDTH else 2,
    )


def is_open(file: Syntax, brackets: Node) -> bool:
    """Whether the first item is on a line below the opening one."""
    return (
        bool(brackets.children) and "\n" in file.text[brackets.start : brackets.children[0].start]
    )


def _usual(seen: Iterable[T], otherwise: T) -> T:
    counts = Counter(seen)
    return max([otherwise, *counts], key=lambda each: counts[each])


def _commas(file: TypeScriptFile, *kinds: str) -> Iterator[bool]:
    for each in file.nodes(*kinds):
        if is_open(file, each) and file.starts_line(each.end - 1):
            yield each.tokens.count(",") >= len(each.children)


def _hugs(file: TypeScriptFile, kind: str) -> Iterator[bool]:
    """Of each call or array that has an object of several lines, where either way is usual."""
    for each in file.nodes(kind):
        objects = [x for x in each.children if x.kind == "object"]
        # Every style lets a call's last argument open on its line.
        early = objects if kind == "array" else [x for x in objects if x is not each.children[-1]]
        if is_open(file, each):
            is_telling = len(each.children) == len(objects) == 1 if kind == "array" else bool(early)
        else:
            is_telling = any(is_open(file, x) for x in early)
        if is_telling:
            yield not is_open(file, each)


def _indents(file: TypeScriptFile) -> Iterator[str]:
    for each in file.nodes(
        "object", "array", "arguments", "statement_block", "class_body", "switch_body"
    ):
        if is_open(file, each) and file.starts_line(each.end - 1):
            outer, inner = file.indentation(each.end - 1), file.indentation(each.children[0].start)
            yield from filter(None, [inner.removeprefix(outer)])


def _indented_sibling(file: TypeScriptFile) -> TypeScriptFile:
    folder = posixpath.dirname(file.path)
    for path, source in file.program.sources.items():
        if posixpath.dirname(path) == folder and ("{\n " in source.text or "{\n\t" in source.text):
            with suppress(FileError):
                return file.files.get(path)
    return file


def _has_plain_parameter(arrow: Node) -> bool:
    listed = arrow.get("parameters")
    return not listed or [x.kind for x in listed.walk()][1:] == ["required_parameter", "identifier"]


def _width(file: TypeScriptFile, least: int) -> int:
    """The first usual one that takes in each line which could have been broken between items."""
    ends = [x.end for x in file.nodes("object", "array", "arguments") if x.children[1:]]
    longest = max((end - file.line_start(end) for end in ends), default=0)
    return next((each for each in _WIDTHS if each >= max(longest, least)), _WIDTHS[-1])
