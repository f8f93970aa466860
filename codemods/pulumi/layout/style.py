"""How a file is written, so that new code can look the same."""

import unicodedata
from collections import Counter
from dataclasses import dataclass

import libcst as cst

from codemods.pulumi.format_settings import FormatSettings
from codemods.pulumi.python.syntax import Syntax


@dataclass(frozen=True)
class Style:
    quote: str
    indent: str
    settings: FormatSettings

    def string(self, text: str) -> str:
        """A literal for any text, in the file's quotes unless the other kind saves escapes."""
        other = "'" if self.quote == '"' else '"'
        quote = other if text.count(self.quote) > text.count(other) else self.quote
        body = "".join(f"\\{quote}" if char == quote else repr(char)[1:-1] for char in text)
        return quote + body + quote

    def width(self, text: str) -> int:
        tabs = text.count("\t") * (self.settings.indent_width - 1)
        return tabs + (len(text) if text.isascii() else sum(map(_columns, text)))

    def fits(self, text: str) -> bool:
        return all(self.width(line) <= self.settings.line_length for line in text.split("\n"))


def detect_style(syntax: Syntax, settings: FormatSettings) -> Style:
    quotes: Counter[str] = Counter(
        string.quote
        for kind in (cst.SimpleString, cst.FormattedString)
        for string in syntax.nodes(kind)
        if isinstance(string, cst.SimpleString | cst.FormattedString)
        and not syntax.enclosing(string, cst.FormattedString)
        and not {'"', "'"} <= set(syntax.code(string))
    )
    quote = max((settings.quote, '"', "'"), key=lambda each: quotes[each])
    return Style(quote, _indent(syntax) or settings.indent, settings)


def _indent(syntax: Syntax) -> str | None:
    if syntax.nodes(cst.IndentedBlock):
        return syntax.module.default_indent
    for call in syntax.nodes(cst.Call):
        if call.args and syntax.starts_line(first := syntax.start(call.args[0])):
            return syntax.indentation(first).removeprefix(syntax.indentation(syntax.start(call)))
    return None


def _columns(char: str) -> int:
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(char) in "WF" else 1
