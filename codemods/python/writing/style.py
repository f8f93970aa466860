"""How a file is written, so that new code can look the same."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import libcst as cst

from codemods.pulumi.adapter.files import per_file
from codemods.pulumi.new_code import Verbatim
from codemods.python.reading.file import PythonFile


class Style(NamedTuple):
    quote: str
    indent: str

    def string(self, text: str) -> str:
        """A literal for any text, in the file's quotes unless the other kind saves escapes."""
        other = "'" if self.quote == '"' else '"'
        quote = other if text.count(self.quote) > text.count(other) else self.quote
        return quote + _escaped(text, quote) + quote

    def template(self, parts: Sequence[str | Verbatim]) -> str:
        """An f-string, unless there is one part or a field can't stand in one."""
        fields = [part.text for part in parts if isinstance(part, Verbatim)]
        if not fields or len(parts) == 1:
            return "".join(fields) or self.string("".join(map(str, parts)))
        used = set("".join(fields))
        quote = next((each for each in (self.quote, '"', "'") if each not in used), None)
        if quote is None or used & set("\\\n#{}!:"):
            terms = (self.string(p) if isinstance(p, str) else f"str({p.text})" for p in parts)
            return " + ".join(terms)
        body = (
            _escaped(p, quote).replace("{", "{{").replace("}", "}}")
            if isinstance(p, str)
            else f"{{{p.text}}}"
            for p in parts
        )
        return f"f{quote}{''.join(body)}{quote}"

    def compound(self, head: str, body: Sequence[str]) -> list[str]:
        """The lines of a statement such as `if`."""
        return [f"{head}:", *(line and self.indent + line for line in body)]


def _escaped(text: str, quote: str) -> str:
    return "".join(f"\\{quote}" if char == quote else repr(char)[1:-1] for char in text)


@per_file
def style_of(file: PythonFile) -> Style:
    strings = (*file.nodes(cst.SimpleString), *file.nodes(cst.FormattedString))
    quotes = Counter(
        string.quote
        for string in strings
        if not file.enclosing(string, cst.FormattedString)
        and not {'"', "'"} <= set(file.code(string))
    )
    return Style("'" if quotes["'"] > quotes['"'] else '"', _indent(file) or "    ")


def _indent(file: PythonFile) -> str | None:
    if file.nodes(cst.IndentedBlock):
        return file.module.default_indent
    for call in file.nodes(cst.Call):
        if call.args and file.starts_line(first := file.start(call.args[0])):
            return file.indentation(first).removeprefix(file.indentation(file.start(call)))
    return None
