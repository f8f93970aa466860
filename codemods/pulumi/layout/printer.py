"""A Wadler-style printer: a group goes on one line if it fits, else its lines break."""

from __future__ import annotations

from dataclasses import dataclass, field

from codemods.pulumi.layout.style import Style

# `ruff format` lets these overrun the line.
_PRAGMAS = ("noqa", "type:", "pyright:", "pylint:", "flake8:", "ruff:", "isort:", "nosec")


@dataclass(frozen=True)
class Line:
    flat: str | None
    """What stands in its place on one line; None if it always breaks."""


@dataclass(frozen=True)
class Indent:
    content: Doc


@dataclass(frozen=True)
class IfBroken:
    text: str


@dataclass(frozen=True)
class EndOfLine:
    """A trailing comment."""

    comment: str


@dataclass
class Group:
    content: Doc
    broken: bool = field(default=False)

    def __post_init__(self) -> None:
        self.broken = self.broken or _must_break(self.content)


Doc = str | Line | Indent | IfBroken | EndOfLine | Group | list["Doc"]
_Pending = tuple[str, bool, Doc]  # Indentation, whether lines break, content.

SOFT, SPACE, HARD = Line(""), Line(" "), Line(None)


def joined(separator: Doc, docs: list[Doc]) -> list[Doc]:
    return [part for doc in docs for part in (separator, doc)][1:]


def render(doc: Doc, style: Style, indentation: str, before: str) -> str:
    """Print `doc` as it would continue a line that so far holds `before`."""
    out: list[str] = []
    column = style.width(before)
    stack: list[_Pending] = [(indentation, True, doc)]
    while stack:
        indent, breaks, item = stack.pop()
        if isinstance(item, list):
            stack.extend((indent, breaks, part) for part in reversed(item))
        elif isinstance(item, Indent):
            stack.append((indent + style.indent, breaks, item.content))
        elif isinstance(item, Group):
            flat = (indent, False, item.content)
            breaks = item.broken or (breaks and not _fits(flat, stack, column, style))
            stack.append((indent, breaks, item.content))
        elif isinstance(item, Line) and (breaks or item.flat is None):
            if out and out[-1].startswith("\n") and not out[-1].strip():
                out[-1] = "\n"
            out.append("\n" + indent)
            column = style.width(indent)
        elif text := _text(item, breaks):
            out.append(text)
            _, newline, last = text.rpartition("\n")
            column = style.width(last) + (0 if newline else column)
    return "".join(out)


def _text(item: str | Line | IfBroken | EndOfLine, breaks: bool) -> str:
    if isinstance(item, Line):
        return item.flat or ""
    if isinstance(item, IfBroken):
        return item.text if breaks else ""
    return f"  {item.comment}" if isinstance(item, EndOfLine) else item


def _fits(flat: _Pending, rest: list[_Pending], column: int, style: Style) -> bool:
    """Whether the text up to the next possible line break stays within the line."""
    stack = [flat]
    remaining = reversed(rest)
    while column <= style.settings.line_length:
        pending = stack.pop() if stack else next(remaining, None)
        if pending is None:
            return True
        indent, breaks, item = pending
        if isinstance(item, list):
            stack.extend((indent, breaks, part) for part in reversed(item))
        elif isinstance(item, Indent | Group):
            stack.append((indent, breaks, item.content))
        elif isinstance(item, Line) and (breaks or item.flat is None):
            return True
        elif not (isinstance(item, EndOfLine) and item.comment.lstrip("# ").startswith(_PRAGMAS)):
            first, newline, _ = _text(item, breaks).partition("\n")
            column += style.width(first)
            if newline:
                break
    return column <= style.settings.line_length


def _must_break(doc: Doc) -> bool:
    if isinstance(doc, list):
        return any(map(_must_break, doc))
    if isinstance(doc, Indent):
        return _must_break(doc.content)
    if isinstance(doc, Group):
        return doc.broken
    if isinstance(doc, str):
        return "\n" in doc
    return doc == HARD or isinstance(doc, EndOfLine)
