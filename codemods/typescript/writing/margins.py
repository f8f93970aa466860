"""Moves code sideways. New code is handed around at no margin, and gets one where it is put."""

from collections.abc import Iterable

from codemods.engine.findings import Edit
from codemods.pulumi.layout.lines import spliced
from codemods.typescript.reading.located import Located
from codemods.typescript.reading.syntax import parse_expression

STRINGS = ("string", "template_string")
_HOSTS = (("[", "\n]"), ("{", "\n}"), ("async () => {", "\n}"), ("class {", "\n}"))


def indented(code: str, margin: str) -> str:
    """For a line that is indented so. The first line stays as it is."""
    return shifted(code, "", margin)


def flush(code: Located, edits: Iterable[Edit] = ()) -> str:
    """Code of the user's, with any edits inside it, at no margin."""
    text = spliced(code.file.text, code.start, code.end, edits)
    return shifted(text, margin_of(code.file.text[code.line_start : code.start]), "")


def flush_text(code: str, unit: str) -> str:
    """Likewise, where only its own lines show what the margin was."""
    lines = [line for line, is_free in _later_lines(code) if is_free and line.strip()]
    least = min(map(indentation, lines), key=len, default="")
    closes = any(line.removeprefix(least).startswith((")", "]", "}")) for line in lines)
    return shifted(code, least, "" if closes or not least else unit)


def flush_comment(text: str) -> str:
    """One of several lines, at no margin."""
    first, *later = (line.strip() for line in text.split("\n"))
    return "\n".join((first, *(x and (" " if x.startswith("*") else "   ") + x for x in later)))


def shifted(code: str, old: str, new: str) -> str:
    """What is inside a string stays."""
    if old == new or "\n" not in code:
        return code
    lines = (
        moved(line, old, new) if is_free and line else line for line, is_free in _later_lines(code)
    )
    return "\n".join((code.partition("\n")[0], *lines))


def moved(line: str, old: str, new: str) -> str:
    return new + (line.removeprefix(old) if line.startswith(old) else line.lstrip())


def indentation(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def margin_of(line: str) -> str:
    """Of code that starts on it. A branch of a conditional lines up after its sign."""
    margin = indentation(line)
    is_branch = line.removeprefix(margin).startswith(("? ", ": "))
    return margin + ("\t" if "\t" in margin else "  ") * is_branch


def _later_lines(code: str) -> list[tuple[str, bool]]:
    """Each but the first, and whether it starts outside a string."""
    first, *later = code.split("\n")
    spans, offset, found = _strings(code) if "`" in code or "\\\n" in code else [], len(first), []
    for line in later:
        found.append((line, not any(start <= offset < end for start, end in spans)))
        offset += len(line) + 1
    return found


def _strings(code: str) -> list[tuple[int, int]]:
    for opening, closing in _HOSTS:
        if root := parse_expression(opening + code + closing):
            lead = len(opening) + 1
            return [(x.start - lead, x.end - lead) for x in root.walk() if x.kind in STRINGS]
    return [(0, len(code))]
